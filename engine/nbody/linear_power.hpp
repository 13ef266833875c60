#pragma once

#include "nbody/eisenstein_hu.hpp"
#include "nbody/keys.hpp"

#include <optional>
#include <string>
#include <vector>

namespace trigon::nbody {

/// The linear matter power spectrum at redshift 0, with k in h/Mpc and P in (Mpc/h)³.
class LinearPower {
public:
    /// Reads `initial.table`, if there is one.
    LinearPower(const Cosmology& cosmology, const InitialKeys& initial);

    /// NaN outside a table.
    double operator()(double k) const;
    /// sqrt(P / k^n_s), scaled to 1 on the largest scale.
    [[nodiscard]] double transfer(double k) const;
    [[nodiscard]] double sigma8() const { return sigma8_; }

    /// Refuses a table that would have to be extrapolated.
    void requireSpan(double lowestK, double highestK) const;

private:
    void readTable(const std::filesystem::path& file, TableFormat format);
    [[nodiscard]] double shape(double k) const;
    [[nodiscard]] double shapeSigma8() const;

    double spectralIndex_;
    std::optional<EisensteinHu> fit_;
    std::string tableName_;
    std::vector<double> logK_; ///< rising: the table's rows, or the range of the fit's integral
    std::vector<double> logShape_;
    double amplitude_ = 1;
    double sigma8_ = 0;
};

} // namespace trigon::nbody
