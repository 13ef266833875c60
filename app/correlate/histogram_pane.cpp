#include "app/correlate/panes.hpp"

#include "app/widgets.hpp"
#include "views/histogram_view.hpp"
#include "views/remember.hpp"
#include "views/segments.hpp"

#include <QSlider>

namespace trigon::app::correlate {
namespace {

class HistogramPane : public views::Panel {
public:
    explicit HistogramPane(Study& study, views::HistogramView* view = new views::HistogramView)
        : Panel("Histogram", view), study_(study), view_(view)
    {
        view->setObjectName("histogram");
        view->setPlaceholder(
            "Press Preview or Run, and the triangles will fill their histogram here.");
        addControls();
        views::forgetColours(*view);

        connect(view, &views::HistogramView::binPicked, &study, &Study::pick);
        connect(view, &views::HistogramView::colourStyleChosen, &study, &Study::chooseColourStyle);
        // The third axis stands upright.
        connect(view, &views::View::stepped, &study,
                [&study](int axis, int step) { study.step((3 - axis) % 3, step); });
        connect(&study, &Study::histogramChanged, this, &HistogramPane::draw);
        connect(&study, &Study::changed, this, [this] { view_->setSelection(study_.bin()); });
        draw();
    }

private:
    void addControls()
    {
        auto* modes = new views::Segments({"Volume", "Isosurface", "Slices"});
        addControl(modes);

        auto* level = new QSlider(Qt::Horizontal);
        level->setAccessibleName("Level");
        level->setToolTip(
            "Where the isosurface lies on the colour bar, and below which the volume clears");
        level->setRange(0, 100);
        level->setValue(static_cast<int>(std::lround(100 * view_->level())));
        level->setMaximumWidth(130);
        QHBoxLayout* row = rowLayout(levelRow_, 8);
        row->setContentsMargins(8, 0, 10, 2);
        row->addStretch();
        row->addWidget(plainLabel("Level", "muted"));
        row->addWidget(level, 1);
        // In the corner that the box leaves free, rather than in a row of its own.
        columnLayout(view_)->addWidget(levelRow_, 0, Qt::AlignBottom | Qt::AlignRight);

        views::remember(*modes, "histogram_mode");
        views::remember(*level, "level");
        connect(level, &QSlider::valueChanged, view_,
                [this](int percent) { view_->setLevel(percent / 100.0); });
        connect(modes, &views::Segments::chosen, this, [this](int mode) {
            view_->setMode(static_cast<views::HistogramMode>(mode));
            showLevel();
        });
    }

    void draw()
    {
        const bool triplets = study_.measurement().subject() == Subject::Triplets;
        view_->setColourStyle(study_.colourStyle());
        view_->setHistogram(triplets ? study_.histogram() : views::Histogram());
        showLevel();
    }

    void showLevel()
    {
        levelRow_->setVisible(!view_->isEmpty() && view_->mode() != views::HistogramMode::Slice);
    }

    Study& study_;
    views::HistogramView* view_;
    QWidget* levelRow_ = new QWidget;
};

} // namespace

views::Panel* histogramPane(Study& study)
{
    return new HistogramPane(study);
}

} // namespace trigon::app::correlate
