#include "cli/answers.hpp"

#include "cli/commands.hpp"
#include "cli/hardware.hpp"
#include "cli/job_kinds.hpp"
#include "io/frame_file.hpp"

#include <fmt/format.h>

namespace trigon::cli {
namespace {

constexpr double largestUnaskedBytes = 128e6;

/// A request's job, with all that its solver needs to work in memory.
struct Workbench {
    Workbench(Request& request, Cache& cache)
        : job(jobOf(request)), solver(&solverFor(job.kind->name)),
          context(chooseDevice(request["device"].textOr("auto")), request, cache, store)
    {
    }

    Job job;
    const Solver* solver;
    ResultStore store;
    Context context;
};

} // namespace

Job jobOf(const Request& request)
{
    return acceptJob(request["job"], request["directory"].textOr(""));
}

Message answerPreview(Request& request, Cache& cache)
{
    Workbench bench(request, cache);
    request.labelFrames(jobAttributes(bench.job));
    bench.solver->solve(bench.job, bench.context);
    bench.store.write({{}, resultAttributes(bench.job, bench.context)});
    Frame result = bench.store.inMemory();
    std::erase_if(result.arrays, [](const auto& named) {
        return static_cast<double>(named.second.bytes().size()) > largestUnaskedBytes;
    });
    return {{}, result};
}

Message answerEstimate(Request& request, Cache& cache)
{
    Workbench bench(request, cache);
    const Estimate cost = bench.solver->estimate(bench.job, bench.context);
    return {Value::Table{{"fewest_seconds", cost.fewestSeconds},
                         {"most_seconds", cost.mostSeconds},
                         {"memory_bytes", cost.memoryBytes},
                         {"disk_bytes", cost.diskBytes},
                         {"advice", cost.advice}},
            {}};
}

Message answerQuestion(Request& request, Cache& cache)
{
    Workbench bench(request, cache);
    const std::string name = request["question"].textOr("");
    const auto question = bench.solver->questions.find(name);
    if (question == bench.solver->questions.end()) {
        throw Error(fmt::format("A {} job has no answer to \"{}\".", bench.job.kind->name, name));
    }
    return {{}, question->second(bench.job, request["arguments"], bench.context)};
}

Message answerInspect(Request& request)
{
    return {Value::Table{{"file", inspect(request["path"].text(), request)}}, {}};
}

Message answerRead(const Request& request)
{
    io::DatasetFilter filter;
    for (const Value& name : request["names"].list()) {
        filter.names.push_back(name.text());
    }
    if (filter.names.empty()) {
        filter.largestBytes = largestUnaskedBytes;
    }
    return {{}, io::readFrameFile(request["result"].text(), filter)};
}

} // namespace trigon::cli
