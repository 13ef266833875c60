#include "correlation/merge.hpp"

#include "core/toml.hpp"
#include "correlation/multipoles/multipoles_solver.hpp"
#include "correlation/pairs/pairs_solver.hpp"
#include "correlation/triplets/triplets_solver.hpp"

#include <fmt/ranges.h>

#include <ranges>

namespace trigon::correlation {
namespace {

Job jobOfPart(const std::string& name, const Frame& part)
{
    for (const JobKind* kind : {&pairsKind(), &tripletsKind(), &multipolesKind()}) {
        if (part.attributes["kind"] == kind->name) {
            Job job = kind->accept(parseToml(part.attributes["job"].text()),
                                   part.attributes["job_directory"].textOr(""));
            if (!job.values["part"].isNull()) {
                return job;
            }
        }
    }
    throw InputError(fmt::format("{} is no part: its job has no `part = [k, n]`.", name));
}

/// What all parts of one job have in common. They may differ in where their files lay and in how
/// they were counted.
Value identityOf(const Job& job, const Frame& part)
{
    Value identity = essentialPart(job.kind->schema, job.values);
    identity.set("kind", job.kind->name);
    identity.set("part", job.values.at("part.1"));
    identity.set("algorithm", {});
    for (const Role role : allRoles) {
        identity.setAt(keyOf(role) + ".file", {});
    }
    Value::List hashes;
    const std::string checksums = part.attributes["checksums"].textOr("");
    for (const auto line : std::views::split(checksums, '\n')) {
        hashes.emplace_back(std::string(line.begin(), std::ranges::find(line, ' ')));
    }
    identity.set("input files", hashes);
    return identity;
}

void requireSameJob(const Value& identity, const std::string& name, const Value& first,
                    const std::string& firstName)
{
    for (const Value* table : {&identity, &first}) {
        for (const auto& [key, value] : table->table()) {
            if (identity[key] != first[key]) {
                throw InputError(
                    fmt::format("{} is a part of another job than {}: they differ in {}.", name,
                                firstName, key));
            }
        }
    }
}

bool addsUp(const std::string& dataset)
{
    return dataset.starts_with("counts/") || dataset.starts_with("weighted/") ||
           dataset.starts_with("jackknife/weighted/") || dataset.starts_with("multipoles/");
}

void addPart(Frame& total, const Frame& part)
{
    for (auto& [dataset, array] : total.arrays) {
        if (!addsUp(dataset)) {
            continue;
        }
        const Array& other = part.at(dataset);
        if (other.shape() != array.shape()) {
            throw InputError(fmt::format("The parts' datasets /{} differ in shape.", dataset));
        }
        Array::Storage added = std::visit(
            [&]<typename T>(std::span<const T> numbers) -> Array::Storage {
                std::vector<T> sums(numbers.size());
                std::ranges::transform(numbers, other.values<T>(), sums.begin(), std::plus());
                return sums;
            },
            array.numbers());
        array = {std::move(added), array.shape(), array.units()};
    }
    total.attributes.set("compute_seconds", total.attributes["compute_seconds"].number() +
                                                part.attributes["compute_seconds"].number());
}

void complete(const Job& job, Frame& sums)
{
    if (job.kind == &pairsKind()) {
        completePairs(readPairs(job), sums, true);
    } else if (job.kind == &tripletsKind()) {
        completeTriplets(readTriplets(job), sums);
    } else {
        completeMultipoles(readMultipoles(job), sums);
    }
}

} // namespace

MergedParts mergeParts(const std::vector<std::string>& names,
                       const std::function<Frame(const std::string&)>& read)
{
    MergedParts merged;
    Value identity;
    std::map<std::int64_t, std::string> seen;
    for (const std::string& name : names) {
        const Frame part = read(name);
        const Job job = jobOfPart(name, part);
        if (seen.empty()) {
            merged = {job, part};
            identity = identityOf(job, part);
        } else {
            requireSameJob(identityOf(job, part), name, identity, names.front());
            addPart(merged.result, part);
        }
        const auto [entry, isNew] = seen.emplace(job.values.at("part.0").integer(), name);
        if (!isNew) {
            throw InputError(fmt::format("Part {} is repeated: in {} and in {}.", entry->first,
                                         entry->second, name));
        }
    }

    const std::int64_t parts = identity["part"].integer();
    std::vector<std::int64_t> missing;
    for (std::int64_t number = 0; number < parts && missing.size() < 20; ++number) {
        if (!seen.contains(number)) {
            missing.push_back(number);
        }
    }
    if (!missing.empty()) {
        throw InputError(
            fmt::format("Of the job's {} parts, numbered from 0, these are missing: {}.", parts,
                        fmt::join(missing, ", ")));
    }
    merged.job.values.set("part", {});
    complete(merged.job, merged.result);
    return merged;
}

} // namespace trigon::correlation
