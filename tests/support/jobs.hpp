#pragma once

#include "core/solver.hpp"

#include <QTest>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace trigon::test {

/// Keeps what a solver tells it.
class RecordingSink : public Sink {
public:
    void log(std::string_view line) override { lines.emplace_back(line); }
    void warning(std::string_view text) override { warnings.emplace_back(text); }

    std::vector<std::string> lines;
    std::vector<std::string> warnings;
};

/// The result of the job `toml`, whose paths are relative to `directory`.
Frame solve(const Solver& solver, std::string_view toml,
            const std::filesystem::path& directory = {}, Device device = Device::Cpu,
            Sink* sink = nullptr);

/// The message of the `InputError` that `action` throws; "accepted" if it throws none.
QString refusal(const std::function<void()>& action);

} // namespace trigon::test

/// Verifies that the statement is refused with a message that holds `words`.
#define TRIGON_VERIFY_REFUSED(words, ...)                                                          \
    do {                                                                                           \
        const QString refusalMessage =                                                             \
            trigon::test::refusal([&] { static_cast<void>(__VA_ARGS__); });                        \
        QVERIFY2(refusalMessage.contains(words), qPrintable(refusalMessage));                      \
    } while (false)
