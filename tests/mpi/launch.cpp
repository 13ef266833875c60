#include "mpi/launch.hpp"

#include "core/error.hpp"
#include "io/frame_file.hpp"

#include <QCoreApplication>
#include <QDir>

#include <fmt/format.h>

#include <cmath>
#include <fstream>

namespace trigon::test {
namespace {

std::string differenceOf(const Array& found, const Array& expected, double tolerance)
{
    if (found.shape() != expected.shape() ||
        found.numbers().index() != expected.numbers().index()) {
        return "another shape or type";
    }
    const bool real = std::holds_alternative<Array::View<double>>(found.numbers()) ||
                      std::holds_alternative<Array::View<float>>(found.numbers());
    if (!real) {
        return std::ranges::equal(found.bytes(), expected.bytes()) ? "" : "other integers";
    }
    const std::vector<double> wanted = expected.toDoubles();
    double largest = 0;
    for (const double value : wanted) {
        largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const double value = found.at(i);
        if (value != wanted[i] && !(std::isnan(value) && std::isnan(wanted[i])) &&
            !(std::abs(value - wanted[i]) <= tolerance * largest)) {
            return fmt::format("{} in place of {} at {}", value, wanted[i], i);
        }
    }
    return {};
}

} // namespace

void startOnRanks(QProcess& process, int ranks, const QString& program,
                  const QStringList& arguments, const std::filesystem::path& folder)
{
    QStringList command;
    if (ranks > 1) {
        command << TRIGON_MPIEXEC << "-np" << QString::number(ranks)
                << QString("--oversubscribe --allow-run-as-root --bind-to none --mca pml ob1 "
                           "--mca btl self,sm")
                       .split(' ');
    }
    command << QDir(QCoreApplication::applicationDirPath()).filePath(program) << arguments;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("OMP_NUM_THREADS", "1");
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder.c_str());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(command.front(), command.mid(1));
}

Launched launch(int ranks, const QString& program, const QStringList& arguments,
                const std::filesystem::path& folder)
{
    constexpr int patience = 200'000;
    QProcess process;
    startOnRanks(process, ranks, program, arguments, folder);
    const bool ended = process.waitForFinished(patience);
    if (!ended) {
        process.terminate(); // unlike a kill, this takes the ranks along
        process.waitForFinished();
    }
    return {ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAll()};
}

Launched launchLimited(const QString& limit, const QString& arguments,
                       const std::filesystem::path& folder)
{
    return launch(1, "/bin/bash",
                  {"-c", "ulimit " + limit + R"( && exec "$0" )" + arguments,
                   QCoreApplication::applicationDirPath() + "/trigon-engine"},
                  folder);
}

Frame solveOnRanks(int ranks, std::string_view toml, const std::filesystem::path& folder)
{
    const std::string result = fmt::format("on-{}.h5", ranks);
    std::ofstream(folder / "on-ranks.toml") << toml;
    const Launched run =
        launch(ranks, "trigon-engine",
               {"run", "on-ranks.toml", "-o", result.c_str(), "--device", "cpu"}, folder);
    if (run.status != 0) {
        throw Error(
            fmt::format("Status {} on {} ranks: {}", run.status, ranks, run.output.toStdString()));
    }
    return io::readFrameFile(folder / result);
}

QString difference(const Frame& found, const Frame& expected, double tolerance)
{
    for (const auto& [name, array] : expected.arrays) {
        const std::string text =
            found.has(name) ? differenceOf(found.at(name), array, tolerance) : "missing";
        if (!text.empty()) {
            return fmt::format("{}: {}", name, text).c_str();
        }
    }
    return found.arrays.size() == expected.arrays.size() ? "" : "There are further datasets.";
}

QString differenceOnRanks(int ranks, std::string_view toml, const std::filesystem::path& folder,
                          double tolerance)
{
    try {
        const Frame shared = solveOnRanks(ranks, toml, folder);
        if (!shared.attributes["hardware"].text().starts_with(fmt::format("{} ranks", ranks))) {
            return "The ranks did not share the job.";
        }
        return difference(shared, solveOnRanks(1, toml, folder), tolerance);
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace trigon::test
