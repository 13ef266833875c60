#include "parallel/watch.hpp"

#include "core/message.hpp"
#include "core/stopwatch.hpp"
#include "parallel/communicator.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace trigon::parallel {
namespace {

using namespace std::chrono_literals;

constexpr double secondsBetweenCalls = 2;
constexpr double patientSeconds = 60;

/// Open MPI's mpirun follows its SIGTERM with a SIGKILL after a quarter of a second.
double alarmedSeconds()
{
    return std::getenv("PRTE_LAUNCHED") != nullptr ? 0.15 : 5; // NOLINT(concurrency-mt-unsafe)
}

[[noreturn]] void exitNow(int status)
{
    std::fflush(nullptr);
    std::_Exit(status);
}

} // namespace

Watch::Watch()
{
    MPI_Comm_dup(MPI_COMM_WORLD, &words_);
    MPI_Comm_dup(MPI_COMM_WORLD, &grants_);
    MPI_Comm_rank(words_, &rank_);
    MPI_Comm_size(words_, &size_);
    thread_ = std::jthread([this](const std::stop_token& stop) { keep(stop); });
}

Watch::~Watch() = default;

void Watch::give(Orders orders)
{
    const std::scoped_lock lock(ordersMutex_);
    orders_ = std::move(orders);
}

void Watch::confirmAllAlive() const
{
    waitUntil([this] { return confirmed_.load(); });
}

void Watch::endAll(int status)
{
    std::fflush(nullptr);
    for (int to = 1; to < size_; ++to) {
        say(End, to, status);
    }
    exitNow(status);
}

void Watch::fail(const Value& outcome)
{
    if (!outcome.isNull()) {
        const std::string bytes = encode({outcome, {}});
        MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, 0, Failure, words_);
    }
    for (;;) {
        pause();
    }
}

Batch Watch::refill(Batch items)
{
    const std::scoped_lock lock(queueMutex_);
    dealing_ = rank_ == 0;
    return queue_.refill(items);
}

Batch Watch::draw(std::int64_t wanted)
{
    if (rank_ == 0) {
        const std::scoped_lock lock(queueMutex_);
        return queue_.draw(wanted);
    }
    Batch batch;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Irecv(&batch, 2, MPI_INT64_T, 0, 0, grants_, &request);
    say(Draw, 0, wanted);
    wait(request);
    return batch;
}

void Watch::keep(const std::stop_token& stop)
{
    constexpr double longestTick = 0.1; // time for which the whole job is suspended does not count
    constexpr double alertSeconds = 1;
    Stopwatch tick;
    Stopwatch sinceDealing;
    while (!stop.stop_requested()) {
        const bool heard = hearOne();
        const double passed = std::min(longestTick, std::exchange(tick, {}).seconds());
        if (rank_ == 0) {
            callRoll(passed);
        } else if (sinceCall_ += passed; sinceCall_ > 2 * patientSeconds) {
            if (rank_ == 1) {
                std::fputs("Rank 0 does not answer, so the job ends.\n", stderr);
            }
            exitNow(EXIT_FAILURE);
        }
        if (dealing_.exchange(false)) {
            sinceDealing = {};
        }
        if (!heard) {
            const bool alert = rank_ == 0 && sinceDealing.seconds() < alertSeconds;
            std::this_thread::sleep_for(alert || alarmed_ ? 400us : 10ms);
        }
    }
}

bool Watch::hearOne()
{
    int found = 0;
    MPI_Status status;
    for (int attempt = 0; attempt < 2 && found == 0; ++attempt) { // the first lets messages in
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, words_, &found, &status);
    }
    if (found == 0) {
        return false;
    }
    const int from = status.MPI_SOURCE;
    if (status.MPI_TAG == Failure) {
        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        std::string bytes(size, '\0');
        MPI_Recv(bytes.data(), size, MPI_BYTE, from, Failure, words_, MPI_STATUS_IGNORE);
        if (failure_.isNull()) {
            failure_ = decodeMessage(bytes).header;
        }
        return true;
    }
    std::int64_t number = 0;
    MPI_Recv(&number, 1, MPI_INT64_T, from, status.MPI_TAG, words_, MPI_STATUS_IGNORE);
    if (status.MPI_TAG == Draw) {
        const Batch batch = draw(number);
        MPI_Send(&batch, 2, MPI_INT64_T, from, 0, grants_);
        dealing_ = true;
    } else if (status.MPI_TAG == Call) {
        sinceCall_ = 0;
        say(Answer, 0, number);
    } else if (status.MPI_TAG == End) {
        exitNow(static_cast<int>(number));
    } else if (number == call_) {
        silent_.erase(from);
    }
    return true;
}

void Watch::callRoll(double secondsPassed)
{
    const std::scoped_lock lock(ordersMutex_);
    sinceCall_ += secondsPassed;
    const bool newlyAlarmed = !alarmed_ && orders_.alarmed && orders_.alarmed();
    if (newlyAlarmed || (silent_.empty() && sinceCall_ > secondsBetweenCalls)) {
        alarmed_ = alarmed_ || newlyAlarmed;
        sinceCall_ = 0;
        ++call_;
        for (int to = 1; to < size_; ++to) {
            silent_.insert(to);
            say(Call, to, call_);
        }
    }
    confirmed_ = confirmed_ || (alarmed_ && silent_.empty());
    const double patience = alarmed_ && !confirmed_ ? alarmedSeconds() : patientSeconds;
    if (failure_.isNull() && !silent_.empty() && sinceCall_ > patience) {
        failure_ = Value::Table{
            {"type", "failed"},
            {"message", fmt::format("Rank {} has died or does not answer, so the job ends. Did it "
                                    "run out of memory?",
                                    *silent_.begin())}};
    }
    if (!failure_.isNull() && orders_.onFailure) {
        orders_.onFailure(failure_);
    }
}

void Watch::say(Word word, int to, std::int64_t number)
{
    MPI_Send(&number, 1, MPI_INT64_T, to, word, words_);
}

} // namespace trigon::parallel
