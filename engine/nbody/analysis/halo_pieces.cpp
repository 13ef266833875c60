#include "nbody/analysis/halo_pieces.hpp"

#include "nbody/analysis/friends.hpp"
#include "parallel/exchange.hpp"

#include <algorithm>
#include <limits>

namespace trigon::nbody {
namespace {

constexpr std::uint32_t noPiece = std::numeric_limits<std::uint32_t>::max();

/// The lowest row that a particle is known to be linked with, and its offset from that particle.
struct Lead {
    Row row = std::numeric_limits<Row>::max();
    Vec3d offset;
};

/// Lists this rank's particles, and then its guests.
class PieceFinder {
public:
    PieceFinder(const Particles& particles, double linkingLength, Team& team)
        : team_(&team), length_(linkingLength), own_(particles.size()),
          bodies_(particles.bodies.download()), rows_(particles.rows.download()),
          momenta_(particles.momenta.download())
    {
        const auto reach = static_cast<std::uint64_t>(std::min(std::ceil(length_), ticksPerBox));
        peers_ = team.domains().neighboursOf(team.ranks().rank(), reach);
        for (const int peer : peers_) {
            const parallel::Domain near = team.domains().domainOf(peer).grown(reach);
            std::vector<std::uint32_t>& sent = sent_.emplace_back();
            for (std::uint32_t i = 0; i < own_; ++i) {
                if (near.holds(bodies_[i].position)) {
                    sent.push_back(i);
                }
            }
        }
        std::ranges::copy(ofGuests([&](std::uint32_t i) { return bodies_[i]; }),
                          std::back_inserter(bodies_));
        std::ranges::copy(ofGuests([&](std::uint32_t i) { return rows_[i]; }),
                          std::back_inserter(rows_));
    }

    [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }

    /// Keeps the groups that are large enough, or that go on beyond the walls.
    void formPieces(std::vector<std::uint32_t> labels, std::int64_t minMembers)
    {
        std::vector<std::uint32_t> sizes(labels.size());
        std::vector<bool> hasGuest(labels.size());
        for (std::size_t i = 0; i < labels.size(); ++i) {
            ++sizes[labels[i]];
            if (i >= own_) {
                hasGuest[labels[i]] = true;
            }
        }
        std::vector<std::uint32_t> pieceOfLabel(labels.size(), noPiece);
        for (std::size_t label = 0; label < labels.size(); ++label) {
            if (sizes[label] >= minMembers || hasGuest[label]) {
                pieceOfLabel[label] = starts_.size() - 1;
                starts_.push_back(starts_.back() + sizes[label]);
            }
        }
        members_.resize(starts_.back());
        std::vector<std::uint32_t> next = starts_;
        pieceOf_ = std::move(labels);
        for (std::uint32_t i = 0; i < pieceOf_.size(); ++i) {
            pieceOf_[i] = pieceOfLabel[pieceOf_[i]];
            if (pieceOf_[i] != noPiece) {
                members_[next[pieceOf_[i]]++] = i;
            }
        }
    }

    /// With each piece's own lowest row as its anchor.
    void weighPieces(double scaleFactor)
    {
        pieces_.resize(starts_.size() - 1);
        firstOffsets_.resize(pieces_.size());
        offsets_.resize(peers_.empty() ? 0 : bodies_.size());
        team_->executor().forRanges(pieces_.size(), 16, [&](std::size_t first, std::size_t last) {
            for (std::size_t piece = first; piece < last; ++piece) {
                pieces_[piece] = weigh(membersOf(piece), scaleFactor);
            }
        });
    }

    /// Returns whether a piece has found a lower anchor.
    bool hearFromPeers()
    {
        const std::vector<Lead> leads = ofGuests([&](std::uint32_t i) {
            const std::uint32_t piece = pieceOf_[i];
            return piece == noPiece
                       ? Lead()
                       : Lead{pieces_[piece].anchorRow, firstOffsets_[piece] + offsets_[i]};
        });
        bool changed = false;
        for (std::size_t guest = 0; guest < leads.size(); ++guest) {
            const std::uint32_t piece = pieceOf_[own_ + guest];
            if (leads[guest].row < pieces_[piece].anchorRow) {
                pieces_[piece].anchorRow = leads[guest].row;
                firstOffsets_[piece] = leads[guest].offset - offsets_[own_ + guest];
                changed = true;
            }
        }
        return changed;
    }

