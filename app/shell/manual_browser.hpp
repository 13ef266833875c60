#pragma once

#include <QTextBrowser>

#include <vector>

namespace trigon::app {

struct ManualPage {
    QString title;
    QUrl url;
};

/// Of the program's own copy of a file in the source tree.
QUrl manualUrl(const QString& path);
/// The README, and then the pages that it lists.
std::vector<ManualPage> manualPages();

/// Shows the manual's Markdown in the theme's colours. Links reach headings as they do on GitHub.
class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser();

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    void typeset();
};

} // namespace trigon::app
