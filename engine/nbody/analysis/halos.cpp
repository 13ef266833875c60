#include "nbody/analysis/halos.hpp"

#include "nbody/analysis/halo_pieces.hpp"
#include "parallel/shuffle.hpp"

#include <algorithm>
#include <limits>

namespace trigon::nbody {
namespace {

constexpr std::int32_t noHalo = -1;

/// A piece on its way to the rank that lists its halo.
struct Envelope {
    HaloPiece piece;
    std::int64_t wholeCount = 0;
    int fromRank = 0;
    std::uint32_t index = 0; ///< among that rank's pieces
};

/// The answer to it.
struct Receipt {
    int toRank = 0;
    std::uint32_t index = 0;
    std::int32_t halo = noHalo;
};

/// Calls `visit` with each run of envelopes from one group.
template <typename Visit>
void forGroups(std::vector<Envelope>& envelopes, Visit visit)
{
    for (auto first = envelopes.begin(); first != envelopes.end();) {
        const auto last = std::find_if(first, envelopes.end(), [&](const Envelope& envelope) {
            return envelope.piece.anchorRow != first->piece.anchorRow;
        });
        visit(std::span(first, last));
        first = last;
    }
}

/// This rank's part of the groups that are large enough, by descending count and then smallest ID.
std::vector<Envelope> rankGroups(const std::vector<HaloPiece>& pieces, std::int64_t minMembers,
                                 const Team& team)
{
    std::vector<Envelope> envelopes;
    envelopes.reserve(pieces.size());
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
        envelopes.push_back({pieces[index], 0, team.ranks().rank(), index});
    }
    const auto keyOf = [](const Envelope& envelope) {
        return parallel::SortKey{~static_cast<std::uint64_t>(envelope.wholeCount),
                                 envelope.piece.anchorRow};
    };
    envelopes = parallel::sortAcross(team.grid(), std::move(envelopes), keyOf);
    forGroups(envelopes, [](std::span<Envelope> group) {
        std::int64_t count = 0;
        for (const Envelope& envelope : group) {
            count += envelope.piece.sums.count;
        }
        for (Envelope& envelope : group) {
            envelope.wholeCount = count;
        }
    });
    std::erase_if(envelopes, [&](const Envelope& one) { return one.wholeCount < minMembers; });
    return parallel::sortAcross(team.grid(), std::move(envelopes), keyOf);
}

/// Joins the pieces, and numbers the halos of all ranks in the receipts.
std::vector<HaloPiece> joinPieces(std::vector<Envelope> envelopes, std::vector<Receipt>& receipts,
                                  const Team& team)
{
    std::vector<HaloPiece> halos;
    forGroups(envelopes, [&](std::span<Envelope> group) {
        HaloPiece whole{group.front().piece.anchorRow, group.front().piece.anchor};
        for (const Envelope& envelope : group) {
            whole.sums.add(envelope.piece.sums);
            receipts.push_back(
                {envelope.fromRank, envelope.index, static_cast<std::int32_t>(halos.size())});
        }
        halos.push_back(whole);
    });
    if (team.ranks().total(halos.size()) > std::numeric_limits<std::int32_t>::max()) {
        throw InputError("halos.min_members", "leaves over 2³¹ halos. Raise it.");
    }
    const auto first = static_cast<std::int32_t>(team.ranks().totalBefore(halos.size()));
    for (Receipt& receipt : receipts) {
        receipt.halo += first;
    }
    return halos;
}

/// For this rank's block of rows.
std::vector<std::int32_t> membership(const HaloPieces& found, std::vector<Receipt> receipts,
                                     const Box& box, const Team& team)
{
    std::vector<std::int32_t> haloOfPiece(found.pieces.size(), noHalo);
    for (const Receipt& receipt : parallel::shuffle(
             team.grid(), std::move(receipts), [](const Receipt& one) { return one.toRank; })) {
        haloOfPiece[receipt.index] = receipt.halo;
    }
    std::vector<parallel::InRow<std::int32_t>> entries;
    entries.reserve(found.members.size());
    for (std::size_t piece = 0; piece < found.pieces.size(); ++piece) {
        for (std::int64_t i = 0; i < found.pieces[piece].sums.count; ++i) {
            entries.push_back({found.members[entries.size()], haloOfPiece[piece]});
        }
    }
    return parallel::placeRows(team.grid(), box.particles, std::move(entries), noHalo);
}

Frame catalog(const std::vector<HaloPiece>& halos, const Box& box)
{
    Frame frame;
    const auto column = [&](const std::string& name, const char* units, auto valueOf) {
        std::vector<decltype(valueOf(HaloPiece()))> values(halos.size());
        std::ranges::transform(halos, values.begin(), valueOf);
        frame.put(name, Array(std::move(values), units));
    };
    const auto perMass = [](const HaloPiece& halo) {
        return halo.sums.mass > 0 ? 1 / halo.sums.mass : 0;
    };
    for (int axis = 0; axis < 3; ++axis) {
        const std::string name(1, "xyz"[axis]);
        column(name, "Mpc/h", [&](const HaloPiece& halo) {
            return moved(halo.anchor, perMass(halo) * halo.sums.moment)[axis] * box.tick();
        });
        column('v' + name, "km/s",
               [&](const HaloPiece& halo) { return perMass(halo) * halo.sums.momentum[axis]; });
    }
    column("mass", "Msun/h", [&](const HaloPiece& halo) { return halo.sums.mass * box.meanMass; });
    column("count", "", [](const HaloPiece& halo) { return halo.sums.count; });
    return frame;
}

Frame abundances(const HaloKeys& keys, const std::vector<HaloPiece>& halos, const Box& box,
                 const Team& team)
{
    std::vector<std::int64_t> numbers;
    std::vector<double> fractions;
    for (const std::int64_t threshold : keys.thresholds) {
        std::int64_t number = 0;
        double mass = 0;
        for (const HaloPiece& halo : halos) {
            if (halo.sums.count >= threshold) {
                ++number;
                mass += halo.sums.mass;
            }
        }
        numbers.push_back(team.ranks().total(number));
        fractions.push_back(team.ranks().total(mass) / static_cast<double>(box.particles));
    }
    Frame frame;
    frame.put("thresholds", Array(keys.thresholds));
    frame.put("number_above", Array(numbers));
    frame.put("fraction_above", Array(fractions));
    return frame;
}

} // namespace

parallel::SplitFrame findHalos(const HaloKeys& keys, const Particles& particles, const Box& box,
                               double scaleFactor, Team& team)
{
    const double length = keys.linkingLength * box.spacing() / box.tick();
    const HaloPieces found = findPieces(particles, box, scaleFactor, length, keys.minMembers, team);
    std::vector<Receipt> receipts;
    const std::vector<HaloPiece> halos =
        joinPieces(rankGroups(found.pieces, keys.minMembers, team), receipts, team);

    parallel::SplitFrame frame{abundances(keys, halos, box, team), catalog(halos, box)};
    frame.rows.put("member_of", Array(membership(found, std::move(receipts), box, team)));
    frame.whole.attributes.set("box", box.side);
    return frame;
}

} // namespace trigon::nbody
