#include "views/chart.hpp"

#include "views/detail/curve_painting.hpp"
#include "views/detail/painting.hpp"
#include "views/number_text.hpp"

#include <QMenu>
#include <QPainter>

#include <cmath>

namespace trigon::views {

void Chart::setCurves(std::vector<Curve> curves)
{
    curves_ = std::move(curves);
    for (int place = 0; Curve& curve : curves_) {
        curve.colour = curve.colour.value_or(place++);
        curve.x.resize(std::min(curve.x.size(), curve.y.size()));
        curve.y.resize(curve.x.size());
        if (curve.edges.size() != curve.x.size() + 1) {
            curve.edges.clear();
        }
    }
    update();
}

bool Chart::isEmpty() const
{
    return std::ranges::none_of(curves_, [](const Curve& curve) {
        return std::ranges::any_of(curve.y, [](double y) { return std::isfinite(y); });
    });
}

Scaling Chart::fit(Qt::Orientation direction, Scale scale) const
{
    const bool vertical = direction == Qt::Vertical;
    Range values;
    Range withErrors;
    for (const Curve& curve : curves_) {
        for (std::size_t index = 0; index < curve.x.size() && !curve.faint; ++index) {
            const double value = vertical ? curve.y[index] : curve.x[index];
            const double error = vertical && index < curve.errors.size() ? curve.errors[index] : 0;
            values.include(value, scale);
            for (const double end : {value - error, value, value + error}) {
                withErrors.include(end, scale);
            }
        }
    }
    // One huge error bar must not flatten the curves.
    const double knee = (vertical ? yAxis() : xAxis()).knee;
    const Range most = Scaling(scale, values, knee).part(-0.5, 1.5).range();
    const Range shown{std::max(withErrors.min, most.min), std::min(withErrors.max, most.max)};
    const double padding = vertical ? 0.07 : 0.035;
    if (vertical && scale == Scale::Linear && values.min >= 0 &&
        std::ranges::count(curves_, CurveStyle::Bars, &Curve::style) > 0) {
        return Scaling(scale, {0, shown.max > 0 ? shown.max : 1}).part(0, 1 + padding);
    }
    return Scaling(scale, shown, knee).part(-padding, 1 + padding);
}

std::vector<Chart::LegendEntry> Chart::legend(double sampleWidth, double gap) const
{
    constexpr double left = 8;
    const QFontMetricsF metrics(font());
    std::vector<LegendEntry> entries;
    QPointF next(left, 3);
    for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
        if (curves_[curve].name.isEmpty()) {
            continue;
        }
        const QString text = metrics.elidedText(curves_[curve].name, Qt::ElideMiddle, width() - 50);
        const QSizeF size(sampleWidth + 4 + metrics.horizontalAdvance(text), metrics.height());
        if (next.x() > left && next.x() + size.width() > width() - 2) {
            next = {left, next.y() + size.height() + 1};
        }
        entries.push_back({curve, text, {next, size}, sampleWidth});
        next.rx() += size.width() + gap;
    }
    return entries.size() > 1 ? entries : std::vector<LegendEntry>();
}

/// It closes ranks if that saves a line.
std::vector<Chart::LegendEntry> Chart::legend() const
{
    const std::vector<LegendEntry> roomy = legend(20, 14);
    const std::vector<LegendEntry> tight = legend(14, 7);
    return !roomy.empty() && tight.back().box.top() < roomy.back().box.top() ? tight : roomy;
}

QMarginsF Chart::extraMargins() const
{
    const std::vector<LegendEntry> entries = legend();
    return {0, entries.empty() ? 0 : entries.back().box.bottom() - 2, 0, 0};
}

void Chart::paintMargins(QPainter& painter, const PlotFrame& /*frame*/)
{
    for (const LegendEntry& entry : legend()) {
        const QPointF start(entry.box.left(), entry.box.center().y());
        const QLineF sample(start, start + QPointF(entry.sampleWidth, 0));
        paintSample(painter, curves_[entry.curve], sample, theme());
        painter.setPen(theme().text);
        paintText(painter, sample.p2() + QPointF(4, 0), {1, 0}, entry.text);
    }
}

