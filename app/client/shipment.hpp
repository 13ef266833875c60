#pragma once

#include "app/client/hosts.hpp"
#include "core/job.hpp"

#include <map>

namespace trigon::app {

/// A request in the terms of an ssh host.
struct Shipment {
    Value header;
    /// The files of this machine that it needs, each with the name of its copy there.
    std::map<std::filesystem::path, std::filesystem::path> files;
};

/// An input that exists on this machine is copied to the host's folder, under its full name here;
/// any other path is the host's own. `home` is the user's folder there. Throws `InputError` for a
/// path on another host.
Shipment pack(const Value& header, const Host& host, const std::filesystem::path& home,
              const std::vector<const JobKind*>& kinds);

} // namespace trigon::app
