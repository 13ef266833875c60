#include "app/tracks/hit_files.hpp"

#include "app/jobs/job_files.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace trigon::app::tracks {
namespace {

/// "event1-hits.csv" has "event1-truth.csv". Empty if there is no such file.
std::filesystem::path truthBeside(const std::filesystem::path& hits)
{
    std::string name = hits.filename().string();
    const std::size_t at = name.rfind("hits");
    std::error_code ignored;
    if (at == std::string::npos) {
        return {};
    }
    const std::filesystem::path truth = hits.parent_path() / name.replace(at, 4, "truth");
    return is_regular_file(truth, ignored) ? truth : std::filesystem::path();
}

} // namespace

Value withFile(Value values, const std::filesystem::path& directory,
               const std::filesystem::path& file, const Value& inspection)
{
    const auto has = [&](std::string_view name) {
        return std::ranges::any_of(inspection["columns"].list(), [&](const Value& column) {
            return lowercase(trimmed(column["name"].textOr(""))) == name;
        });
    };
    const auto source = [&](const std::filesystem::path& path) -> Value {
        return Value::Table{{"file", pathFrom(directory, path)}};
    };
    const bool isTruth = has("hit_id") && has("particle_id") && !has("x");
    const bool trackMl = isTruth || (has("volume_id") && has("layer_id"));
    if (trackMl && values["format"] != Value("trackml")) {
        values.set("field", 2.0);
    }
    values.set("format", trackMl ? Value("trackml") : Value());
    values.set("generate", {});
    if (isTruth) {
        values.set("truth", source(file));
        return values;
    }
    if (const std::filesystem::path truth = truthBeside(file); trackMl && !truth.empty()) {
        values.set("truth", source(truth));
    } else if (!trackMl || !values["data"].isNull()) { // it was of other hits
        values.set("truth", {});
    }
    values.set("data", source(file));
    return values;
}

Value withGeneratedEvents(Value values, Value generate)
{
    for (const char* key : {"data", "truth", "format"}) {
        values.set(key, {});
    }
    values.set("generate", std::move(generate));
    return values;
}

} // namespace trigon::app::tracks
