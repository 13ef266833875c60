#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace trigon::parallel {

struct Outgoing {
    int to;
    std::span<const std::byte> bytes;
};

struct Incoming {
    int from;
    std::span<std::byte> bytes;
};

/// Messages on their way. Their memory must outlive it.
class Transfer {
public:
    struct Requests;

    Transfer() = default;
    explicit Transfer(std::shared_ptr<Requests> requests) : requests_(std::move(requests)) {}

    /// MPI moves long messages only while it is called.
    void push();
    void finish();

private:
    std::shared_ptr<Requests> requests_;
};

/// Ranks that compute in step, and pass plain structs to each other. All members make the same
/// calls in the same order, except for `start`. A group of one needs no MPI.
class Group {
public:
    struct Handle;

    /// This process alone.
    Group() = default;
    Group(std::shared_ptr<const Handle> handle, int leader);

    [[nodiscard]] int rank() const { return rank_; }
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] bool alone() const { return size_ == 1; }
    [[nodiscard]] int leader() const { return leader_; }
    [[nodiscard]] bool leads() const { return rank_ == leader_; }
    [[nodiscard]] const Handle& handle() const { return *handle_; }

    /// The members that name the same `part`, in the same order and led by the first.
    [[nodiscard]] Group split(int part) const;

    /// For 64-bit integers, floats and doubles, as is the next.
    template <typename T>
    void sum(std::span<T> numbers) const;
    template <typename T>
    void sumAtLeader(std::span<T> numbers) const;
    template <typename T>
    [[nodiscard]] T total(T number) const
    {
        sum(std::span<T>(&number, 1));
        return number;
    }
    /// The sum over the lower ranks.
    [[nodiscard]] std::uint64_t totalBefore(std::uint64_t number) const;
    void keepLargest(std::span<std::int64_t> numbers) const;
    [[nodiscard]] bool any(bool flag) const { return total(std::int64_t{flag}) > 0; }

    template <typename T>
    void broadcast(std::span<T> items) const
    {
        broadcastBytes(std::as_writable_bytes(items));
    }

    /// Everybody's items, in rank order, for the leader.
    template <typename T>
    [[nodiscard]] std::vector<T> gather(const std::vector<T>& items) const
    {
        std::vector<T> all;
        gatherBytes(std::as_bytes(std::span(items)), [&](std::size_t bytes) {
            all.resize(bytes / sizeof(T));
            return std::as_writable_bytes(std::span(all));
        });
        return all;
    }

    template <typename T>
    [[nodiscard]] std::vector<T> gatherEverywhere(const std::vector<T>& items) const
    {
        std::vector<T> all = gather(items);
        all.resize(total(all.size()));
        broadcast(std::span(all));
        return all;
    }

    /// Between two ranks, messages pair up in the order in which they are listed.
    [[nodiscard]] Transfer start(std::span<const Outgoing> sends,
                                 std::span<const Incoming> receives) const;

    /// The time that this process has spent in calls that involve other ranks, in this group or in
    /// any related to it by `split`.
    [[nodiscard]] double waitedSeconds() const;

private:
    void broadcastBytes(std::span<std::byte> bytes) const;
    void gatherBytes(std::span<const std::byte> bytes,
                     const std::function<std::span<std::byte>(std::size_t)>& makeRoom) const;

    std::shared_ptr<const Handle> handle_;
    int rank_ = 0;
    int size_ = 1;
    int leader_ = 0;
};

} // namespace trigon::parallel
