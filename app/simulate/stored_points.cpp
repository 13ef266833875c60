#include "app/simulate/stored_points.hpp"

#include "app/shell/workspace.hpp"

namespace trigon::app::simulate {
namespace {

Selectable columnsOfResult(const Value::List& columns, const Value& box, const QString& noun,
                           Workspace& workspace)
{
    const std::filesystem::path result = workspace.shownResult();
    const Value data = Value::Table{{"file", result.filename().string()}, {"columns", columns}};
    return selectableTable(Value::Table{{"box", box}, {"data", data}}, result.parent_path(), noun,
                           &workspace);
}

/// A finished result has its last picture, which has all the particles of a small run.
bool isCompleteInResult(const Frame& shown, const RunSoFar& run)
{
    const Value& last = run.newest.attributes;
    return last["partial"].isNull() && shown.attributes["view/redshift"] == last["view/redshift"] &&
           last["view/particles"] == shown.at("view/position").size() / 3;
}

} // namespace

StoredPoints storedPoints(const Frame& shown, const std::optional<RunSoFar>& run,
                          Workspace& workspace)
{
    if (!shown.has("view/position") && !shown.has("halos/mass")) {
        return {};
    }
    if (workspace.shownResult().empty()) {
        return {{}, "A preview stores nothing to count. Press Run."};
    }
    if (!run) {
        return {{columnsOfResult({"halos/x", "halos/y", "halos/z"}, shown.attributes["halos/box"],
                                 "halos", workspace)}};
    }
    StoredPoints stored;
    const Value& output = shown.attributes["view/output"];
    const auto add = [&](bool halos, std::size_t count) {
        const CatalogChoice all{static_cast<std::size_t>(output.integer()), halos, count};
        stored.catalogs.push_back(selectableTable(correlationJob(*run, all),
                                                  run->result.parent_path(),
                                                  halos ? "halos" : "particles", &workspace));
    };
    if (output.isInteger() && run->particles() > 0) {
        add(false, run->particles());
    } else if (isCompleteInResult(shown, *run)) {
        stored.catalogs.push_back(columnsOfResult({"view/position"}, shown.attributes["view/box"],
                                                  "particles", workspace));
    } else {
        stored.note = output.isInteger() ? "To count particles, store snapshots of them."
                                         : "Counts are made at the output redshifts.";
    }
    if (output.isInteger() && run->halos(output.integer()) > 0) {
        add(true, run->halos(output.integer()));
    }
    return stored;
}

} // namespace trigon::app::simulate
