#pragma once

#include "core/error.hpp"
#include "core/frame.hpp"

#include <string_view>

namespace trigon {

/// Whoever listens to a solver or a reader; this base ignores everything. Only `cancelled` may be
/// called from several threads at once.
class Sink {
public:
    Sink() = default;
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;
    virtual ~Sink() = default;

    /// Starts a step such as "Reading galaxies.fits". Its progress starts again from 0.
    virtual void phase(std::string_view /*name*/) {}
    /// The finished share of the phase, 0 to 1.
    virtual void progress(double /*share*/) {}
    virtual void log(std::string_view /*line*/) {}
    virtual void warning(std::string_view /*text*/) {}

    [[nodiscard]] virtual bool wantsFrames() const { return false; }
    /// The work so far. It may be dropped in favour of a newer one.
    virtual void frame(const Frame& /*frame*/) {}

    [[nodiscard]] virtual bool cancelled() const { return false; }
    /// Call this at least every 0.2 s.
    void throwIfCancelled() const
    {
        if (cancelled()) {
            throw Cancelled();
        }
    }
};

} // namespace trigon
