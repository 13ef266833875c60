#include "app/shell/manual_browser.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"

#include <QApplication>
#include <QFile>
#include <QListWidget>
#include <QMessageBox>
#include <QTextBlock>

namespace trigon::test {
namespace {

QTextBrowser& browserOf(const Driver& driver)
{
    return onShow<QTextBrowser>(driver.window(), "Page of the manual");
}

std::vector<QTextCharFormat> formatsIn(const QTextBrowser& browser)
{
    std::vector<QTextCharFormat> formats;
    for (QTextBlock block = browser.document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            formats.push_back(range.format);
        }
    }
    return formats;
}

/// Whether the page exists, and the heading if its address names one.
bool hasArrived(const QTextBrowser& browser)
{
    const QString heading = browser.source().fragment();
    return QFile::exists(':' + browser.source().path()) &&
           (heading.isEmpty() || std::ranges::any_of(formatsIn(browser), [&](const auto& format) {
                return format.anchorNames().contains(heading);
            }));
}

bool isInSight(QTextBrowser& browser, const QString& text)
{
    return browser.viewport()->rect().intersects(
        browser.cursorRect(browser.document()->find(text)));
}

class HelpTest : public QObject {
    Q_OBJECT
private slots:
    void eachWorkspaceHasItsPage()
    {
        Driver driver;
        QTest::keyClick(&driver.window(), Qt::Key_F1);
        QTextBrowser& browser = browserOf(driver);
        QVERIFY(browser.toPlainText().startsWith("The window"));
        QCOMPARE(QApplication::activeModalWidget(), nullptr);
        QSet<QString> pages{browser.source().path()};
        for (const app::WorkspaceKind& kind : app::workspaceKinds()) {
            driver.window().showWorkspace(kind.jobs.front()->name);
            trigger(driver.window(), "Manual");
            QVERIFY2(hasArrived(browser), qPrintable(kind.name));
            pages << browser.source().path();
        }
        QCOMPARE(pages.size(), std::ssize(app::workspaceKinds()) + 1);
    }

    void keysContentsAndBackLeadWhereTheySay()
    {
        Driver driver;
        trigger(driver.window(), "Keys");
        QTextBrowser& browser = browserOf(driver);
        QTRY_VERIFY(isInSight(browser, "Ctrl+Shift+Enter"));
        auto& contents = onShow<QListWidget>(driver.window(), "Contents");
        QCOMPARE(contents.currentItem()->text(), "The window");
        QTest::keyClick(&contents, Qt::Key_Home);
        QVERIFY(browser.toPlainText().startsWith("Trigon"));
        click(*browser.window(), "Back");
        QTRY_VERIFY(isInSight(browser, "Ctrl+Shift+Enter"));
    }

    void linksAndPicturesWorkAndCommentsAreHidden()
    {
        app::ManualBrowser browser;
        app::ManualBrowser target;
        QTest::failOnWarning(QRegularExpression("QImage|QTextBrowser"));
        browser.show();
        int links = 0;
        int pictures = 0;
        for (const app::ManualPage& page : app::manualPages()) {
            browser.setSource(page.url);
            QVERIFY(!page.title.isEmpty());
            QVERIFY2(!browser.toPlainText().contains("\n<!--") ||
                         page.url.fileName() == "CONTRIBUTING.md", // which explains them
                     qPrintable(page.title));
            for (const QTextCharFormat& format : formatsIn(browser)) {
                const QUrl link(format.anchorHref());
                if (format.isImageFormat()) {
                    const QVariant picture = browser.document()->resource(
                        QTextDocument::ImageResource, format.toImageFormat().name());
                    QVERIFY2(!picture.value<QImage>().isNull(), qPrintable(page.title));
                    ++pictures;
                } else if (!link.isEmpty() && link.isRelative()) {
                    target.setSource(page.url.resolved(link));
                    QVERIFY2(hasArrived(target), qPrintable(target.source().toString()));
                    ++links;
                }
            }
        }
        QCOMPARE_GT(links, 40);
        QCOMPARE_GT(pictures, 5);
    }

    void aboutGivesTheVersionAndLeadsToTheLicences()
    {
        QApplication::setApplicationVersion("1.2.3");
        Driver driver;
        trigger(driver.window(), "About Trigon");
        const auto& about = *driver.window().findChild<QMessageBox*>();
        QVERIFY(about.text().contains("Trigon 1.2.3"));
        QVERIFY(about.informativeText().contains("BSD-3-Clause"));
        click(about, "Licences");
        QTRY_VERIFY(isInSight(browserOf(driver), "It links these libraries"));
    }
};

const bool registered = registerTest<HelpTest>();

} // namespace
} // namespace trigon::test

#include "help_test.moc"
