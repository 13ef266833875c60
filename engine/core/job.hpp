#pragma once

#include "core/field.hpp"
#include "core/schema.hpp"
#include "core/value.hpp"

#include <filesystem>
#include <string>

namespace trigon {

/// The version of the job and result formats that this build writes.
constexpr int formatVersion = 1;

struct JobKind;

/// A job that its declaration has accepted. Its files have not been opened yet.
struct Job {
    const JobKind* kind = nullptr;
    Value values;                    ///< with defaults filled in; without `kind`
    std::filesystem::path directory; ///< against which its paths resolve

    template <typename Parameters>
    [[nodiscard]] Parameters read() const
    {
        return Codec<Parameters>::read(values, directory);
    }

    /// A job file that runs this job again.
    [[nodiscard]] std::string toml() const;
};

/// What the engine and the window both know about a kind of job.
struct JobKind {
    std::string name;
    std::string summary;
    /// TOML of a typical job, without `kind`: the start of a template and of an empty form.
    std::string starter;
    Field schema;
    void (*checkRules)(const Job&) = nullptr;

    /// Validates the content of a job file. Throws an `InputError` that names the key at fault.
    [[nodiscard]] Job accept(const Value& document, const std::filesystem::path& directory) const;
};

template <Described Parameters>
JobKind declareJob(std::string name, std::string summary, std::string starter)
{
    return {std::move(name), std::move(summary), std::move(starter), schemaOf<Parameters>().field(),
            [](const Job& job) { static_cast<void>(job.read<Parameters>()); }};
}

/// Refuses a job or result that a later release wrote; `version` is its `trigon_format`, if any.
void checkFormatVersion(const Value& version);

} // namespace trigon
