#pragma once

#include "parallel/group.hpp"

namespace trigon::parallel {

/// Items for several ranks, or from them: those of the first, then those of the second, and so on.
template <typename T>
struct Bundles {
    Bundles() = default;
    explicit Bundles(const std::vector<std::vector<T>>& lists)
    {
        for (const std::vector<T>& list : lists) {
            items.insert(items.end(), list.begin(), list.end());
            counts.push_back(list.size());
        }
    }

    std::vector<T> items;
    std::vector<std::size_t> counts;
};

/// Swaps bundles with some ranks, each of which must list this one in turn. The items travel from
/// construction to `finish`, so work can go on meanwhile.
template <typename T>
class Exchange {
public:
    Exchange(const Group& group, std::span<const int> peers, Bundles<T> outgoing)
        : outgoing_(std::move(outgoing))
    {
        const std::vector<std::size_t> ones(peers.size(), 1);
        incoming_.counts.resize(peers.size());
        start(group, peers, outgoing_.counts, ones, incoming_.counts, ones).finish();
        std::size_t expected = 0;
        for (const std::size_t count : incoming_.counts) {
            expected += count;
        }
        incoming_.items.resize(expected);
        transfer_ = start(group, peers, outgoing_.items, outgoing_.counts, incoming_.items,
                          incoming_.counts);
    }

    void push() { transfer_.push(); }

    Bundles<T> finish()
    {
        transfer_.finish();
        outgoing_ = {};
        return std::move(incoming_);
    }

private:
    template <typename Item>
    static Transfer start(const Group& group, std::span<const int> peers,
                          const std::vector<Item>& sent, const std::vector<std::size_t>& sentCounts,
                          std::vector<Item>& received,
                          const std::vector<std::size_t>& receivedCounts)
    {
        std::vector<Outgoing> sends;
        std::vector<Incoming> receives;
        std::span<const Item> unsent(sent);
        std::span<Item> unfilled(received);
        for (std::size_t i = 0; i < peers.size(); ++i) {
            sends.push_back({peers[i], std::as_bytes(unsent.first(sentCounts[i]))});
            receives.push_back(
                {peers[i], std::as_writable_bytes(unfilled.first(receivedCounts[i]))});
            unsent = unsent.subspan(sentCounts[i]);
            unfilled = unfilled.subspan(receivedCounts[i]);
        }
        return group.start(sends, receives);
    }

    Bundles<T> outgoing_;
    Bundles<T> incoming_;
    Transfer transfer_;
};

} // namespace trigon::parallel
