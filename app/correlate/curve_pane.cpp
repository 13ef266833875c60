#include "app/correlate/panes.hpp"

#include "app/correlate/figures.hpp"
#include "views/segments.hpp"

namespace trigon::app::correlate {
namespace {

class CurvePane : public views::Panel {
public:
    explicit CurvePane(Study& study, views::Chart* chart = new views::Chart)
        : Panel("Curve", chart), study_(study), chart_(chart)
    {
        chart->setObjectName("curve");
        addControl(axes_);

        connect(axes_, &views::Segments::chosen, &study, &Study::chooseCurveAxis);
        connect(chart, &views::Plot::clicked, this, [this](QPointF point) {
            const int axis = study_.curveAxis();
            if (const auto bin = study_.measurement().axes()[axis].bins.find(point.x())) {
                study_.pickAlong(axis, *bin);
            }
        });
        connect(chart, &views::View::stepped, this,
                [this](int axis, int step) { study_.step((study_.curveAxis() + axis) % 3, step); });
        connect(&study, &Study::changed, this, &CurvePane::draw);
        draw();
    }

private:
    void draw()
    {
        const Measurement& measurement = study_.measurement();
        const auto& axes = measurement.axes();
        axes_->setTexts({axes[0].name, axes[1].name, axes[2].name});
        axes_->setChoiceVisible(2, measurement.rank() > 2);
        axes_->setCurrent(study_.curveAxis());
        axes_->setVisible(measurement.rank() > 1);

        const Figure figure = curveFigure(study_);
        figure.drawOn(*chart_);
        setTitle(figure.title, study_.binText({study_.curveAxis()}));
        chart_->setPlaceholder(study_.hasValues()
                                   ? "No bin along this line has a value."
                                   : "The curve through the picked bin will appear here.");
    }

    Study& study_;
    views::Chart* chart_;
    views::Segments* axes_ = new views::Segments({"", "", ""});
};

} // namespace

views::Panel* curvePane(Study& study)
{
    return new CurvePane(study);
}

} // namespace trigon::app::correlate
