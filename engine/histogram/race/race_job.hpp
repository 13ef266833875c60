#pragma once

#include "core/job.hpp"
#include "histogram/race/traffic.hpp"

namespace trigon::histogram {

/// Times every strategy, and CUB, on values that are made on the GPU and stay there.
struct RaceJob {
    int size = 24;
    std::vector<int> bins{10,     30,     100,     300,     1000,     3000,
                          10'000, 30'000, 100'000, 300'000, 1'000'000};
    std::vector<Traffic> data{Traffic::Uniform, Traffic::Peaked, Traffic::Sorted,
                              Traffic::Shuffled};
};

Choices<Traffic> choices(Traffic tag);
void describe(Schema<RaceJob>& schema);

const JobKind& raceKind();

} // namespace trigon::histogram
