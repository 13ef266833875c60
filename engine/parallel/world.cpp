#include "parallel/world.hpp"

#include "core/message.hpp"
#include "parallel/communicator.hpp"
#include "parallel/launch.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdlib>

// Long transfers use MPI's blocking calls, which are the fastest, but only after a sleeping wait
// has shown that all who take part are there.
namespace trigon::parallel {

World::World()
{
    takeOneGpu();
    setenv("OMPI_MCA_mpi_yield_when_idle", "1", 0); // NOLINT(concurrency-mt-unsafe): no thread yet
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &provided);
    if (provided < MPI_THREAD_MULTIPLE) {
        throw Error("This MPI library was built without MPI_THREAD_MULTIPLE, which Trigon needs.");
    }
    MPI_Comm_dup(MPI_COMM_WORLD, &own_);
    MPI_Comm_dup(MPI_COMM_WORLD, &solvers_);
    MPI_Comm_rank(own_, &rank_);
    MPI_Comm_size(own_, &size_);
    surveyMachine();
    watch_ = std::make_unique<Watch>();
}

World::~World()
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ibarrier(own_, &request);
    wait(request);
    watch_.reset();
    MPI_Finalize();
}

void World::surveyMachine()
{
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(own_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours_);
    cpu_set_t mine{};
    sched_getaffinity(0, sizeof mine, &mine);
    std::vector<int> users(CPU_SETSIZE);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        users[core] = CPU_ISSET(core, &mine) ? 1 : 0;
    }
    MPI_Allreduce(MPI_IN_PLACE, users.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, machine);
    MPI_Comm_free(&machine);
    double share = 1e-6; // against rounding
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        share += CPU_ISSET(core, &mine) ? 1.0 / users[core] : 0;
    }
    cores_ = std::max(1, static_cast<int>(share));
}

Frame World::broadcast(Frame frame)
{
    std::string bytes = leads() ? encode({{}, frame}) : "";
    std::int64_t length = std::ssize(bytes);
    sum({&length, 1});
    bytes.resize(length);
    inPieces(std::span(bytes),
             [&](char* piece, int count) { MPI_Bcast(piece, count, MPI_BYTE, 0, own_); });
    return leads() ? std::move(frame) : decodeMessage(bytes).frame;
}

template <typename T>
void World::sumOf(std::span<T> numbers, MPI_Datatype type)
{
    constexpr std::size_t longestShort = 512;
    MPI_Request request = MPI_REQUEST_NULL;
    if (numbers.size() <= longestShort) {
        MPI_Iallreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), type,
                       MPI_SUM, own_, &request);
        wait(request);
        return;
    }
    MPI_Ibarrier(own_, &request);
    wait(request);
    inPieces(numbers, [&](T* piece, int count) {
        MPI_Allreduce(MPI_IN_PLACE, piece, count, type, MPI_SUM, own_);
    });
}

void World::sum(std::span<std::int64_t> numbers)
{
    sumOf(numbers, MPI_INT64_T);
}

void World::sum(std::span<double> numbers)
{
    sumOf(numbers, MPI_DOUBLE);
}

void World::send(int to, const Frame& frame)
{
    const std::string bytes = encode({{}, frame});
    const std::int64_t length = std::ssize(bytes);
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Issend(&length, 1, MPI_INT64_T, to, 0, own_, &request);
    wait(request);
    inPieces(std::span(bytes),
             [&](const char* piece, int count) { MPI_Send(piece, count, MPI_BYTE, to, 0, own_); });
}

Frame World::receive(int from, const Sink& sink)
{
    waitUntil([&] {
        sink.throwIfCancelled();
        int found = 0;
        MPI_Iprobe(from, 0, own_, &found, MPI_STATUS_IGNORE);
        return found != 0;
    });
    std::int64_t length = 0;
    MPI_Recv(&length, 1, MPI_INT64_T, from, 0, own_, MPI_STATUS_IGNORE);
    std::string bytes(length, '\0');
    inPieces(std::span(bytes), [&](char* piece, int count) {
        MPI_Recv(piece, count, MPI_BYTE, from, 0, own_, MPI_STATUS_IGNORE);
    });
    return decodeMessage(bytes).frame;
}

std::unique_ptr<World> joinWorld()
{
    return launchedRank() ? std::make_unique<World>() : nullptr;
}

} // namespace trigon::parallel
