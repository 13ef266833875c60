#include "gui/ssh_server.hpp"

#include "app/client/engine_client.hpp"
#include "app/strings.hpp"
#include "gui/driver.hpp"

#include <QStandardPaths>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

namespace trigon::test {
namespace {

constexpr const char* engineName = "it's $(touch pwned); \"the\" en\\gine! ~é*";

QString serverProgram()
{
    return QStandardPaths::findExecutable("sshd", {"/usr/sbin", "/usr/bin", "/usr/local/sbin"});
}

int reservePort(int socket)
{
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket, general, size) != 0 || getsockname(socket, general, &size) != 0) {
        throw Error("No port is free on the loopback address.");
    }
    return ntohs(address.sin_port);
}

/// Returns the public key.
std::string makeKey(const std::filesystem::path& file)
{
    QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", file.c_str()});
    QFile key(file.string().append(".pub").c_str());
    return key.open(QIODevice::ReadOnly) ? key.readAll().toStdString() : "";
}

} // namespace

SshServer::SshServer() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    const int port = reservePort(socket_);
    const std::string folder = folder_.path();
    folder_.write("known_hosts", "lab " + makeKey(folder_ / "host_key"));
    folder_.write("authorized_keys", makeKey(folder_ / "user_key"));
    folder_.write("banner", "Authorised use only.\n");
    folder_.write("sshd_config", fmt::format("ListenAddress 127.0.0.1:{1}\n"
                                             "HostKey {0}/host_key\n"
                                             "AuthorizedKeysFile {0}/authorized_keys\n"
                                             "AuthenticationMethods publickey\n"
                                             "Banner {0}/banner\n"
                                             "SetEnv HOME={0}/home OMP_NUM_THREADS=1\n"
                                             "ForceCommand cd; printf 'Welcome.\\\\nNo mail. '; "
                                             "eval \"$SSH_ORIGINAL_COMMAND\"\n"
                                             "DisableForwarding yes\nPermitUserRC no\n"
                                             "PidFile none\nStrictModes no\nUsePAM no\n",
                                             folder, port));
    folder_.write("ssh_config", fmt::format("HostName 127.0.0.1\nPort {1}\nHostKeyAlias lab\n"
                                            "IdentityFile {0}/user_key\n"
                                            "UserKnownHostsFile {0}/known_hosts\n"
                                            "GlobalKnownHostsFile /dev/null\n"
                                            "IdentitiesOnly yes\nIdentityAgent none\n",
                                            folder, port));
    create_directory(home());
    create_symlink(app::toPath(app::EngineClient::localCommand().front()), home() / engineName);
    if (geteuid() == 0) {
        QDir().mkpath("/run/sshd"); // root's sshd wants it, and only its service would make it
    }
    start();
}

SshServer::~SshServer()
{
    stop();
    close(socket_);
}

bool SshServer::installed()
{
    return !serverProgram().isEmpty() && !QStandardPaths::findExecutable("ssh").isEmpty();
}

app::Host SshServer::host() const
{
    return {.name = "lab",
            .address = "127.0.0.1",
            .engine = QString("~/") + engineName,
            .folder = "my $runs",
            .sshOptions = QString("-F '%1'").arg((folder_ / "ssh_config").c_str())};
}

int SshServer::logins() const
{
    return static_cast<int>(log().count("Accepted publickey"));
}

void SshServer::stop()
{
    process_.terminate();
    process_.waitForFinished();
}

void SshServer::start()
{
    const auto starts = [this] { return log().count("Server listening"); };
    const qsizetype before = starts();
    process_.start(serverProgram(), {"-D", "-f", (folder_ / "sshd_config").c_str(), "-E",
                                     (folder_ / "log").c_str()});
    const auto settled = [&] {
        return starts() > before || process_.state() == QProcess::NotRunning;
    };
    if (!eventually(settled) || starts() == before) {
        throw Error("sshd did not start. " + log().toStdString() +
                    process_.readAllStandardError().toStdString());
    }
}

QString SshServer::log() const
{
    QFile file(folder_ / "log");
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace trigon::test
