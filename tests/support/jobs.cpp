#include "support/jobs.hpp"

#include "core/toml.hpp"

namespace trigon::test {

Frame solve(const Solver& solver, std::string_view toml, const std::filesystem::path& directory,
            Device device, Sink* sink)
{
    Sink deaf;
    Cache cache;
    ResultStore store;
    Context context(device, sink != nullptr ? *sink : deaf, cache, store);
    solver.solve(solver.kind->accept(parseToml(toml), directory), context);
    return store.inMemory();
}

QString refusal(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

} // namespace trigon::test
