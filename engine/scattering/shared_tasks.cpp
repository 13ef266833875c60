#include "scattering/shared_tasks.hpp"

#include "scattering/workshop.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

Frame pack(std::span<const Place> places)
{
    std::vector<std::uint8_t> bytes;
    for (const Place& place : places) {
        const auto* start = reinterpret_cast<const std::uint8_t*>(place.data());
        bytes.insert(bytes.end(), start, start + place.size());
    }
    return {{{"bytes", Array(std::move(bytes))}}, {}};
}

void unpack(const Frame& packed, std::span<const Place> places)
{
    std::span<const std::byte> bytes = packed.at("bytes").bytes();
    for (const Place& place : places) {
        if (bytes.size() < place.size()) {
            throw Error("The ranks cut the job into different tiles. Do they have the same GPUs?");
        }
        std::ranges::copy(bytes.first(place.size()), place.begin());
        bytes = bytes.subspan(place.size());
    }
}

} // namespace

void runTasks(std::int64_t items, const Task& task, const PlacesOf& placesOf, Workshop& workshop,
              std::function<Frame(std::int64_t done)> snapshot)
{
    const auto process = [&](std::int64_t first, std::int64_t last) {
        parallelFor(first, last, task);
    };
    const auto placesIn = [&](std::int64_t first, std::int64_t last) {
        std::vector<Place> places;
        for (std::int64_t item = first; item < last; ++item) {
            placesOf(item, places);
        }
        return places;
    };
    Work work{items, process, std::move(snapshot), threadCount()};
    if (workshop.ranks().size() > 1) {
        work.takeOutputs = [&](std::int64_t first, std::int64_t last) {
            return pack(placesIn(first, last));
        };
        work.putOutputs = [&](std::int64_t first, std::int64_t last, const Frame& outputs) {
            unpack(outputs, placesIn(first, last));
        };
    }
    runWork(work, workshop.context());
}

void spread(Place place, Ranks& ranks)
{
    if (ranks.size() > 1) {
        unpack(ranks.broadcast(ranks.leads() ? pack({&place, 1}) : Frame()), {&place, 1});
    }
}

} // namespace trigon::scattering
