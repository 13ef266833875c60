#pragma once

#include "app/session/session_file.hpp"

#include <QDialog>

class QTreeWidget;

namespace trigon::app {

/// Lists the missing files of a session, and lets the user say where they are now. It accepts
/// itself once none is missing.
class LocateDialog : public QDialog {
    Q_OBJECT
public:
    /// Passes the session to `use`: at once if nothing is missing, else when the user is done.
    static void complete(Session session, QWidget& parent,
                         const std::function<void(const Session&)>& use);

private:
    LocateDialog(Session session, QWidget& parent);
    /// The chosen row's file is now `file`.
    void locate(const std::filesystem::path& file);
    void list();
    void browse();

    Session session_;
    std::vector<std::filesystem::path> missing_;
    QTreeWidget* rows_;
};

} // namespace trigon::app
