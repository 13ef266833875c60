#pragma once

#include "core/ranks.hpp"
#include "parallel/watch.hpp"

#include <mpi.h>

#include <memory>

namespace trigon::parallel {

/// The ranks that a launcher has started. MPI runs for as long as this lives.
class World : public Ranks {
public:
    World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    /// Waits for all ranks.
    ~World() override;

    [[nodiscard]] Watch& watch() { return *watch_; }
    [[nodiscard]] MPI_Comm solverCommunicator() const { return solvers_; }
    /// The ranks on this machine.
    [[nodiscard]] int neighbours() const { return neighbours_; }
    /// This rank's part of the cores that it may use: a core that several may use is divided.
    [[nodiscard]] int cores() const { return cores_; }

    [[nodiscard]] int rank() const override { return rank_; }
    [[nodiscard]] int size() const override { return size_; }
    Frame broadcast(Frame frame) override;
    void sum(std::span<std::int64_t> numbers) override;
    void sum(std::span<double> numbers) override;
    void send(int to, const Frame& frame) override;
    Frame receive(int from, const Sink& sink) override;
    Batch refill(Batch items) override { return watch_->refill(items); }
    Batch draw(std::int64_t wanted) override { return watch_->draw(wanted); }

private:
    template <typename T>
    void sumOf(std::span<T> numbers, MPI_Datatype type);
    void surveyMachine();

    MPI_Comm own_ = MPI_COMM_NULL;
    MPI_Comm solvers_ = MPI_COMM_NULL;
    int rank_ = 0;
    int size_ = 1;
    int neighbours_ = 1;
    int cores_ = 1;
    std::unique_ptr<Watch> watch_;
};

/// Null unless a launcher has started this process as one of several.
std::unique_ptr<World> joinWorld();

} // namespace trigon::parallel
