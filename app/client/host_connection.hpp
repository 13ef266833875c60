#pragma once

#include "app/client/connection.hpp"
#include "app/client/hosts.hpp"
#include "core/job.hpp"

#include <QTimer>

namespace trigon::app {

class Upload;

/// A worker on an ssh host. A job's local inputs are sent ahead of it. Runs stay open while the
/// host is out of reach, and it is tried again at growing intervals; a host that has turned the
/// user away is tried again only when the user asks, lest it ban them.
class HostConnection : public Connection {
public:
    /// The kinds tell which keys of a job are files. `patience` is for the whole login.
    HostConnection(Host host, std::vector<const JobKind*> kinds,
                   std::chrono::milliseconds patience = std::chrono::seconds(60));

    [[nodiscard]] const Host& host() const { return host_; }
    /// Takes changed settings. If they concern the login, the worker is replaced.
    void setHost(const Host& host);

protected:
    void await(Request& request) override;
    void submit(Request& request) override;
    void recover(const EngineExit& exit, bool hadGreeted) override;

private:
    void sendFirst(const std::filesystem::path& file, Upload& upload, Request& request);

    Host host_;
    std::vector<const JobKind*> kinds_;
    std::map<std::filesystem::path, Upload*> uploads_; ///< by the name of the copy
    QTimer loginTimer_;
    QTimer retryTimer_;
    int failures_ = 0;     ///< in a row
    QString trouble_;      ///< the last reason, until a worker greets
    bool refused_ = false; ///< whether that will not pass by itself
};

} // namespace trigon::app
