#include "app/catalog/column_plot.hpp"

#include "app/strings.hpp"
#include "core/text.hpp"
#include "histogram/job.hpp"
#include "views/histogram.hpp"

#include <cmath>

namespace trigon::app {

ColumnPlot::ColumnPlot(EngineClient& engine) : engine_(engine)
{
    setObjectName("distribution");
    setPlaceholder("No column is chosen");
}

void ColumnPlot::plot(const std::filesystem::path& directory, const Value& files,
                      const Value& column, int index)
{
    constexpr int bins = 40;
    delete request_;
    setCurves({});
    if (column["type"] == "text") {
        setPlaceholder("This column holds text");
        return;
    }
    setPlaceholder("Reading…");
    const Value values =
        Value::Table{{"data", Value::Table{{"file", files}, {"columns", index}}},
                     {"axes", Value::List{Value::Table{{"min", 0}, {"max", 1}, {"count", bins}}}}};
    request_ = engine_.ask(histogram::histogramKind().accept(values, directory),
                           histogram::fittedQuestion, {}, this);
    const QString name = qString(column["name"].textOr(""));
    connect(request_, &Request::done, this, [this, name, index](const Frame& answer) {
        draw(answer, name.isEmpty() ? QString("Column %1").arg(index) : name);
    });
    connect(request_, &Request::failed, this,
            [this] { setPlaceholder("This column cannot be read"); });
}

void ColumnPlot::draw(const Frame& answer, const QString& name)
{
    const Axis axis(answer.at("edges_0").toDoubles());
    const auto missing = std::llround(answer.at("n_nan").at(0) + answer.at("underflow").at(0) +
                                      answer.at("overflow").at(0));
    const std::vector<double> counts = answer.at("counts").toDoubles();
    const QString note =
        missing > 0 ? ", without " + qString(formatCount(missing)) + " not finite" : "";
    setAxes({name + note}, {"Rows"});
    setCurves({{.name = "Rows",
                .x = views::centresOf(axis),
                .y = counts,
                .style = views::CurveStyle::Bars,
                .edges = axis.edges()}});
}

} // namespace trigon::app
