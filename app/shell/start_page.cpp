#include "app/shell/start_page.hpp"

#include "app/shell/example_card.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QDir>
#include <QGridLayout>
#include <QPushButton>
#include <QSettings>

namespace trigon::app {
namespace {

constexpr const char* recentSetting = "recent";
constexpr qsizetype mostRecent = 8;
constexpr int margin = 32;
constexpr int gap = 14;

QLayout* makeHeadline()
{
    QLabel* icon = plainLabel();
    icon->setPixmap(QIcon(":/icons/trigon.svg").pixmap(64));
    QVBoxLayout* words = columnLayout(nullptr, 0);
    words->addWidget(plainLabel("Trigon", "title"));
    words->addWidget(plainLabel("Structure in point sets and surfaces. Every result draws itself "
                                "while it is computed.",
                                "muted"));
    QHBoxLayout* headline = rowLayout(nullptr, gap);
    headline->addWidget(icon);
    headline->addLayout(words, 1);
    return headline;
}

} // namespace

StartPage::StartPage(const std::vector<WorkspaceKind>& workspaces) : grid_(new QGridLayout)
{
    setAccessibleName("Start");
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QHBoxLayout* heading = rowLayout(nullptr, 10);
    heading->addWidget(plainLabel("Examples", "subtitle"));
    heading->addWidget(plainLabel("Click one to run it.", "muted"), 1, Qt::AlignBottom);
    QVBoxLayout* gallery = columnLayout(nullptr, 10);
    gallery->addLayout(heading);
    gallery->addLayout(grid_);
    gallery->addStretch();
    grid_->setSpacing(gap);
    QHBoxLayout* columns = rowLayout(nullptr, margin);
    columns->addLayout(gallery, 1);
    columns->addWidget(makeSidebar());

    auto* content = new QWidget;
    QVBoxLayout* layout = columnLayout(content, 22);
    layout->setContentsMargins(margin, 24, margin, 24);
    layout->addLayout(makeHeadline());
    layout->addLayout(columns, 1);
    setWidget(content);
    addCards(workspaces);
    listRecent();
}

void StartPage::remember(const std::filesystem::path& file)
{
    QSettings settings;
    QStringList files = settings.value(recentSetting).toStringList();
    files.prepend(qString(file.string()));
    files.removeDuplicates();
    settings.setValue(recentSetting, files.mid(0, mostRecent));
    listRecent();
}

void StartPage::offer(QAction& action)
{
    auto* button = new QPushButton(action.iconText());
    setLook(*button, "primary");
    connect(button, &QPushButton::clicked, &action, &QAction::trigger);
    sidebarLayout_->insertWidget(1, button);
}

void StartPage::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    if (cards_.empty()) {
        return;
    }
    const int room = width() - 3 * margin - sidebar_->minimumWidth() + gap;
    const int columns = std::max(1, room / (cards_.front()->sizeHint().width() + gap));
    for (int column = 0; column < std::max(columns, grid_->columnCount()); ++column) {
        grid_->setColumnStretch(column, column < columns ? 1 : 0);
    }
    int place = 0;
    for (QWidget* card : cards_) {
        grid_->removeWidget(card);
        grid_->addWidget(card, place / columns, place % columns);
        ++place;
    }
}

void StartPage::addCards(const std::vector<WorkspaceKind>& workspaces)
{
    for (const Example& example : examples()) {
        const auto workspace = std::ranges::find_if(workspaces, [&](const WorkspaceKind& kind) {
            return kind.opensJob(example.content["kind"].textOr(""));
        });
        if (workspace != workspaces.end()) {
            auto* card = new ExampleCard(example, workspace->name);
            connect(card, &ExampleCard::clicked, this,
                    [this, example] { emit exampleChosen(example); });
            grid_->addWidget(card, static_cast<int>(cards_.size()), 0);
            cards_.push_back(card);
        }
    }
}

QWidget* StartPage::makeSidebar()
{
    auto* target = new QFrame;
    setLook(*target, "drop");
    QVBoxLayout* invitation = columnLayout(target, 9);
    invitation->setContentsMargins(16, 26, 16, 26);
    QLabel* kinds = messageLabel("muted");
    setMessage(*kinds, "A catalog or other data, a job, a result or a session");
    kinds->setAlignment(Qt::AlignCenter);
    auto* browse = new QPushButton("Open…");
    connect(browse, &QPushButton::clicked, this, &StartPage::browseRequested);
    invitation->addWidget(plainLabel("Drop a file here", "heading"), 0, Qt::AlignHCenter);
    invitation->addWidget(kinds);
    invitation->addWidget(browse, 0, Qt::AlignHCenter);

    sidebar_ = new QWidget;
    sidebar_->setFixedWidth(17 * fontMetrics().lineSpacing());
    sidebarLayout_ = columnLayout(sidebar_, 10);
    sidebarLayout_->addWidget(plainLabel("Your files", "subtitle"));
    sidebarLayout_->addWidget(target);
    sidebarLayout_->addStretch();
    return sidebar_;
}

void StartPage::listRecent()
{
    discard(std::exchange(recent_, new QWidget));
    QVBoxLayout* list = columnLayout(recent_, 0);
    const QStringList files = QSettings().value(recentSetting).toStringList();
    if (!files.isEmpty()) {
        list->addSpacing(8);
        list->addWidget(plainLabel("Recent", "heading"));
    }
    const auto fitted = [&](const QString& text, Qt::TextElideMode mode) {
        return fontMetrics().elidedText(text, mode, sidebar_->minimumWidth() - 24);
    };
    for (const QString& file : files) {
        const QFileInfo info(file);
        QToolButton* button =
            flatButton(fitted(info.fileName(), Qt::ElideMiddle).replace('&', "&&"));
        button->setToolTip(plainTip(file));
        connect(button, &QToolButton::clicked, this,
                [this, file] { emit fileChosen(toPath(file)); });
        QLabel* folder = plainLabel(fitted(withTilde(info.path()), Qt::ElideLeft), "muted");
        folder->setIndent(7);
        list->addSpacing(5);
        list->addWidget(button, 0, Qt::AlignLeft);
        list->addWidget(folder);
    }
    sidebarLayout_->insertWidget(sidebarLayout_->count() - 1, recent_);
}

} // namespace trigon::app
