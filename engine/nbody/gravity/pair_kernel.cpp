#include "nbody/gravity/pair_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nbody/gravity/pair_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// Only after those:
#include "nbody/gravity/pair_force_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace trigon::nbody::HWY_NAMESPACE {
namespace {

struct Vectors {
    Floats x;
    Floats y;
    Floats z;

    [[nodiscard]] HWY_INLINE Floats squared() const
    {
        return hn::MulAdd(z, z, hn::MulAdd(y, y, hn::MulAdd(x, x, all(leastSquaredDistance))));
    }
};

template <typename T>
using Column = std::array<T, SourceList::capacity + 2 * SourceList::slack>;

/// Indices of sources.
struct Selection {
    Column<std::int32_t> indices;
    std::size_t size = 0;
};

/// Sums for one *cluster* of targets after another, with a target in each lane. Much of a group's
/// list is out of a cluster's reach, so it is sifted first.
template <bool WithPotential>
class PairSums {
public:
    PairSums(const SourceList& sources, Point centre, const PairLaw& law)
        : size_(sources.size), centre_(centre), law_(law)
    {
        const Tag tag;
        const IntegerTag integers;
        for (std::size_t first = 0; first < size_; first += hn::Lanes(tag)) {
            Vectors ticks;
            Floats mass;
            hn::LoadInterleaved4(tag, reinterpret_cast<const float*>(&sources.bodies[first]),
                                 ticks.x, ticks.y, ticks.z, mass);
            const auto store = [&](Floats along, std::uint32_t from,
                                   Column<float>& column) HWY_ATTR {
                const auto offset = hn::Sub(hn::BitCast(integers, along),
                                            hn::Set(integers, static_cast<std::int32_t>(from)));
                hn::Store(hn::Mul(hn::ConvertTo(tag, offset), all(law.unitsPerTick)), tag,
                          &column[first]);
            };
            store(ticks.x, centre.x, x_);
            store(ticks.y, centre.y, y_);
            store(ticks.z, centre.z, z_);
            hn::Store(mass, tag, &masses_[first]);
        }
        std::fill_n(&x_[size_], SourceList::slack, 1e9F); // out of every cluster's reach
    }

    HWY_INLINE void addTo(std::span<Target> cluster)
    {
        const Tag tag;
        alignas(64) float lanes[4][SourceList::slack];
        for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
            const Point position = cluster[std::min(lane, cluster.size() - 1)].position;
            const Vec3f offset = law_.unitsPerTick * separation<float>(centre_, position);
            lanes[0][lane] = offset.x;
            lanes[1][lane] = offset.y;
            lanes[2][lane] = offset.z;
        }
        const Vectors targets{hn::Load(tag, lanes[0]), hn::Load(tag, lanes[1]),
                              hn::Load(tag, lanes[2])};
        sift(targets);
        Sums sums{{all(0), all(0), all(0)}, all(0)};
        accumulate<false>(distant_, targets, sums);
        accumulate<true>(near_, targets, sums);
        hn::Store(sums.force.x, tag, lanes[0]);
        hn::Store(sums.force.y, tag, lanes[1]);
        hn::Store(sums.force.z, tag, lanes[2]);
        hn::Store(sums.depth, tag, lanes[3]);
        for (std::size_t lane = 0; lane < cluster.size(); ++lane) {
            Pull& pull = cluster[lane].pull;
            pull.force = pull.force + Vec3f{lanes[0][lane], lanes[1][lane], lanes[2][lane]};
            pull.depth += lanes[3][lane];
        }
    }

private:
    struct Sums {
        Vectors force;
        Floats depth;
    };

    /// Chooses the sources by their gap to the box round the targets.
    HWY_INLINE void sift(const Vectors& targets)
    {
        const Tag tag;
        const IntegerTag integers;
        const Vectors low{hn::MinOfLanes(tag, targets.x), hn::MinOfLanes(tag, targets.y),
                          hn::MinOfLanes(tag, targets.z)};
        const Vectors high{hn::MaxOfLanes(tag, targets.x), hn::MaxOfLanes(tag, targets.y),
                           hn::MaxOfLanes(tag, targets.z)};
        const Floats reachSquared = all(law_.reach * law_.reach);
        const Floats radiusSquared = all(law_.softening.radiusSquared);
        std::size_t distant = 0;
        std::size_t near = 0;
        auto indices = hn::Iota(integers, 0);
        for (std::size_t first = 0, size = size_; first < size; first += hn::Lanes(tag)) {
            const auto gap = [&](const Column<float>& column, Floats from, Floats to) HWY_ATTR {
                const Floats along = hn::Load(tag, &column[first]);
                return hn::Sub(along, hn::Clamp(along, from, to));
            };
            const Floats gap2 =
                Vectors{gap(x_, low.x, high.x), gap(y_, low.y, high.y), gap(z_, low.z, high.z)}
                    .squared();
            auto reached = hn::Lt(gap2, reachSquared);
            if (const auto softened = hn::Lt(gap2, radiusSquared); !hn::AllFalse(tag, softened)) {
                near += hn::CompressStore(indices, hn::RebindMask(integers, softened), integers,
                                          &near_.indices[near]);
                reached = hn::AndNot(softened, reached);
            }
            distant += hn::CompressStore(indices, hn::RebindMask(integers, reached), integers,
                                         &distant_.indices[distant]);
            indices = hn::Add(indices, hn::Set(integers, static_cast<int>(hn::Lanes(tag))));
        }
        distant_.size = distant;
        near_.size = near;
    }

