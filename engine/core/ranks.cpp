#include "core/ranks.hpp"

#include <algorithm>
#include <utility>

namespace trigon {

Value Ranks::agree(const Value& value)
{
    return broadcast({{}, Value::Table{{"value", value}}}).attributes["value"];
}

bool Ranks::any(bool flag)
{
    std::int64_t count = flag ? 1 : 0;
    sum({&count, 1});
    return count > 0;
}

void Ranks::send(int /*to*/, const Frame& /*frame*/)
{
    throw Error("There is no other rank to send to.");
}

Frame Ranks::receive(int /*from*/, const Sink& /*sink*/)
{
    throw Error("There is no other rank to receive from.");
}

Batch Ranks::refill(Batch items)
{
    return std::exchange(queue_, items);
}

Batch Ranks::draw(std::int64_t wanted)
{
    const std::int64_t first = queue_.first;
    queue_.first = std::min(queue_.last, first + wanted);
    return {first, queue_.first};
}

} // namespace trigon
