#include "app/tracks/hit_pane.hpp"

#include "app/widgets.hpp"

#include <QHeaderView>
#include <QStackedWidget>
#include <QTreeWidget>

namespace trigon::app::tracks {
namespace {

class HitPane : public views::Panel {
public:
    explicit HitPane(Display& display, QStackedWidget* pages = new QStackedWidget)
        : Panel("Hit", pages), display_(display), pages_(pages)
    {
        findChild<QAbstractButton*>()->hide(); // the menu of a view, of which there is none
        QLabel* hint = plainLabel("Click a hit for its chains, and for the cuts that rejected "
                                  "others. Then point at a second hit for the verdict on the pair.",
                                  "muted");
        hint->setWordWrap(true);
        hint->setAlignment(Qt::AlignCenter);
        hint->setMargin(18);
        list_->setObjectName("findings");
        list_->setAccessibleName("Chains and rejected candidates");
        list_->setHeaderLabels({"Chain", "Verdict", "Hits"});
        list_->setHeaderHidden(true);
        list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        list_->header()->setStretchLastSection(false); // which would never let it shrink
        list_->header()->setSectionResizeMode(2, QHeaderView::Stretch);
        list_->setRootIsDecorated(false);
        list_->setFrameShape(QFrame::NoFrame);
        list_->setStyleSheet("QTreeView { border: none; } QTreeView::item { padding: 2px 3px; }");
        pages->addWidget(hint);
        pages->addWidget(list_);
        QSizePolicy policy = clear_->sizePolicy();
        policy.setRetainSizeWhenHidden(true); // it gives the title its height
        clear_->setSizePolicy(policy);
        addControl(clear_);

        connect(clear_, &QToolButton::clicked, this, [this] { display_.pick(std::nullopt); });
        connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] {
            const QList<QTreeWidgetItem*> chosen = list_->selectedItems();
            if (!chosen.isEmpty()) {
                display_.chooseFinding(list_->indexOfTopLevelItem(chosen.front()));
            }
        });
        connect(&display, &Display::pickChanged, this, &HitPane::refresh);
        refresh();
    }

private:
    void refresh()
    {
        const std::optional<int> hit = display_.picked();
        pages_->setCurrentIndex(hit ? 1 : 0);
        clear_->setVisible(hit.has_value());
        if (!hit) {
            setTitle("Hit");
            return;
        }
        const SeededEvent& event = display_.seeded();
        const QString layer = QString("layer %1").arg(event.layers[*hit]);
        setTitle(QString("Hit %1").arg(event.numbers[*hit]),
                 event.hasTruth() ? layer + ", " + event.originOf(*hit) : layer);
        if (!display_.chosenFinding()) {
            const QSignalBlocker quiet(list_);
            list_->clear();
            for (const Finding& finding : display_.findings()) {
                addRow(finding);
            }
        }
    }

    void addRow(const Finding& finding)
    {
        QStringList numbers;
        for (const int hit : finding.hits) {
            numbers << QString::number(display_.seeded().numbers[hit]);
        }
        auto* row = new QTreeWidgetItem(list_, {(finding.accepted ? "✓ " : "✕ ") + finding.kind,
                                                finding.verdict, numbers.join(' ')});
        const views::Theme& theme = views::themeOf(*this);
        row->setForeground(0, finding.accepted ? theme.success : theme.error);
        row->setForeground(2, theme.mutedText);
        row->setToolTip(2, "Hits " + numbers.join(", "));
    }

    Display& display_;
    QStackedWidget* pages_;
    QTreeWidget* list_ = new QTreeWidget;
    QToolButton* clear_ = flatButton("✕", "Pick no hit");
};

} // namespace

views::Panel* hitPane(Display& display)
{
    return new HitPane(display);
}

} // namespace trigon::app::tracks
