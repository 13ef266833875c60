#pragma once

#include "cli/reports.hpp"
#include "core/stopwatch.hpp"

#include <string>
#include <string_view>

namespace trigon::cli {

/// A run's reports on standard error: a progress bar on a terminal, plain lines otherwise.
class Terminal {
public:
    Terminal();

    void print(std::string_view line);
    void show(const Progress& progress);
    void clearBar();

private:
    bool interactive_;
    bool barShown_ = false;
    Stopwatch sinceLine_;
};

} // namespace trigon::cli
