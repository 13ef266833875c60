#pragma once

#include <QDialog>

class QBoxLayout;

namespace trigon::app::lab {

/// Borrows a widget from its layout, and shows it on the whole screen in large type, with a form
/// beside it. Escape gives it back. It deletes itself then.
class Presentation : public QDialog {
public:
    /// It takes over the form. `home` holds the stage, and nothing after it.
    Presentation(QWidget& stage, QBoxLayout& home, QWidget* form);

    void done(int result) override;

private:
    QWidget& stage_;
    QBoxLayout& home_;
};

} // namespace trigon::app::lab
