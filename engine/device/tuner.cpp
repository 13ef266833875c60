#include "device/tuner.hpp"

#include "device/gpu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>

namespace trigon {
namespace {

std::filesystem::path cacheFolder()
{
    for (const auto& [variable, below] : {std::pair{"TRIGON_CACHE", "."},
                                          {"XDG_CACHE_HOME", "trigon"},
                                          {"HOME", ".cache/trigon"}}) {
        if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0') {
            return std::filesystem::path(folder) / below;
        }
    }
    return {};
}

} // namespace

Tuner::Tuner(std::filesystem::path file) : file_(std::move(file))
{
    std::ifstream lines(file_);
    LaunchShape shape;
    std::string problem;
    while (lines >> shape.threads >> shape.items >> shape.variant &&
           std::getline(lines >> std::ws, problem)) {
        findings_[problem] = shape;
    }
}

LaunchShape Tuner::best(const std::string& problem, std::span<const LaunchShape> candidates,
                        const Trial& trial)
{
    const std::scoped_lock lock(mutex_);
    if (const auto known = findings_.find(problem);
        known != findings_.end() && std::ranges::count(candidates, known->second) > 0) {
        return known->second;
    }
    LaunchShape fastest = candidates.front();
    if (!trial) {
        return fastest;
    }
    // The first round also loads the kernels and wakes the clocks.
    constexpr int rounds = 3;
    double fewestSeconds = std::numeric_limits<double>::infinity();
    for (int round = 0; round < rounds; ++round) {
        for (const LaunchShape& shape : candidates) {
            if (const double seconds = trial(shape); round > 0 && seconds < fewestSeconds) {
                fewestSeconds = seconds;
                fastest = shape;
            }
        }
    }
    remember(problem, fastest);
    return fastest;
}

void Tuner::remember(const std::string& problem, const LaunchShape& shape)
{
    findings_[problem] = shape;
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    // One appended line is written at once, so several processes can share the file.
    std::ofstream(file_, std::ios::app)
        << fmt::format("{} {} {} {}\n", shape.threads, shape.items, shape.variant, problem);
}

Tuner& gpuTuner()
{
    static Tuner tuner = [] {
        std::string name = gpu().name;
        std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '/'; }, '-');
        const std::filesystem::path folder = cacheFolder();
        return Tuner(folder.empty() ? folder : folder / "tuning" / (name + ".txt"));
    }();
    return tuner;
}

} // namespace trigon
