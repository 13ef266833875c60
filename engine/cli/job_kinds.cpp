#include "cli/job_kinds.hpp"

#include "correlation/solvers.hpp"
#include "histogram/solvers.hpp"
#include "nbody/solvers.hpp"
#include "scattering/solvers.hpp"
#include "search/solver.hpp"
#include "tracking/solver.hpp"

#include <fmt/format.h>

namespace trigon::cli {

const std::vector<const Solver*>& solvers()
{
    static const std::vector<const Solver*> all{
        &correlation::pairsSolver(),
        &correlation::tripletsSolver(),
        &correlation::multipolesSolver(),
        &scattering::formFactorSolver(),
        &scattering::gisaxsSolver(),
        &search::querySolver(),
        &nbody::simulationSolver(),
        &nbody::forcesSolver(),
        &nbody::powerSolver(),
        &nbody::halosSolver(),
        &tracking::seedingSolver(),
        &histogram::histogramSolver(),
        &histogram::binningsSolver(),
        &histogram::raceSolver(),
    };
    return all;
}

const Solver& solverFor(std::string_view kind)
{
    std::vector<std::string> names;
    for (const Solver* solver : solvers()) {
        if (solver->kind->name == kind) {
            return *solver;
        }
        names.push_back(solver->kind->name);
    }
    const std::string fault =
        kind.empty() ? "is required." : fmt::format("\"{}\" is no kind of job.", kind);
    throw InputError("kind", fmt::format("{} {}", fault, suggestName(kind, names)));
}

Job acceptJob(const Value& document, const std::filesystem::path& directory)
{
    checkFormatVersion(document["trigon_format"]); // a newer format may have newer kinds
    return solverFor(document["kind"].textOr("")).kind->accept(document, directory);
}

} // namespace trigon::cli
