#pragma once

#include "tracking/cpu_stages.hpp"

namespace trigon::tracking {

class CpuSeeder : public Seeder {
public:
    /// The task must outlive the seeder.
    explicit CpuSeeder(const SeedingTask& task) : task_(task) {}

    Seeds seed(const Event& event);
    /// Of the event last seeded.
    [[nodiscard]] std::vector<Link> links() const;

    void start(std::span<const Event> events) override { events_ = events; }
    std::vector<Seeds> finish() override;
    [[nodiscard]] std::size_t arenaBytes() const override;

private:
    void sortHits(const Event& event);

    const SeedingTask& task_;
    std::span<const Event> events_;
    std::vector<int> sectors_; ///< of each hit of the event, counted through all levels
    SortedHits hits_;
    CellArena arena_;
};

} // namespace trigon::tracking
