#include "parallel/communicator.hpp"
#include "parallel/group_handle.hpp"

#include <algorithm>
#include <numeric>
#include <type_traits>

namespace trigon::parallel {
namespace {

template <typename T>
MPI_Datatype numberType()
{
    if constexpr (std::is_floating_point_v<T>) {
        return std::is_same_v<T, float> ? MPI_FLOAT : MPI_DOUBLE;
    } else {
        return std::is_signed_v<T> ? MPI_INT64_T : MPI_UINT64_T;
    }
}

} // namespace

struct Transfer::Requests {
    std::shared_ptr<const Group::Handle> handle;
    std::vector<MPI_Request> pending;
};

void Transfer::push()
{
    if (int done = 0; requests_) {
        MPI_Testall(static_cast<int>(requests_->pending.size()), requests_->pending.data(), &done,
                    MPI_STATUSES_IGNORE);
    }
}

void Transfer::finish()
{
    if (requests_) {
        requests_->handle->wait([pending = std::span(requests_->pending)] {
            MPI_Waitall(static_cast<int>(pending.size()), pending.data(), MPI_STATUSES_IGNORE);
        });
        requests_.reset();
    }
}

Group::Group(std::shared_ptr<const Handle> handle, int leader)
    : handle_(std::move(handle)), leader_(leader)
{
    MPI_Comm_rank(handle_->communicator, &rank_);
    MPI_Comm_size(handle_->communicator, &size_);
}

Group Group::split(int part) const
{
    if (!handle_) {
        return {};
    }
    MPI_Comm members = MPI_COMM_NULL;
    handle_->wait([&] { MPI_Comm_split(handle_->communicator, part, rank_, &members); });
    return {std::make_shared<Handle>(members, handle_->waitedSeconds), 0};
}

template <typename T>
void Group::sum(std::span<T> numbers) const
{
    inPieces(alone() ? std::span<T>() : numbers, [&](T* piece, int count) {
        handle_->wait([&] {
            MPI_Allreduce(MPI_IN_PLACE, piece, count, numberType<T>(), MPI_SUM,
                          handle_->communicator);
        });
    });
}

template <typename T>
void Group::sumAtLeader(std::span<T> numbers) const
{
    inPieces(alone() ? std::span<T>() : numbers, [&](T* piece, int count) {
        handle_->wait([&] {
            MPI_Reduce(leads() ? MPI_IN_PLACE : piece, leads() ? piece : nullptr, count,
                       numberType<T>(), MPI_SUM, leader_, handle_->communicator);
        });
    });
}

template void Group::sum(std::span<std::int64_t>) const;
template void Group::sum(std::span<std::uint64_t>) const;
template void Group::sum(std::span<double>) const;
template void Group::sumAtLeader(std::span<std::uint64_t>) const;
template void Group::sumAtLeader(std::span<float>) const;

std::uint64_t Group::totalBefore(std::uint64_t number) const
{
    std::uint64_t upToHere = number;
    if (!alone()) {
        handle_->wait(
            [&] { MPI_Scan(&number, &upToHere, 1, MPI_UINT64_T, MPI_SUM, handle_->communicator); });
    }
    return upToHere - number;
}

void Group::keepLargest(std::span<std::int64_t> numbers) const
{
    if (!alone()) {
        handle_->wait([&] {
            MPI_Allreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()),
                          MPI_INT64_T, MPI_MAX, handle_->communicator);
        });
    }
}

void Group::broadcastBytes(std::span<std::byte> bytes) const
{
    inPieces(alone() ? std::span<std::byte>() : bytes, [&](std::byte* piece, int count) {
        handle_->wait([&] { MPI_Bcast(piece, count, MPI_BYTE, leader_, handle_->communicator); });
    });
}

void Group::gatherBytes(std::span<const std::byte> bytes,
                        const std::function<std::span<std::byte>(std::size_t)>& makeRoom) const
{
    if (alone()) {
        std::ranges::copy(bytes, makeRoom(bytes.size()).begin());
        return;
    }
    handle_->wait([&] {
        const auto size = static_cast<int>(bytes.size());
        std::vector<int> sizes(leads() ? size_ : 0);
        MPI_Gather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, leader_, handle_->communicator);
        std::vector<int> starts(sizes.size() + 1);
        std::inclusive_scan(sizes.begin(), sizes.end(), starts.begin() + 1);
        MPI_Gatherv(bytes.data(), size, MPI_BYTE, makeRoom(starts.back()).data(), sizes.data(),
                    starts.data(), MPI_BYTE, leader_, handle_->communicator);
    });
}

Transfer Group::start(std::span<const Outgoing> sends, std::span<const Incoming> receives) const
{
    if (sends.empty() && receives.empty()) {
        return {};
    }
    auto requests = std::make_shared<Transfer::Requests>();
    requests->handle = handle_;
    for (const Incoming& message : receives) {
        inPieces(message.bytes, [&](std::byte* piece, int count) {
            MPI_Irecv(piece, count, MPI_BYTE, message.from, 0, handle_->communicator,
                      &requests->pending.emplace_back());
        });
    }
    for (const Outgoing& message : sends) {
        inPieces(message.bytes, [&](const std::byte* piece, int count) {
            MPI_Isend(piece, count, MPI_BYTE, message.to, 0, handle_->communicator,
                      &requests->pending.emplace_back());
        });
    }
    return Transfer(requests);
}

double Group::waitedSeconds() const
{
    return handle_ ? *handle_->waitedSeconds : 0;
}

} // namespace trigon::parallel
