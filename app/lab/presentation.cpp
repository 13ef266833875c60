#include "app/lab/presentation.hpp"

#include "app/widgets.hpp"

#include <QPushButton>
#include <QScreen>

namespace trigon::app::lab {

Presentation::Presentation(QWidget& stage, QBoxLayout& home, QWidget* form)
    : QDialog(home.parentWidget(), Qt::Window), stage_(stage), home_(home)
{
    setObjectName("presentation");
    setWindowTitle("Binning lab");
    setAttribute(Qt::WA_DeleteOnClose);
    // About 48 lines fill the height, whatever the projector's resolution. The form grows less, to
    // leave room for the pictures.
    const QRect whole = parentWidget()->screen()->geometry();
    const int formPixels = 7 * QFontInfo(font()).pixelSize() / 6;
    const QString type = "QWidget { font-size: %1px; }";
    setStyleSheet(type.arg(std::max(whole.height() / 48, formPixels)));
    form->setStyleSheet(type.arg(formPixels));
    form->setFixedWidth(std::max(23 * formPixels, whole.width() / 6));

    QHBoxLayout* row = rowLayout(this, 0);
    row->addWidget(form);
    row->addWidget(&stage, 1);
    // Enter commits a field of the form, and must not press a button as well.
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
    setGeometry(whole); // for a display without a window manager
    showFullScreen();
    activateWindow();
}

void Presentation::done(int result)
{
    home_.addWidget(&stage_, 1);
    QDialog::done(result);
}

} // namespace trigon::app::lab
