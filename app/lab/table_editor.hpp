#pragma once

#include "app/client/engine_client.hpp"
#include "app/forms/editor.hpp"

namespace trigon::app::lab {

/// The `data` of a `histogram` job: its file, and a choice of column for each axis.
Editor* makeTableEditor(const Binding& binding);
/// Its `axes`, which come and go with their columns.
Editor* makeAxesEditor(const Binding& binding);

/// Makes `values` the document's `histogram` job in one step of undo, once the engine has fitted
/// the axes in `which` to their columns. If it cannot, the job is taken as it is and shows why.
void setWithFittedAxes(JobDocument& document, EngineClient& engine, const Value& values,
                       const std::vector<std::size_t>& which, const QString& action);

} // namespace trigon::app::lab
