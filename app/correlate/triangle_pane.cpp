#include "app/correlate/panes.hpp"

#include "app/correlate/bin_shapes.hpp"
#include "app/widgets.hpp"

namespace trigon::app::correlate {
namespace {

class TrianglePane : public views::Panel {
public:
    explicit TrianglePane(Study& study, views::TriangleView* view = new views::TriangleView)
        : Panel("Triangle", view), study_(study), view_(view)
    {
        view->setObjectName("triangle");
        view->setPlaceholder(
            "No triangle fits this bin: its sides would be out of order, or would not meet.");
        numbers_->setObjectName("numbers");
        numbers_->setTextFormat(Qt::RichText);
        numbers_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        numbers_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        numbers_->setContentsMargins(8, 0, 6, 4);
        addFooter(numbers_);

        connect(view, &views::View::stepped, this, [this](int axis, int step) {
            if (study_.measurement().subject() == Subject::Multipoles && axis == 0) {
                study_.pickAngle(study_.angle() - 5 * step);
            } else {
                study_.step((axis + 2) % 3, step);
            }
        });
        connect(view, &views::View::themeChanged, this, &TrianglePane::draw);
        connect(&study, &Study::changed, this, &TrianglePane::draw);
        draw();
    }

private:
    /// The estimators at the left and the counts at the right; all of it is our own text.
    [[nodiscard]] QString table() const
    {
        std::array<QStringList, 2> columns;
        for (const Quantity& quantity : study_.measurement().quantities()) {
            const bool sum = quantity.kind == Quantity::Kind::Count ||
                             quantity.dataset.starts_with("multipoles/");
            if (quantity.dataset != "Q" || quantity == study_.quantity()) {
                columns[sum ? 1 : 0]
                    << QString("<td style='color:%1'>%2&nbsp;</td><td align='%3'>%4</td>")
                           .arg(view_->theme().mutedText.name(), quantity.symbol,
                                sum ? "right" : "left", study_.valueText(quantity));
            }
        }
        const auto column = [](const QStringList& rows) {
            return "<table cellspacing=0 style='white-space:nowrap'><tr>" + rows.join("</tr><tr>") +
                   "</tr></table>";
        };
        return "<table width='100%' cellspacing=0><tr><td>" + column(columns[0]) +
               "</td><td width=1>" + column(columns[1]) + "</td></tr></table>";
    }

    void draw()
    {
        const bool multipoles = study_.measurement().subject() == Subject::Multipoles;
        setTitle("Triangle", multipoles ? "at every angle" : "to scale");
        view_->setFigure(pickedTriangle(study_));
        numbers_->setText(table());
        numbers_->setVisible(study_.hasValues());
    }

    Study& study_;
    views::TriangleView* view_;
    QLabel* numbers_ = plainLabel();
};

} // namespace

views::Panel* trianglePane(Study& study)
{
    return new TrianglePane(study);
}

} // namespace trigon::app::correlate
