#pragma once

#include "app/client/hosts.hpp"
#include "support/scratch.hpp"

#include <QProcess>

namespace trigon::test {

/// A real `sshd` on the loopback address, with keys, settings and a home folder of its own. Each
/// login prints a banner that lacks its line end. The user's own ssh files are not read.
class SshServer {
public:
    /// Throws `Error` if it does not start.
    SshServer();
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;
    ~SshServer();

    static bool installed();

    /// Called "lab". Its engine's name has every letter that a shell could misread.
    [[nodiscard]] app::Host host() const;
    [[nodiscard]] std::filesystem::path home() const { return folder_ / "home"; }
    [[nodiscard]] int logins() const;

    /// Logins that exist go on.
    void stop();
    void start();

private:
    [[nodiscard]] QString log() const;

    Scratch folder_;
    int socket_; ///< holds the port, so that nobody else answers there while the server is stopped
    QProcess process_;
};

} // namespace trigon::test
