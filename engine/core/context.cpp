#include "core/context.hpp"

#include "core/ranks.hpp"

#include <algorithm>

namespace trigon {
namespace {

Ranks& oneRank()
{
    static Ranks alone;
    return alone;
}

} // namespace

void ResultStore::writeRows(const RowBlock& block)
{
    if (block.first == 0) {
        result_.put(block.name, block.rows);
        return;
    }
    Array::Storage joined = std::visit(
        [&]<typename T>(std::span<const T> earlier) -> Array::Storage {
            std::vector<T> numbers(earlier.size() + block.rows.size());
            std::ranges::copy(block.rows.values<T>(),
                              std::ranges::copy(earlier, numbers.begin()).out);
            return numbers;
        },
        result_.at(block.name).numbers());
    Array::Shape shape = block.rows.shape();
    shape.front() += block.first;
    result_.put(block.name, Array(std::move(joined), shape, block.rows.units()));
}

Context::Context(Device device, Sink& sink, Cache& cache, ResultStore& store)
    : Context(device, oneRank(), sink, cache, store)
{
}

void Context::noteInput(const std::filesystem::path& file)
{
    if (std::ranges::find(inputs_, file) == inputs_.end()) {
        inputs_.push_back(file);
    }
}

void Context::write(const Frame& part)
{
    fileIo([&] { store_->write(part); });
}

void Context::writeRows(const RowBlock& block)
{
    fileIo([&] { store_->writeRows(block); });
}

void Context::addCheckpointRows(const RowBlock& block)
{
    fileIo([&] { store_->addCheckpointRows(block); });
}

void Context::saveCheckpoint(const Frame& state)
{
    fileIo([&] { store_->saveCheckpoint(state); });
}

std::optional<Frame> Context::loadCheckpoint()
{
    return fileIo([&] { return store_->loadCheckpoint(); });
}

void Context::offerFrame(const std::function<Frame()>& make)
{
    constexpr double workPerFrameCost = 25;
    if (!sink_->wantsFrames() || computeSeconds() < nextFrameSeconds_) {
        return;
    }
    const Stopwatch cost;
    sink_->frame(make());
    nextFrameSeconds_ =
        computeSeconds() + std::max(shortestFrameGap, workPerFrameCost * cost.seconds());
}

} // namespace trigon
