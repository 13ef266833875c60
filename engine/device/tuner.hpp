#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <string>

namespace trigon {

/// One way to launch a kernel. What an item is, and what else varies, is up to the kernel.
struct LaunchShape {
    int threads = 256; ///< in a block
    int items = 1;     ///< for each thread
    int variant = 0;

    bool operator==(const LaunchShape&) const = default;
};

/// Finds the fastest launch shape by trying them, and remembers it in a file. Threads may share it.
class Tuner {
public:
    /// Runs a typical piece of work with this shape, and returns the seconds that it took.
    using Trial = std::function<double(const LaunchShape&)>;

    /// A file that cannot be read or written only costs the trials again.
    explicit Tuner(std::filesystem::path file);

    /// `problem` names the kernel and whatever class of input could change the answer. Without a
    /// `trial`, for work too small to tell, an unknown problem gets the first candidate.
    LaunchShape best(const std::string& problem, std::span<const LaunchShape> candidates,
                     const Trial& trial);

private:
    void remember(const std::string& problem, const LaunchShape& shape);

    std::filesystem::path file_;
    std::mutex mutex_;
    std::map<std::string, LaunchShape> findings_;
};

/// The tuner of this machine's GPU model. Its file lies in the user's cache, under trigon/tuning.
Tuner& gpuTuner();

} // namespace trigon
