#include "correlation/estimators/edge_correction.hpp"

#include "correlation/estimators/estimators.hpp"

#include <Eigen/LU>

#include <cmath>

namespace trigon::correlation {
namespace {

/// The square of the Wigner 3j symbol (a b c; 0 0 0).
double squaredWigner(int a, int b, int c)
{
    const int half = (a + b + c) / 2;
    if ((a + b + c) % 2 != 0 || half < std::max({a, b, c})) {
        return 0;
    }
    const auto central = [](int n) {
        return std::tgamma(2 * n + 1) / std::pow(std::tgamma(n + 1), 2);
    };
    return central(half - a) * central(half - b) * central(half - c) /
           ((2 * half + 1) * central(half));
}

} // namespace

Array correctEdges(const Array& nnn, const Array& rrr)
{
    const auto orders = static_cast<int>(nnn.shape().front());
    const std::size_t pairs = nnn.size() / orders;
    std::vector<Eigen::MatrixXd> couplings;
    couplings.reserve(orders);
    for (int m = 0; m < orders; ++m) {
        couplings.emplace_back(
            Eigen::MatrixXd::NullaryExpr(orders, orders, [m](Eigen::Index k, Eigen::Index ell) {
                return (2 * m + 1) * squaredWigner(static_cast<int>(k), static_cast<int>(ell), m);
            }));
    }

    std::vector<double> zeta(nnn.size(), notANumber);
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        Eigen::MatrixXd mixing = Eigen::MatrixXd::Zero(orders, orders);
        Eigen::VectorXd measured(orders);
        for (int m = 0; m < orders; ++m) {
            mixing += rrr.at(m * pairs + pair) * couplings[m];
            measured[m] = nnn.at(m * pairs + pair);
        }
        const Eigen::FullPivLU<Eigen::MatrixXd> factors(mixing);
        if (factors.isInvertible()) {
            const Eigen::VectorXd solved = factors.solve(measured);
            for (int ell = 0; ell < orders; ++ell) {
                zeta[ell * pairs + pair] = solved[ell];
            }
        }
    }
    return {std::move(zeta), nnn.shape(), ""};
}

} // namespace trigon::correlation
