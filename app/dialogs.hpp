#pragma once

#include <QDialog>

class QPushButton;
class QVBoxLayout;

namespace trigon::app {

/// Makes it delete itself when closed. Returns its layout.
QVBoxLayout* setUpDialog(QDialog& dialog, const QString& name, const QString& title, QSize size);

/// Ends the dialog's layout with Cancel and the default button, which is returned. An
/// `alternative` stands apart from them.
QPushButton* addDialogButtons(QDialog& dialog, const QString& action,
                              QPushButton* alternative = nullptr);

} // namespace trigon::app
