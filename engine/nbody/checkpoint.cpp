#include "nbody/checkpoint.hpp"

#include "io/checkpoint_file.hpp"

#include <algorithm>

namespace trigon::nbody {
namespace {

/// With a row of numbers for each particle.
template <typename Number, typename T>
Array savedColumn(const Buffer<T>& column)
{
    std::vector<Number> numbers = column.template download<Number>();
    constexpr std::size_t bytes = sizeof(T);
    return {std::move(numbers), {column.size(), bytes / sizeof(Number)}, ""};
}

void requireWhole(bool isWhole)
{
    if (!isWhole) {
        throw InputError("The checkpoint is damaged. Remove it to start afresh.");
    }
}

template <typename T>
void restoreColumn(Buffer<T>& column, const Frame& rows, const char* name, const Box& box,
                   const Team& team)
{
    requireWhole(rows.has(name));
    const std::span<const std::byte> bytes = rows.at(name).bytes();
    requireWhole(bytes.size() % sizeof(T) == 0 &&
                 team.ranks().total(bytes.size()) == box.particles * sizeof(T));
    std::vector<T> items(bytes.size() / sizeof(T));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(items)).begin());
    column.upload(items);
}

Frame outputsIn(const Frame& state)
{
    Frame outputs;
    for (const auto& [name, array] : state.arrays) {
        if (name.starts_with("outputs/")) {
            outputs.put(name, array);
        }
    }
    for (const auto& [name, value] : state.attributes.table()) {
        if (name.starts_with("outputs/")) {
            outputs.attributes.set(name, value);
        }
    }
    return outputs;
}

} // namespace

void saveCheckpoint(const Particles& particles, const Progress& progress, const Team& team,
                    Context& context)
{
    if (!team.ranks().any(!context.resultPath().empty())) {
        return;
    }
    parallel::SplitFrame state = progress.outputs;
    state.rows.put("state/bodies", savedColumn<std::int32_t>(particles.bodies));
    state.rows.put("state/momenta", savedColumn<float>(particles.momenta));
    state.rows.put("state/rows", savedColumn<Row>(particles.rows));
    state.whole.put("state/energies", progress.ledger.state());
    state.whole.attributes.set("state/moment", progress.moment);
    state.whole.attributes.set("state/substeps", progress.substeps);
    context.fileIo([&] {
        parallel::streamRows(team.ranks(), state.rows,
                             [&](const RowBlock& block) { context.addCheckpointRows(block); });
        context.saveCheckpoint(state.whole);
    });
}

std::optional<Progress> loadCheckpoint(Particles& particles, const Box& box, const Team& team,
                                       Context& context)
{
    const Frame state = context.ranks().broadcast(context.loadCheckpoint().value_or(Frame()));
    if (state.arrays.empty()) {
        return std::nullopt;
    }
    const std::string result = context.ranks().agree(context.resultPath().string()).text();
    const Frame rows = context.fileIo([&] {
        return io::readCheckpointRows(io::checkpointPath(result), team.ranks().rank(),
                                      team.ranks().size());
    });
    restoreColumn(particles.bodies, rows, "state/bodies", box, team);
    restoreColumn(particles.momenta, rows, "state/momenta", box, team);
    restoreColumn(particles.rows, rows, "state/rows", box, team);
    Progress progress{.moment =
                          static_cast<std::size_t>(state.attributes["state/moment"].integer()),
                      .substeps = state.attributes["state/substeps"].integer(),
                      .outputs = {outputsIn(state), outputsIn(rows)}};
    progress.ledger.restore(state.at("state/energies"));
    return progress;
}

} // namespace trigon::nbody
