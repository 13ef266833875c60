#include "app/shell/help_menu.hpp"

#include "app/shell/main_window.hpp"
#include "app/shell/manual.hpp"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>

#include <map>

namespace trigon::app {
namespace {

QString pageFor(const Workspace* workspace)
{
    static const std::map<QString, QString> pages{
        {"Simulate", "docs/nbody.md#in-the-window"},
        {"Correlate", "docs/correlate.md"},
        {"Scatter", "docs/scattering.md#in-the-window"},
        {"Tracks", "docs/tracking.md#the-tracks-workspace"},
        {"Binning lab", "docs/binning-lab.md"},
        {"Queries", "docs/queries.md#the-queries-workspace"}};
    const auto own = workspace == nullptr ? pages.end() : pages.find(workspace->accessibleName());
    return own == pages.end() ? "docs/window.md" : own->second;
}

void showAbout(QWidget& window)
{
    auto* about = new QMessageBox(QMessageBox::NoIcon, "About Trigon",
                                  "<b>Trigon " + QApplication::applicationVersion() + "</b>",
                                  QMessageBox::NoButton, &window);
    about->setAttribute(Qt::WA_DeleteOnClose);
    about->setIconPixmap(QApplication::windowIcon().pixmap(64));
    about->setInformativeText(
        "A workbench for structure in point sets and surfaces.\n\n"
        "Its source is under the BSD-3-Clause licence. It links FFTW, so the terms of the GPL "
        "apply to binaries that you pass on.");
    QObject::connect(about->addButton("Licences", QMessageBox::HelpRole), &QPushButton::clicked,
                     &window, [&window] { showManual(window, "docs/install.md#licences"); });
    QPushButton* close = about->addButton("Close", QMessageBox::RejectRole);
    about->setDefaultButton(close);
    about->open();
}

} // namespace

void addHelpMenu(MainWindow& window)
{
    QMenu& menu = *window.menuBar()->addMenu("&Help");
    menu.addAction("&Manual", QKeySequence(Qt::Key_F1), &window,
                   [&window] { showManual(window, pageFor(window.currentWorkspace())); });
    menu.addAction("&Keys", &window, [&window] { showManual(window, "docs/window.md#keys"); });
    menu.addSeparator();
    menu.addAction("&About Trigon", &window, [&window] { showAbout(window); });
}

} // namespace trigon::app
