#include "app/client/host_connection.hpp"

#include "app/client/engine_link.hpp"
#include "app/client/shipment.hpp"
#include "app/client/upload.hpp"
#include "app/strings.hpp"
#include "core/error.hpp"

namespace trigon::app {
namespace {

constexpr int sshFailed = 255;
constexpr int mostDoublings = 6;
constexpr int steadyMilliseconds = 10'000;

struct Diagnosis {
    QString reason;
    bool lasting = true; ///< trying again will not help
};

Diagnosis diagnose(const Host& host, const EngineExit& exit, bool hadGreeted)
{
    const QString said = exit.words.endsWith('.') ? exit.words.chopped(1) : exit.words;
    const QString words = said.isEmpty() ? QString() : " (" + said + ')';
    if (!exit.ran) {
        return {"Hosts are reached through the program ssh, which could not be started. Install "
                "OpenSSH's client."};
    }
    if (exit.aborted) {
        return {host.name + ": " + exit.reason};
    }
    if (hadGreeted) {
        return {QString("The connection to %1 was lost%2.").arg(host.name, words), false};
    }
    if (exit.status != sshFailed) {
        return {QString("The login to %1 worked, but the engine \"%2\" did not start there%3. "
                        "Install it, and give its path under On > Hosts.")
                    .arg(host.name, host.engine, words)};
    }
    if (exit.words.contains("Permission denied") || exit.words.contains("authentication")) {
        return {QString("%1 refused the login%2. The window cannot answer prompts, so \"ssh %3\" "
                        "must work without one: by a key, an agent or a shared connection.")
                    .arg(host.name, words, host.address)};
    }
    if (exit.words.contains("Host key")) {
        return {QString("ssh does not trust %1%2. Log in once from a terminal, and check its key.")
                    .arg(host.name, words)};
    }
    return {QString("%1 cannot be reached%2.").arg(host.name, words), false};
}

} // namespace

HostConnection::HostConnection(Host host, std::vector<const JobKind*> kinds,
                               std::chrono::milliseconds patience)
    : Connection(host.sshCommand()), host_(std::move(host)), kinds_(std::move(kinds))
{
    loginTimer_.setSingleShot(true);
    loginTimer_.setInterval(patience);
    retryTimer_.setSingleShot(true);
    connect(&retryTimer_, &QTimer::timeout, this, &Connection::open);
    connect(&loginTimer_, &QTimer::timeout, this, [this] {
        abort("The engine did not answer in time. Does a login script wait for input?");
    });
    connect(this, &Connection::opening, this, [this] {
        refused_ = false;
        retryTimer_.stop();
        loginTimer_.start();
    });
    connect(this, &Connection::ready, this, [this] {
        loginTimer_.stop();
        trouble_.clear();
    });
}

void HostConnection::setHost(const Host& host)
{
    if (std::exchange(host_, host).sshCommand() != host.sshCommand()) {
        refused_ = false;
        setCommand(host.sshCommand());
    }
}

void HostConnection::await(Request& request)
{
    // Estimates and previews come by themselves, with every edit.
    if (refused_ && request.header()["channel"].isText()) {
        request.failLater({trouble_});
        return;
    }
    request.announceLater("Connecting to " + host_.name);
    open();
}

void HostConnection::submit(Request& request)
{
    try {
        Shipment shipment = pack(request.header(), host_, info()->home, kinds_);
        for (const auto& [file, copy] : shipment.files) {
            Upload*& upload = uploads_[copy];
            if (upload == nullptr || !upload->valid()) {
                if (upload != nullptr) {
                    upload->abandon();
                }
                upload = new Upload(*this, file, copy);
            }
            if (!upload->complete()) {
                sendFirst(file, *upload, request);
                return;
            }
        }
        // A login node may lack the GPUs that the launcher finds.
        if (!request.detached() && info()->gpu.isEmpty() && shipment.header["device"] == "cuda") {
            shipment.header.set("device", "cpu");
        }
        transmit(request, shipment.header);
    } catch (const InputError& error) {
        request.failLater({error.what(), true});
    }
}

void HostConnection::sendFirst(const std::filesystem::path& file, Upload& upload, Request& request)
{
    const QString phase =
        QString("Sending %1 to %2").arg(qString(file.filename().string()), host_.name);
    connect(&upload, &Upload::progressed, &request,
            [&request, phase](double share) { request.announceLater(phase, share); });
    connect(&upload, &Upload::failed, &request,
            [&request](const QString& reason) { request.failLater({reason}); });
    connect(&upload, &Upload::arrived, &request, [this, &upload, &request] {
        upload.disconnect(&request);
        submit(request);
    });
    upload.resume();
}

void HostConnection::recover(const EngineExit& exit, bool hadGreeted)
{
    const auto [reason, lasting] = diagnose(host_, exit, hadGreeted);
    loginTimer_.stop();
    refused_ = lasting;
    failures_ = hadGreeted && age() > steadyMilliseconds ? 0 : failures_ + 1;
    const bool news = std::exchange(trouble_, reason) != reason;
    bool following = false;
    forEachRequest([&](Request& request) {
        if (!request.following()) {
            request.fail({reason});
        } else if (request.cancelling() && !hadGreeted) {
            request.fail({reason + " The run may still be going; Job > Attach to Run finds it."});
        } else {
            following = true;
            request.announceLater(QString(lasting ? "Not connected. Choose %1 under On to try again"
                                                  : "Reconnecting to %1")
                                      .arg(host_.name));
        }
    });
    for (const auto& [copy, upload] : std::exchange(uploads_, {})) {
        upload->abandon();
    }
    if (following && !lasting) {
        retryTimer_.start(500 << std::min(failures_, mostDoublings));
    }
    if (news || lasting || !following) {
        emit died(reason);
    }
}

} // namespace trigon::app
