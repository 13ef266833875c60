#pragma once

#include "scattering/illumination.hpp"

#include <map>
#include <string>
#include <vector>

namespace trigon::scattering {

/// Which pieces of a frame are worth a table. Times are rough, and for one thread.
class Tabulation {
public:
    /// Chooses by cost; with `Evaluation::Direct` it chooses none.
    Tabulation(Illumination& illumination, Evaluation evaluation, const Sink& sink);

    [[nodiscard]] bool empty() const { return chosen_.empty(); }
    [[nodiscard]] double setUpSeconds() const { return setUpSeconds_; }
    [[nodiscard]] double bytes() const { return bytes_; }
    [[nodiscard]] double secondsPerRay(bool useTables) const
    {
        return useTables ? tabulatedSeconds_ : directSeconds_;
    }

    /// Sums the nodes that the worker does not have yet, and gives the chosen pieces their tables.
    void build(Workshop& workshop);

private:
    struct Choice {
        Piece* piece = nullptr;
        BandPlan plan;
        std::string key; ///< all that its nodes depend on
    };

    bool choose(Piece& piece, double summedSecondsPerRay, const Sink& sink);

    Illumination* illumination_;
    std::vector<Choice> chosen_;
    std::map<std::string, NodeSum> sums_; ///< by their keys
    double setUpSeconds_ = 0;
    double bytes_ = 0;
    double directSeconds_ = 0;
    double tabulatedSeconds_ = 0;
};

} // namespace trigon::scattering
