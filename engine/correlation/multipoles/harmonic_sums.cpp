#include "correlation/multipoles/harmonic_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/multipoles/harmonic_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace trigon::correlation::multipoles::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void sumShell(const Rule& rule, const Recurrence& recurrence, const Shell& shell, double* moments)
{
    constexpr std::size_t mostLanes = 8;
    const hn::CappedTag<double, mostLanes> d;
    using Vector = hn::Vec<decltype(d)>;
    const std::size_t lanes = hn::Lanes(d);
    alignas(64) std::array<double, (mostOrders * mostOrders + 1) * mostLanes> sums;
    std::fill_n(sums.begin(), rule.number() * lanes, 0);
    const auto add = [&](int moment, Vector a, Vector b) HWY_ATTR {
        hn::Store(hn::MulAdd(a, b, hn::Load(d, &sums[moment * lanes])), d, &sums[moment * lanes]);
    };

    const std::size_t size = shell.weights.size();
    for (std::size_t i = 0; i < size; i += lanes) {
        const Vector one = hn::Set(d, 1);
        Vector x = hn::LoadNOr(one, d, &shell.x[i], size - i);
        Vector y = hn::LoadN(d, &shell.y[i], size - i);
        Vector z = hn::LoadN(d, &shell.z[i], size - i);
        const Vector shrink =
            hn::Div(one, hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z)))));
        x = hn::Mul(x, shrink);
        y = hn::Mul(y, shrink);
        z = hn::Mul(z, shrink);

        Vector real = hn::LoadN(d, &shell.weights[i], size - i);
        Vector imaginary = hn::Zero(d);
        add(rule.squaredWeights(), real, real);
        for (int m = 0; m < rule.orders; ++m) {
            Vector before = hn::Zero(d);
            Vector q = hn::Set(d, recurrence.start[m]);
            for (int ell = m; ell < rule.orders; ++ell) {
                add(Rule::momentOf(ell, m), q, real);
                if (m > 0) {
                    add(Rule::momentOf(ell, m) + 1, q, imaginary);
                }
                const Vector next =
                    hn::MulSub(hn::Mul(hn::Set(d, recurrence.rise[ell + 1][m]), z), q,
                               hn::Mul(hn::Set(d, recurrence.fall[ell + 1][m]), before));
                before = q;
                q = next;
            }
            const Vector turned = hn::MulSub(real, x, hn::Mul(imaginary, y));
            imaginary = hn::MulAdd(real, y, hn::Mul(imaginary, x));
            real = turned;
        }
    }
    for (int moment = 0; moment < rule.number(); ++moment) {
        moments[moment] = size > 0 ? hn::ReduceSum(d, hn::Load(d, &sums[moment * lanes])) : 0;
    }
    moments[rule.number()] = static_cast<double>(size);
}

} // namespace
} // namespace trigon::correlation::multipoles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::correlation::multipoles {

Recurrence::Recurrence()
{
    for (int m = 0; m < mostOrders; ++m) {
        start[m] = m < 2 ? 1 : start[m - 1] * std::sqrt((2 * m - 1.0) / (2 * m));
        for (int ell = m + 1; ell <= mostOrders; ++ell) {
            const double norm = std::sqrt(ell * ell - m * m);
            rise[ell][m] = (2 * ell - 1) / norm;
            fall[ell][m] = std::sqrt((ell - 1) * (ell - 1) - m * m) / norm;
        }
    }
}

HWY_EXPORT(sumShell);

void sumHarmonics(const Rule& rule, const Shell& shell, double* moments)
{
    static const Recurrence recurrence;
    HWY_DYNAMIC_DISPATCH(sumShell)(rule, recurrence, shell, moments);
}

} // namespace trigon::correlation::multipoles
#endif
