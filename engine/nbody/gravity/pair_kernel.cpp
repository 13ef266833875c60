// The formulas of pair_force.hpp, restated for Highway.
#include "nbody/gravity/pair_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nbody/gravity/pair_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trigon::nbody::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, SourceList::widestVector>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats all(double value)
{
    return hn::Set(Tag(), static_cast<float>(value));
}

/// Coefficients from the constant term upwards.
template <typename... Higher>
HWY_INLINE Floats polynomial(Floats x, double constant, Higher... higher)
{
    if constexpr (sizeof...(higher) == 0) {
        return all(constant);
    } else {
        return hn::MulAdd(polynomial(x, higher...), x, all(constant));
    }
}

HWY_INLINE Floats cube(Floats x)
{
    return hn::Mul(hn::Mul(x, x), x);
}

/// The hardware's estimate and one step of Newton's method.
HWY_INLINE Floats inverseRoot(Floats x)
{
    const Floats guess = hn::ApproximateReciprocalSqrt(x);
    return hn::Mul(hn::Mul(guess, all(0.5)), hn::NegMulAdd(hn::Mul(x, guess), guess, all(3)));
}

HWY_INLINE Floats softenedForce(Floats u)
{
    const Floats inner = hn::MulAdd(hn::Mul(u, u), polynomial(u, -38.4, 32), all(32.0 / 3));
    const Floats outer = polynomial(u, 64.0 / 3, -48, 38.4, -32.0 / 3);
    return hn::IfThenElse(hn::Lt(u, all(0.5)), hn::Mul(cube(u), inner),
                          hn::MulSub(cube(u), outer, all(1.0 / 15)));
}

HWY_INLINE Floats softenedPotential(Floats u)
{
    return hn::IfThenElse(hn::Lt(u, all(0.5)),
                          hn::Mul(u, polynomial(u, 2.8, 0, -16.0 / 3, 0, 9.6, -6.4)),
                          polynomial(u, -1.0 / 15, 3.2, 0, -32.0 / 3, 16, -9.6, 32.0 / 15));
}

HWY_INLINE Floats zeta(Floats xi)
{
    return hn::Max(hn::Sub(xi, all(1)), hn::Zero(Tag()));
}

HWY_INLINE Floats zetaSixth(Floats xi)
{
    return hn::Mul(cube(zeta(xi)), cube(zeta(xi)));
}

HWY_INLINE Floats lessMeshForce(Floats share, Floats xi)
{
    const Floats xi2 = hn::Mul(xi, xi);
    const Floats tail =
        hn::MulAdd(xi2, polynomial(xi, 12.0 / 35, -0.15), polynomial(xi, -1.6, 0.5));
    share = hn::NegMulAdd(zetaSixth(xi), polynomial(xi, 3.0 / 35, 18.0 / 35, 0.2), share);
    return hn::NegMulAdd(hn::Mul(xi2, xi), hn::MulAdd(xi2, tail, all(1.6)), share);
}

HWY_INLINE Floats lessMeshPotential(Floats share, Floats xi)
{
    const Floats xi2 = hn::Mul(xi, xi);
    const Floats tail = polynomial(xi, 0.4, -0.1, -2.0 / 35, 3.0 / 140);
    const Floats well = hn::MulAdd(xi2, hn::MulAdd(xi2, tail, all(-0.8)), all(52.0 / 35));
    return hn::MulAdd(hn::Mul(zetaSixth(xi), zeta(xi)), polynomial(xi, 3.0 / 35, 1.0 / 35),
                      hn::NegMulAdd(xi, well, share));
}

/// Vectors of sources, by the index of their first.
struct Selection {
    std::array<std::uint32_t, SourceList::capacity + 1> firsts;
    std::size_t size = 0;

    [[nodiscard]] std::span<const std::uint32_t> chosen() const { return {firsts.data(), size}; }
};

/// Sums for one target after another, with a source in each lane. Most vectors of a group's list
/// are out of any one target's reach, so they are sifted first. The rest is done in short loops
/// without branches, whose rounds the processor can overlap.
template <bool WithPotential>
class PairSums {
public:
    PairSums(const SourceList& sources, Softening softening)
        : sources_(&sources), softening_(softening)
    {
    }