void Chart::paintData(QPainter& painter, const PlotFrame& frame)
{
    for (const bool faint : {true, false}) {
        for (const Curve& curve : curves_) {
            // In a figure, curves that neither the legend nor the title explains would mislead.
            const bool wanted = !curve.faint || !curve.name.isEmpty() || showsSelection();
            if (curve.faint == faint && wanted) {
                paintCurve(painter, curve, frame, theme());
            }
        }
    }
    if (const std::optional<Point> point = hover() ? nearest(*hover()) : std::nullopt) {
        painter.setPen(QPen(theme().text, 1.4));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(*pixelOf(curves_[point->curve], point->index, frame), 6, 6);
    }
}

std::optional<Chart::Point> Chart::nearest(QPointF position) const
{
    const PlotFrame laidOut = frame();
    if (!laidOut.area.contains(position)) {
        return std::nullopt;
    }
    std::optional<Point> best;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
        for (std::size_t index = 0; index < curves_[curve].x.size() && !curves_[curve].faint;
             ++index) {
            const std::optional<QPointF> pixel = pixelOf(curves_[curve], index, laidOut);
            if (!pixel) {
                continue;
            }
            // Mostly along x, so that a sweep of the mouse reads a curve from end to end.
            const double distance =
                8 * std::abs(pixel->x() - position.x()) + std::abs(pixel->y() - position.y());
            if (distance < least) {
                least = distance;
                best = Point{curve, index};
            }
        }
    }
    return best;
}

QString Chart::readoutAt(QPointF position) const
{
    const std::optional<Point> point = nearest(position);
    if (!point) {
        return {};
    }
    const Curve& curve = curves_[point->curve];
    const double error = point->index < curve.errors.size() ? curve.errors[point->index] : 0;
    QString text = yAxis().name + " = " + measuredText(curve.y[point->index], error, yAxis().unit);
    text += "\n" + xAxis().name + " = " + quantityText(curve.x[point->index], xAxis().unit);
    return curve.name.isEmpty() ? text : curve.name + "\n" + text;
}

Table Chart::table() const
{
    std::vector<Curve> listed = curves_;
    std::erase_if(listed, [](const Curve& curve) { return curve.faint || curve.x.empty(); });
    std::vector<std::vector<Entry>> rows;
    for (const Curve& curve : listed) {
        const auto at = [](const std::vector<double>& values, std::size_t index) {
            return index < values.size() ? values[index] : std::nan("");
        };
        for (std::size_t index = 0; index < curve.x.size(); ++index) {
            rows.push_back({curve.name, at(curve.edges, index), at(curve.edges, index + 1),
                            curve.x[index], curve.y[index], at(curve.errors, index)});
        }
    }
    const PlotAxis& x = xAxis();
    const PlotAxis& y = yAxis();
    Table table = Table::of({{"curve", {}},
                             {x.name + " min", x.unit},
                             {x.name + " max", x.unit},
                             {x.name, x.unit},
                             {y.name, y.unit},
                             {y.name + " error", y.unit}},
                            std::move(rows));
    const auto lack = [&](std::vector<double> Curve::* member) {
        return std::ranges::all_of(listed, [&](auto& curve) { return (curve.*member).empty(); });
    };
    std::vector<Column>& columns = table.columns;
    if (lack(&Curve::errors)) {
        columns.pop_back();
    }
    if (lack(&Curve::edges)) {
        columns.erase(columns.begin() + 1, columns.begin() + 3);
    }
    if (listed.size() < 2) {
        columns.erase(columns.begin());
    }
    return table;
}

void Chart::click(QPointF position)
{
    if (const std::optional<Point> point = nearest(position)) {
        emit pointPicked(static_cast<int>(point->curve), static_cast<int>(point->index));
    }
    Plot::click(position);
}

void Chart::addActionsTo(QMenu& menu)
{
    for (const bool vertical : {false, true}) {
        QAction* action = menu.addAction(vertical ? "Logarithmic y axis" : "Logarithmic x axis");
        action->setCheckable(true);
        action->setChecked((vertical ? yAxis() : xAxis()).scale == Scale::Log);
        connect(action, &QAction::triggered, this, [this, vertical](bool logarithmic) {
            chooseScale(vertical ? Qt::Vertical : Qt::Horizontal,
                        logarithmic ? Scale::Log : Scale::Linear);
        });
    }
    Plot::addActionsTo(menu);
}

} // namespace trigon::views
