#pragma once

#include "app/client/host_connection.hpp"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace trigon::app {

/// Edits the saved hosts, and tries a login. It deletes itself when closed.
class HostsDialog : public QDialog {
public:
    /// It begins with the host named `first`, if there is one.
    HostsDialog(const QString& first, QWidget& parent);

    /// Saves the hosts, unless one is at fault.
    void accept() override;

private:
    QWidget* makeForm();
    void add();
    void remove();
    void display();
    void takeEdits();
    void tryLogin();
    void say(const QString& text, const char* look);

    std::vector<Host> hosts_;
    QListWidget* list_;
    QWidget* form_ = nullptr;
    std::vector<std::pair<QLineEdit*, QString Host::*>> fields_;
    QCheckBox* sendsInputs_;
    QLabel* message_;
    std::unique_ptr<HostConnection> trial_;
};

} // namespace trigon::app
