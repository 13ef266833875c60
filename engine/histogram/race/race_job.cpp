#include "histogram/race/race_job.hpp"

#include <algorithm>

namespace trigon::histogram {

Choices<Traffic> choices(Traffic /*tag*/)
{
    return {{Traffic::Uniform, "uniform", "Uniform"},
            {Traffic::Peaked, "peaked", "Peaked"},
            {Traffic::Sorted, "sorted", "Sorted"},
            {Traffic::Shuffled, "shuffled", "Shuffled"}};
}

void describe(Schema<RaceJob>& schema)
{
    schema.add("size", &RaceJob::size, "Values, log₂")
        .range(12, 30)
        .help("Each contender bins 2^size float32 values.");
    schema.add("bins", &RaceJob::bins, "Bin counts").range(1, 1'000'000).help("In rising order.");
    schema.add("data", &RaceJob::data, "Data")
        .help("Nine in ten peaked values are equal. The sorted and the shuffled ones are normal.");
    schema.check([](const RaceJob& job) {
        if (job.bins.empty() ||
            std::ranges::adjacent_find(job.bins, std::greater_equal()) != job.bins.end()) {
            throw InputError("bins", "must be one or more numbers in rising order.");
        }
        if (job.data.empty()) {
            throw InputError("data", "must name at least one kind of data.");
        }
    });
}

const JobKind& raceKind()
{
    static const JobKind kind = declareJob<RaceJob>(
        "race", "The speed of each histogram strategy on a GPU", "\nsize = 24\n");
    return kind;
}

} // namespace trigon::histogram
