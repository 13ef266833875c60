#include "app/client/engine_link.hpp"

#include "app/strings.hpp"
#include "core/error.hpp"

#include <fmt/format.h>

#include <csignal>

namespace trigon::app {
namespace {

constexpr qsizetype errorTailBytes = 600;
constexpr int closingMilliseconds = 500;

QString describeSignal(int signal)
{
    switch (signal) {
    case SIGKILL:
        return "was killed (SIGKILL), by hand or for lack of memory";
    case SIGTERM:
        return "was told to end (SIGTERM)";
    case SIGSEGV:
        return "crashed (SIGSEGV)";
    case SIGABRT:
        return "crashed (SIGABRT)";
    default:
        return QString("was ended by signal %1").arg(signal);
    }
}

} // namespace

void EngineLink::start(const QStringList& command)
{
    reader_ = {};
    greeted_ = false;
    errorTail_.clear();
    fault_.clear();
    process_ = new QProcess(this);
    connect(process_, &QProcess::started, this, [this] { emit started(process_->processId()); });
    connect(process_, &QProcess::readyReadStandardOutput, this, &EngineLink::readOutput);
    connect(process_, &QProcess::readyReadStandardError, this, [this] {
        errorTail_ = (errorTail_ + process_->readAllStandardError()).right(errorTailBytes);
    });
    connect(process_, &QProcess::finished, this, &EngineLink::reportExit);
    connect(process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            const QString reason = QString("The engine %1 could not be started: %2.")
                                       .arg(process_->program(), process_->errorString());
            release();
            emit stopped({.reason = reason, .ran = false});
        }
    });
    // Without a terminal, ssh cannot wait at a prompt that nobody sees.
    process_->setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession);
    process_->start(command.front(), command.mid(1));
}

void EngineLink::write(const QByteArray& bytes)
{
    if (process_ != nullptr) {
        process_->write(bytes);
    }
}

void EngineLink::abort(const QString& reason)
{
    if (process_ != nullptr) {
        fault_ = reason;
        process_->kill();
    }
}

void EngineLink::close()
{
    if (process_ == nullptr) {
        return;
    }
    QProcess* process = process_;
    release();
    process->closeWriteChannel();
    if (!process->waitForFinished(closingMilliseconds)) {
        process->kill();
        process->waitForFinished();
    }
}

std::vector<Message> EngineLink::take()
{
    const std::scoped_lock lock(mutex_);
    return std::exchange(inbox_, {});
}

void EngineLink::readOutput()
{
    try {
        if (!fault_.isEmpty() || !skipGreeting()) {
            return;
        }
        const QByteArray bytes = process_->readAllStandardOutput();
        reader_.feed({bytes.data(), static_cast<std::size_t>(bytes.size())});
        while (std::optional<Message> message = reader_.next()) {
            post(std::move(*message));
        }
    } catch (const std::exception& error) {
        abort(QString("The engine could not be understood. %1").arg(error.what()));
    }
}

/// Whatever comes before the greeting, such as a login banner, is dropped.
bool EngineLink::skipGreeting()
{
    while (!greeted_ && process_->canReadLine()) {
        const QByteArray line = process_->readLine().trimmed();
        const qsizetype start = line.lastIndexOf(serveGreeting); // a banner may lack its line end
        const int version = start < 0 ? 0 : line.mid(start + std::ssize(serveGreeting)).toInt();
        if (version == 0) {
            continue;
        }
        if (version != protocolVersion) {
            throw Error(fmt::format("It speaks protocol {} and this window {}. Install the same "
                                    "release of both.",
                                    version, protocolVersion));
        }
        greeted_ = true;
        errorTail_.clear();
    }
    return greeted_;
}

void EngineLink::post(Message message)
{
    const Value& type = message.header["type"];
    const auto superseded = [&](const Message& older) {
        const Value& olderType = older.header["type"];
        return older.header["id"] == message.header["id"] &&
               ((olderType == "frame" && (type == "frame" || type == "done")) ||
                (olderType == "status" && type == "status"));
    };
    const std::scoped_lock lock(mutex_);
    if (inbox_.empty()) {
        emit received();
    }
    std::erase_if(inbox_, superseded);
    inbox_.push_back(std::move(message));
}

void EngineLink::reportExit(int code, QProcess::ExitStatus status)
{
    const QString how = status == QProcess::CrashExit ? describeSignal(code)
                                                      : QString("ended with status %1").arg(code);
    QString reason = fault_.isEmpty() ? "The engine " + how + '.' : fault_;
    const QString words = QString::fromUtf8(errorTail_.simplified());
    if (!words.isEmpty()) {
        reason += " It last wrote: " + words;
    }
    release();
    emit stopped({reason, words, code, true, !fault_.isEmpty()});
}

void EngineLink::release()
{
    process_->disconnect(this);
    std::exchange(process_, nullptr)->deleteLater();
}

} // namespace trigon::app
