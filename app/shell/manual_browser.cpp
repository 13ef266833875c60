#include "app/shell/manual_browser.hpp"

#include "views/theme.hpp"

#include <QEvent>
#include <QFile>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace trigon::app {
namespace {

constexpr int pictureWidth = 760;

QString textOf(const QUrl& url)
{
    QFile file(':' + url.path());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// "Memory and limits" gives "memory-and-limits".
QString anchorOf(const QString& heading)
{
    static const QRegularExpression punctuation("[^\\w -]");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

void typesetBlock(const QTextBlock& block, const views::Theme& theme)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(block.position() == 0 ? 0 : 20);
        format.setBottomMargin(6);
        QTextCharFormat target;
        target.setAnchor(true);
        target.setAnchorNames({anchorOf(block.text())});
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(target);
    } else if (format.hasProperty(QTextFormat::BlockCodeFence)) {
        const bool continues =
            format.property(QTextFormat::BlockCodeLanguage) ==
            block.previous().blockFormat().property(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(continues ? 0 : 10);
        format.setBackground(theme.window);
        format.setNonBreakableLines(false);
    }
    cursor.setBlockFormat(format);
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat change;
        if (range.format.isImageFormat()) {
            change.setProperty(QTextFormat::ImageMaxWidth,
                               QTextLength(QTextLength::PercentageLength, 100));
        } else if (!range.format.anchorHref().isEmpty()) {
            change.setForeground(theme.accent);
        } else {
            continue;
        }
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(change);
    }
}

void typesetTable(QTextTable& table, const views::Theme& theme)
{
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderCollapse(true);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(theme.border);
    format.setCellPadding(5);
    format.setTopMargin(6);
    format.setBottomMargin(10);
    table.setFormat(format);
}

} // namespace

QUrl manualUrl(const QString& path)
{
    return {"qrc:/manual/" + path};
}

std::vector<ManualPage> manualPages()
{
    static const QRegularExpression row(R"(^\| \[.*?\]\((.+?\.md)\))",
                                        QRegularExpression::MultilineOption);
    const QUrl readme = manualUrl("README.md");
    std::vector<ManualPage> pages{{"Overview", readme}};
    for (const QRegularExpressionMatch& match : row.globalMatch(textOf(readme))) {
        const QUrl url = manualUrl(match.captured(1));
        pages.push_back({textOf(url).section('\n', 0, 0).section(' ', 1), url});
    }
    return pages;
}

ManualBrowser::ManualBrowser()
{
    setAccessibleName("Page of the manual");
    setOpenExternalLinks(true);
    document()->setDocumentMargin(18);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
        typeset();
        scrollToAnchor(url.fragment());
    });
}

QVariant ManualBrowser::loadResource(int type, const QUrl& name)
{
    static const QRegularExpression comment("^<!--.*?-->\n",
                                            QRegularExpression::MultilineOption |
                                                QRegularExpression::DotMatchesEverythingOption);
    const QByteArray bytes = QTextBrowser::loadResource(type, name).toByteArray();
    if (bytes.isEmpty()) {
        return {};
    }
    if (type == QTextDocument::ImageResource) {
        // Qt would shrink it without smoothing.
        QImage picture = QImage::fromData(bytes).scaledToWidth(
            qRound(pictureWidth * devicePixelRatioF()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        return picture;
    }
    QString text = QString::fromUtf8(bytes);
    return type == QTextDocument::MarkdownResource ? text.remove(comment)
                                                   : "<pre>" + text.toHtmlEscaped() + "</pre>";
}

void ManualBrowser::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        typeset();
    }
}

void ManualBrowser::typeset()
{
    const views::Theme& theme = views::themeOf(*this);
    QTextCursor edit(document());
    edit.beginEditBlock(); // so that the page is laid out once
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        typesetBlock(block, theme);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            typesetTable(*table, theme);
        }
    }
    edit.endEditBlock();
}

} // namespace trigon::app
