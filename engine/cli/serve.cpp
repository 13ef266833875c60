#include "cli/answers.hpp"
#include "cli/commands.hpp"
#include "cli/detached_run.hpp"
#include "cli/file_access.hpp"
#include "cli/launch.hpp"
#include "cli/timeline.hpp"
#include "core/memory.hpp"
#include "core/parallel_for.hpp"
#include "device/gpu.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <omp.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>

namespace trigon::cli {
namespace {

/// A thread that does its tasks in turn, for as long as the process lives.
class Lane {
public:
    Lane()
    {
        std::thread([this, threads = threadCount()] {
            omp_set_num_threads(threads);
            for (;;) {
                next()();
            }
        }).detach();
    }

    void add(std::function<void()> task)
    {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(std::move(task));
        added_.notify_one();
    }

private:
    std::function<void()> next()
    {
        std::unique_lock lock(mutex_);
        added_.wait(lock, [this] { return !tasks_.empty(); });
        std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        return task;
    }

    std::mutex mutex_;
    std::condition_variable added_;
    std::deque<std::function<void()>> tasks_;
};

/// Solvers run one at a time; files are read beside them; each detached run has a thread.
class Worker {
public:
    /// Takes standard output for itself, so that a stray print cannot damage a message.
    Worker() : output_(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w"))
    {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        fmt::println(output_, "{}{}", serveGreeting, protocolVersion);
        send({Value::Table{{"type", "hello"},
                           {"version", TRIGON_VERSION},
                           {"threads", threadCount()},
                           {"home", std::getenv("HOME") != nullptr ? std::getenv("HOME") : "."},
                           {"gpu", hasGpu() ? Value(gpu().name) : Value()}},
              {}});
    }

    void receive(const Message& message)
    {
        const Value& header = message.header;
        std::erase_if(open_, [](const auto& request) { return request.expired(); });
        if (header["op"] == "cancel") {
            cancelWhere("id", header["target"]);
            return;
        }
        cancelWhere("channel", header["channel"]);
        const auto request =
            std::make_shared<Request>(header, [this](const Message& reply) { send(reply); });
        open_.push_back(request);

        const std::string op = header["op"].textOr("");
        const auto task = [this, request, op, frame = message.frame] {
            request->conclude([&] { return answer(op, *request, frame); });
        };
        if (op == "run" || op == "attach") {
            std::thread(task).detach();
        } else {
            (header["job"].isNull() ? files_ : solving_).add(task);
        }
    }

private:
    Message answer(const std::string& op, Request& request, const Frame& frame)
    {
        if (op == "attach") {
            return followRun(request, std::nullopt);
        }
        request.throwIfCancelled();
        if (op == "run") {
            return followRun(request, startDetachedRun(request));
        }
        if (op == "preview") {
            return answerPreview(request, cache_);
        }
        if (op == "estimate") {
            return answerEstimate(request, cache_);
        }
        if (op == "ask") {
            return answerQuestion(request, cache_);
        }
        if (op == "inspect") {
            return answerInspect(request);
        }
        if (op == "timeline") {
            const Value& time = request["time"];
            return readTimeline(request["result"].text(),
                                time.isNull() ? std::nullopt : std::optional(time.number()));
        }
        if (op == "read") {
            return answerRead(request);
        }
        if (op == "identify") {
            return answerIdentify(request);
        }
        if (op == "list") {
            return answerList(request);
        }
        if (op == "get") {
            return answerGet(request);
        }
        if (op == "put") {
            return answerPut(request, frame);
        }
        throw Error(fmt::format("The engine does not know the request \"{}\".", op));
    }

    void cancelWhere(std::string_view key, const Value& value)
    {
        for (const auto& open : open_) {
            if (const auto request = open.lock();
                request && !value.isNull() && (*request)[key] == value) {
                request->cancel();
            }
        }
    }

    void send(const Message& message)
    {
        const std::string head = encodeHead(message);
        const std::scoped_lock lock(sending_);
        std::fwrite(head.data(), 1, head.size(), output_);
        for (const auto& [name, array] : message.frame.arrays) {
            if (array.size() > 0) {
                std::fwrite(array.bytes().data(), 1, array.bytes().size(), output_);
            }
        }
        std::fflush(output_);
    }

    std::FILE* output_;
    std::mutex sending_;
    Cache cache_{memoryLimit() / 4};
    std::vector<std::weak_ptr<Request>> open_;
    Lane solving_;
    Lane files_;
};

/// Fresh pages for each frame's arrays, and a narrow pipe, would cost more than a GPU takes to
/// compute it. The system may decline either request.
void prepareForLargeFrames()
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
#endif
}

} // namespace

void serve()
{
    prepareForLargeFrames();
    // Nothing that the worker holds is worth saving, and detached runs go on without it. So it
    // ends without waiting for its threads, and without destroying what they use.
    Worker worker;
    try {
        MessageReader reader;
        std::vector<char> block(std::size_t{1} << 16U);
        for (ssize_t size = 0; (size = read(STDIN_FILENO, block.data(), block.size())) > 0;) {
            reader.feed({block.data(), static_cast<std::size_t>(size)});
            while (const auto message = reader.next()) {
                worker.receive(*message);
            }
        }
    } catch (const std::exception& error) {
        fmt::println(stderr, "{}", error.what());
        std::_Exit(EXIT_FAILURE);
    }
    std::_Exit(EXIT_SUCCESS);
}

} // namespace trigon::cli
