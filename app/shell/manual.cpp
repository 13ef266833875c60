#include "app/shell/manual.hpp"

#include "app/dialogs.hpp"
#include "app/shell/manual_browser.hpp"
#include "app/widgets.hpp"

#include <QListWidget>
#include <QScreen>

namespace trigon::app {
namespace {

QListWidget* makeContents(ManualBrowser& browser)
{
    auto* contents = new QListWidget;
    contents->setAccessibleName("Contents");
    const std::vector<ManualPage> pages = manualPages();
    for (const ManualPage& page : pages) {
        contents->addItem(page.title);
    }
    contents->setFixedWidth(contents->sizeHintForColumn(0) + 30);
    QObject::connect(contents, &QListWidget::currentRowChanged, &browser,
                     [&browser, pages](int row) {
                         if (row >= 0) {
                             browser.setSource(pages.at(row).url);
                         }
                     });
    QObject::connect(
        &browser, &QTextBrowser::sourceChanged, contents, [contents, pages](const QUrl& url) {
            const auto shown =
                std::ranges::find(pages, url.adjusted(QUrl::RemoveFragment), &ManualPage::url);
            const QSignalBlocker quiet(contents);
            contents->setCurrentRow(static_cast<int>(shown - pages.begin()));
        });
    return contents;
}

QDialog* makeManual(QWidget& window)
{
    auto* manual = new QDialog(&window, Qt::Window);
    QVBoxLayout* layout =
        setUpDialog(*manual, "manual", "Trigon Manual",
                    QSize(1100, 820).boundedTo(0.9 * window.screen()->availableSize()));
    auto* browser = new ManualBrowser;
    QToolButton* back = flatButton("‹ Back", "Back");
    QToolButton* forward = flatButton("Forward ›", "Forward");
    QObject::connect(back, &QToolButton::clicked, browser, &QTextBrowser::backward);
    QObject::connect(forward, &QToolButton::clicked, browser, &QTextBrowser::forward);
    QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(browser, &QTextBrowser::forwardAvailable, forward, &QWidget::setEnabled);

    QHBoxLayout* history = rowLayout();
    history->addWidget(back);
    history->addWidget(forward);
    history->addStretch();
    QHBoxLayout* body = rowLayout(nullptr, 10);
    body->addWidget(makeContents(*browser));
    body->addWidget(browser, 1);
    layout->addLayout(history);
    layout->addLayout(body, 1);
    return manual;
}

} // namespace

void showManual(QWidget& window, const QString& page)
{
    auto* manual = window.findChild<QDialog*>("manual", Qt::FindDirectChildrenOnly);
    if (manual == nullptr) {
        manual = makeManual(window);
    }
    manual->show(); // first, since a heading's place depends on the width
    manual->raise();
    manual->activateWindow();
    auto* browser = manual->findChild<QTextBrowser*>();
    browser->setSource(manualUrl(page));
    browser->setFocus();
}

} // namespace trigon::app
