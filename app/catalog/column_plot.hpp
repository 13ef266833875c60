#pragma once

#include "app/client/engine_client.hpp"
#include "views/chart.hpp"

#include <QPointer>

namespace trigon::app {

/// The distribution of one column of a table, which the engine bins as a `histogram` job.
class ColumnPlot : public views::Chart {
public:
    explicit ColumnPlot(EngineClient& engine);

    /// `files` is a name or a list, as a job holds it. `column` is an item of the `columns` that
    /// `inspect` lists, and `index` its place there.
    void plot(const std::filesystem::path& directory, const Value& files, const Value& column,
              int index);

private:
    void draw(const Frame& answer, const QString& name);

    EngineClient& engine_;
    QPointer<Request> request_;
};

} // namespace trigon::app
