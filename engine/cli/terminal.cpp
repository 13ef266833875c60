#include "cli/terminal.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace trigon::cli {
namespace {

/// A closed pipe must not end the run, so failures are ignored.
void emit(const std::string& text)
{
    std::fputs(text.c_str(), stderr);
}

} // namespace

Terminal::Terminal() : interactive_(isatty(STDERR_FILENO) == 1) {}

void Terminal::print(std::string_view line)
{
    clearBar();
    emit(fmt::format("{}\n", line));
    sinceLine_ = {};
}

void Terminal::show(const Progress& progress)
{
    constexpr int barWidth = 24;
    constexpr double secondsBetweenLines = 10;

    const auto seconds = progress.secondsLeft();
    const std::string figures =
        fmt::format("{:3.0f}%{}", 100 * progress.share(),
                    seconds ? fmt::format(", {} left", formatDuration(*seconds)) : "");
    if (interactive_) {
        const int filled = std::clamp(static_cast<int>(progress.share() * barWidth), 0, barWidth);
        emit(fmt::format("\r\033[K{:.30} [{:-<{}}] {}", progress.phase(), std::string(filled, '#'),
                         barWidth, figures));
        barShown_ = true;
    } else if (sinceLine_.seconds() > secondsBetweenLines) {
        print(fmt::format("{}: {}", progress.phase(), figures));
    }
}

void Terminal::clearBar()
{
    if (std::exchange(barShown_, false)) {
        emit("\r\033[K");
    }
}

} // namespace trigon::cli
