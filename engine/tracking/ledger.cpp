#include "tracking/ledger.hpp"

#include <cstring>
#include <numeric>

namespace trigon::tracking {
namespace {

/// The rows as hit numbers, in lexicographic order: a counting sort on each column, last first.
template <std::size_t Width>
std::vector<std::int64_t> sortedNumbers(std::vector<std::array<int, Width>> rows,
                                        const Event& event)
{
    std::vector<std::array<int, Width>> sorted(rows.size());
    for (std::size_t column = Width; column-- > 0;) {
        std::vector<int> starts(event.size() + 1);
        for (const auto& row : rows) {
            ++starts[row[column] + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const auto& row : rows) {
            sorted[starts[row[column]]++] = row;
        }
        rows.swap(sorted);
    }
    std::vector<std::int64_t> numbers(rows.size() * Width);
    auto number = numbers.begin();
    for (const auto& row : rows) {
        number =
            std::ranges::transform(row, number, [&](int hit) { return event.numbers[hit]; }).out;
    }
    return numbers;
}

Array joinLists(std::vector<std::vector<std::int64_t>> lists, std::size_t width,
                const std::vector<std::int64_t>& firstNumbers)
{
    std::size_t size = 0;
    for (const std::vector<std::int64_t>& list : lists) {
        size += list.size();
    }
    std::vector<std::int64_t> numbers;
    numbers.reserve(size);
    for (std::size_t event = 0; event < lists.size(); ++event) {
        const std::int64_t first = firstNumbers.empty() ? 0 : firstNumbers[event];
        for (const std::int64_t number : std::exchange(lists[event], {})) {
            numbers.push_back(first + number);
        }
    }
    return {std::move(numbers), {size / width, width}, ""};
}

Array ratio(std::int64_t part, std::int64_t whole)
{
    return Array::scalar<double>(
        whole == 0 ? NAN : static_cast<double>(part) / static_cast<double>(whole));
}

} // namespace

Ledger::Ledger(const EventSource& source, Output output, std::int64_t events)
    : source_(source), entries_(events), doublets_(output == Output::Full ? events : 0),
      quadruplets_(doublets_.size())
{
}

void Ledger::enter(std::int64_t index, const Event& event, Report report)
{
    Seeds& seeds = report.seeds;
    entries_[index] = {.hits = std::ssize(event.positions),
                       .doublets = seeds.doubletCount,
                       .links = seeds.linkCount,
                       .quadruplets = std::ssize(seeds.quadruplets),
                       .reconstructable = report.score.reconstructable,
                       .found = report.score.found,
                       .fakes = report.score.fakes,
                       .rank = report.rank,
                       .worker = report.worker,
                       .arenaBytes = static_cast<std::int64_t>(report.arenaBytes),
                       .seconds = report.seconds};
    if (!doublets_.empty()) {
        doublets_[index] = sortedNumbers(std::move(seeds.doublets), event);
        quadruplets_[index] = sortedNumbers(std::move(seeds.quadruplets), event);
        listBytes_ += sizeof(std::int64_t) * (doublets_[index].size() + quadruplets_[index].size());
    }
}

Frame Ledger::takeBatch(std::int64_t first, std::int64_t last)
{
    std::vector<std::uint8_t> bytes((last - first) * sizeof(Entry));
    std::memcpy(bytes.data(), &entries_[first], bytes.size());
    std::vector<std::int64_t> numbers;
    for (std::int64_t index = first; index < last && !doublets_.empty(); ++index) {
        for (Lists* lists : {&doublets_, &quadruplets_}) {
            const std::vector<std::int64_t> list = std::exchange((*lists)[index], {});
            numbers.insert(numbers.end(), list.begin(), list.end());
        }
    }
    listBytes_ -= std::span(numbers).size_bytes();
    return {{{"entries", Array(std::move(bytes))}, {"numbers", Array(std::move(numbers))}}, {}};
}

void Ledger::enterBatch(std::int64_t first, const Frame& batch)
{
    const std::span<const std::byte> bytes = batch.at("entries").bytes();
    const std::span entries = std::span(entries_).subspan(first, bytes.size() / sizeof(Entry));
    std::ranges::copy(bytes, std::as_writable_bytes(entries).begin());
    std::span<const std::int64_t> numbers = batch.at("numbers").values<std::int64_t>();
    listBytes_ += numbers.size_bytes();
    const auto take = [&](std::int64_t count) {
        const auto list = std::exchange(numbers, numbers.subspan(count)).first(count);
        return std::vector(list.begin(), list.end());
    };
    for (std::size_t i = 0; i < entries.size() && !doublets_.empty(); ++i) {
        doublets_[first + i] = take(2 * entries[i].doublets);
        quadruplets_[first + i] = take(4 * entries[i].quadruplets);
    }
}

Frame Ledger::summary(std::int64_t events) const
{
    const auto entries = std::span(entries_).first(events);
    const auto column = [&]<typename T>(T Entry::* member, const char* units = "") {
        std::vector<T> values(entries.size());
        std::ranges::transform(entries, values.begin(), member);
        return Array(std::move(values), units);
    };
    const auto total = [&](std::int64_t Entry::* member) {
        return std::transform_reduce(entries.begin(), entries.end(), std::int64_t{0}, std::plus(),
                                     std::mem_fn(member));
    };
    std::vector<std::int64_t> ids(events);
    for (std::int64_t index = 0; index < events; ++index) {
        ids[index] = source_.idOf(index);
    }
    Frame frame;
    frame.put("events", Array(std::move(ids)));
    frame.put("n_hits", column(&Entry::hits));
    frame.put("n_doublets", column(&Entry::doublets));
    frame.put("n_links", column(&Entry::links));
    frame.put("n_quadruplets", column(&Entry::quadruplets));
    frame.put("mean_hits", ratio(total(&Entry::hits), events));
    frame.put("mean_doublets", ratio(total(&Entry::doublets), events));
    frame.put("stats/seconds", column(&Entry::seconds, "s"));
    frame.put("stats/rank", column(&Entry::rank));
    frame.put("stats/worker", column(&Entry::worker));
    frame.put("stats/arena_bytes", column(&Entry::arenaBytes, "B"));
    if (source_.hasTruth()) {
        frame.put("n_reconstructable", Array::scalar(total(&Entry::reconstructable)));
        frame.put("n_found", Array::scalar(total(&Entry::found)));
        frame.put("n_fake", Array::scalar(total(&Entry::fakes)));
        frame.put("efficiency", ratio(total(&Entry::found), total(&Entry::reconstructable)));
        frame.put("fake_rate", ratio(total(&Entry::fakes), total(&Entry::quadruplets)));
    }
    return frame;
}

Frame Ledger::takeLists(const std::vector<std::int64_t>& firstNumbers)
{
    Frame frame;
    frame.put("doublets", joinLists(std::move(doublets_), 2, firstNumbers));
    frame.put("quadruplets", joinLists(std::move(quadruplets_), 4, firstNumbers));
    return frame;
}

} // namespace trigon::tracking
