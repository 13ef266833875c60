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