    HaloPieces finish()
    {
        HaloPieces found;
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            HaloPiece piece = pieces_[index];
            piece.anchor = moved(piece.anchor, -1.0 * firstOffsets_[index]);
            piece.sums.moment = piece.sums.moment + piece.sums.mass * firstOffsets_[index];
            if (piece.sums.count > 0) {
                found.pieces.push_back(piece);
            }
            for (const std::uint32_t member : membersOf(index)) {
                if (member < own_) {
                    found.members.push_back(rows_[member]);
                }
            }
        }
        return found;
    }

private:
    /// What its owner's `valueOf` says of each guest.
    template <typename ValueOf, typename T = std::invoke_result_t<ValueOf, std::uint32_t>>
    std::vector<T> ofGuests(ValueOf valueOf) const
    {
        parallel::Bundles<T> values;
        for (const std::vector<std::uint32_t>& sent : sent_) {
            std::ranges::transform(sent, std::back_inserter(values.items), valueOf);
            values.counts.push_back(sent.size());
        }
        return parallel::Exchange(team_->ranks(), peers_, std::move(values)).finish().items;
    }

    std::span<std::uint32_t> membersOf(std::size_t piece)
    {
        return std::span(members_).subspan(starts_[piece], starts_[piece + 1] - starts_[piece]);
    }

    HaloPiece weigh(std::span<std::uint32_t> members, double scaleFactor)
    {
        std::ranges::sort(members, {}, [&](std::uint32_t i) { return rows_[i]; });
        std::vector<Body> bodies(members.size());
        std::ranges::transform(members, bodies.begin(),
                               [&](std::uint32_t i) { return bodies_[i]; });
        const std::vector<Vec3d> offsets = unwrapGroup(bodies, length_);
        HaloPiece piece{rows_[members.front()], bodies.front().position};
        for (std::size_t k = 0; k < members.size(); ++k) {
            const std::uint32_t i = members[k];
            if (!offsets_.empty()) {
                offsets_[i] = offsets[k];
            }
            if (const double mass = bodies_[i].mass; i < own_) {
                const Vec3d velocity =
                    converted<double>(peculiarVelocity(momenta_[i], scaleFactor));
                piece.sums.add({1, mass, mass * offsets[k], mass * velocity});
            }
        }
        return piece;
    }

    Team* team_;
    double length_;
    std::size_t own_;
    std::vector<Body> bodies_;
    std::vector<Row> rows_;
    std::vector<Vec3f> momenta_;
    std::vector<int> peers_;
    std::vector<std::vector<std::uint32_t>> sent_; ///< to each peer, as its guests
    std::vector<std::uint32_t> pieceOf_;
    std::vector<std::uint32_t> starts_{0}; ///< of each piece in `members_`
    std::vector<std::uint32_t> members_;
    std::vector<HaloPiece> pieces_;
    std::vector<Vec3d> offsets_;      ///< of each member from its piece's first, if there are peers
    std::vector<Vec3d> firstOffsets_; ///< of that one from the anchor
};

} // namespace

HaloPieces findPieces(const Particles& particles, const Box& box, double scaleFactor,
                      double linkingLength, std::int64_t minMembers, Team& team)
{
    PieceFinder finder(particles, linkingLength, team);
    finder.formPieces(
        labelFriends({team.device(), finder.bodies()}, box, linkingLength, team.executor()),
        minMembers);
    finder.weighPieces(scaleFactor);
    while (team.largest(finder.hearFromPeers() ? 1 : 0) > 0) {
    }
    return finder.finish();
}

} // namespace trigon::nbody