    /// `Near` sources may lie within the softening's spline. The work is cut into short loops,
    /// whose rounds the processor can overlap.
    template <bool Near>
    HWY_INLINE void accumulate(const Selection& chosen, const Vectors& targets, Sums& sums) const
    {
        constexpr std::size_t stretch = 32;
        std::array<Floats, stretch> squares;
        std::array<Floats, stretch> distances;
        std::array<Vectors, stretch> offsets;
        for (std::size_t first = 0; first < chosen.size; first += stretch) {
            const std::int32_t* const indices = &chosen.indices[first];
            const std::size_t count = std::min(stretch, chosen.size - first);
            for (std::size_t i = 0; i < count; ++i) {
                const std::int32_t source = indices[i];
                offsets[i] = {hn::Sub(all(x_[source]), targets.x),
                              hn::Sub(all(y_[source]), targets.y),
                              hn::Sub(all(z_[source]), targets.z)};
                squares[i] = Near ? offsets[i].squared() : hn::Min(offsets[i].squared(), all(4));
                distances[i] = squareRoot(squares[i]);
            }
            for (std::size_t i = 0; i < count; ++i) {
                const Floats r = distances[i];
                const Floats r3 = hn::Mul(r, squares[i]);
                const Floats newton = quotient(all(masses_[indices[i]]), r3);
                Floats share = all(1);
                Floats well = all(1);
                Floats xi = r;
                if constexpr (Near) {
                    const Floats u = hn::Mul(r, all(law_.softening.inverseRadius));
                    const auto softened = hn::Lt(u, all(1));
                    xi = hn::Min(r, all(2));
                    share = lessMeshForce(hn::IfThenElse(softened, softenedForce(u), share), xi,
                                          hn::Mul(xi, xi), cube(xi));
                    well = hn::IfThenElse(softened, softenedPotential(u), well);
                } else {
                    share = lessMeshForce(share, r, squares[i], r3);
                }
                const Floats strength = hn::Mul(newton, share);
                sums.force = {hn::MulAdd(strength, offsets[i].x, sums.force.x),
                              hn::MulAdd(strength, offsets[i].y, sums.force.y),
                              hn::MulAdd(strength, offsets[i].z, sums.force.z)};
                if constexpr (WithPotential) {
                    sums.depth = hn::MulAdd(hn::Mul(newton, squares[i]),
                                            lessMeshPotential(well, xi), sums.depth);
                }
            }
        }
    }

    alignas(64) Column<float> x_;
    alignas(64) Column<float> y_;
    alignas(64) Column<float> z_;
    alignas(64) Column<float> masses_;
    Selection distant_;
    Selection near_;
    std::size_t size_;
    Point centre_;
    PairLaw law_;
};

template <bool WithPotential>
HWY_NOINLINE void sumAll(const SourceList& sources, std::span<Target> targets, Point centre,
                         const PairLaw& law)
{
    PairSums<WithPotential> sums(sources, centre, law);
    const std::size_t lanes = hn::Lanes(Tag());
    for (std::size_t first = 0; first < targets.size(); first += lanes) {
        sums.addTo(targets.subspan(first, std::min(lanes, targets.size() - first)));
    }
}

void sumPairs(const SourceList& sources, std::span<Target> targets, Point centre,
              const PairLaw& law)
{
    (law.withPotential ? sumAll<true> : sumAll<false>)(sources, targets, centre, law);
}

} // namespace
} // namespace trigon::nbody::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::nbody {

HWY_EXPORT(sumPairs);

void addPairs(const SourceList& sources, std::span<Target> targets, Point centre,
              const PairLaw& law)
{
    HWY_DYNAMIC_DISPATCH(sumPairs)(sources, targets, centre, law);
}

} // namespace trigon::nbody
#endif