    HWY_INLINE void addTo(Target& target)
    {
        const Tag tag;
        sift(target.position);
        Sums sums{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
        accumulate<false>(far_, target.position, sums);
        accumulate<true>(near_, target.position, sums);
        target.pull.force =
            target.pull.force + Vec3f{hn::ReduceSum(tag, sums.x), hn::ReduceSum(tag, sums.y),
                                      hn::ReduceSum(tag, sums.z)};
        if constexpr (WithPotential) {
            target.pull.depth += hn::ReduceSum(tag, sums.depth);
        }
    }

private:
    struct Sums {
        Floats x;
        Floats y;
        Floats z;
        Floats depth;
    };

    HWY_INLINE static Floats offset(const SourceList::Column& column, std::size_t first, float from)
    {
        return hn::Sub(hn::Load(Tag(), &column[first]), hn::Set(Tag(), from));
    }

    HWY_INLINE void sift(Vec3f target)
    {
        const Tag tag;
        const SourceList& sources = *sources_;
        const Floats softenedWithin = hn::Set(tag, softening_.radiusSquared);
        std::size_t far = 0;
        std::size_t near = 0;
        for (std::size_t first = 0, size = sources.size; first < size; first += hn::Lanes(tag)) {
            const Floats dx = offset(sources.x, first, target.x);
            const Floats dy = offset(sources.y, first, target.y);
            const Floats dz = offset(sources.z, first, target.z);
            const Floats r2 = hn::MulAdd(
                dz, dz, hn::MulAdd(dy, dy, hn::MulAdd(dx, dx, all(leastSquaredDistance))));
            hn::Store(r2, tag, &distances_[first]);
            const auto softened =
                static_cast<std::size_t>(!hn::AllFalse(tag, hn::Lt(r2, softenedWithin)));
            const auto reached = static_cast<std::size_t>(!hn::AllFalse(tag, hn::Lt(r2, all(4))));
            near_.firsts[near] = first;
            far_.firsts[far] = first;
            near += softened;
            far += reached & ~softened;
        }
        far_.size = far;
        near_.size = near;
    }

    /// `Near` vectors have a source within the softening's spline.
    template <bool Near>
    HWY_INLINE void accumulate(const Selection& selection, Vec3f target, Sums& sums)
    {
        const Tag tag;
        const SourceList& sources = *sources_;
        for (const std::uint32_t first : selection.chosen()) {
            const Floats r2 = hn::Load(tag, &distances_[first]);
            const Floats inverse = inverseRoot(r2);
            hn::Store(hn::Mul(r2, inverse), tag, &distances_[first]);
            hn::Store(inverse, tag, &inverses_[first]);
        }
        for (const std::uint32_t first : selection.chosen()) {
            const Floats r = hn::Load(tag, &distances_[first]);
            const Floats u = hn::Mul(r, hn::Set(tag, softening_.inverseRadius));
            const auto softened = hn::Lt(u, all(1));
            const Floats xi = hn::Min(r, all(2));
            const Floats inverse = hn::Load(tag, &inverses_[first]);
            const Floats newton = hn::Mul(hn::Load(tag, &sources.mass[first]), inverse);
            const Floats whole = Near ? hn::IfThenElse(softened, softenedForce(u), all(1)) : all(1);
            const Floats strength =
                hn::Mul(hn::Mul(newton, hn::Mul(inverse, inverse)), lessMeshForce(whole, xi));
            sums.x = hn::MulAdd(strength, offset(sources.x, first, target.x), sums.x);
            sums.y = hn::MulAdd(strength, offset(sources.y, first, target.y), sums.y);
            sums.z = hn::MulAdd(strength, offset(sources.z, first, target.z), sums.z);
            if constexpr (WithPotential) {
                const Floats well =
                    Near ? hn::IfThenElse(softened, softenedPotential(u), all(1)) : all(1);
                sums.depth = hn::MulAdd(newton, lessMeshPotential(well, xi), sums.depth);
            }
        }
    }

    alignas(64) SourceList::Column distances_; ///< squared, until a vector is chosen
    alignas(64) SourceList::Column inverses_;
    Selection far_;
    Selection near_;
    const SourceList* sources_;
    Softening softening_;
};

template <bool WithPotential>
HWY_INLINE void sumAll(const SourceList& sources, std::span<Target> targets, Softening softening)
{
    PairSums<WithPotential> sums(sources, softening);
    for (Target& target : targets) {
        sums.addTo(target);
    }
}

void sumPairs(const SourceList& sources, std::span<Target> targets, Softening softening,
              bool withPotential)
{
    if (withPotential) {
        sumAll<true>(sources, targets, softening);
    } else {
        sumAll<false>(sources, targets, softening);
    }
}

} // namespace
} // namespace trigon::nbody::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::nbody {

HWY_EXPORT(sumPairs);

void addPairs(SourceList& sources, std::span<Target> targets, Softening softening,
              bool withPotential)
{
    for (auto* column : {&sources.x, &sources.y, &sources.z, &sources.mass}) {
        std::fill_n(column->begin() + sources.size, SourceList::widestVector, 0.0F);
    }
    HWY_DYNAMIC_DISPATCH(sumPairs)(sources, targets, softening, withPotential);
    sources.size = 0;
}

} // namespace trigon::nbody
#endif
