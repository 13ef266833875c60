#include "nbody/gravity/boundary.hpp"

#include <cmath>

namespace trigon::nbody {

Boundary::Boundary(OpeningRule rule, Team& team)
    : rule_(rule), team_(&team), deviceRegions_(team.device()), near_(team.device()),
      opened_(team.device()), offers_(team.device()), receivers_(team.device()),
      sources_(team.device())
{
}

PeerRegions Boundary::regionsOnDevice() const
{
    return {deviceRegions_.data(), static_cast<std::uint32_t>(peers_.size()), rule_};
}

parallel::Domain Boundary::survey(const Buffer<Body>& bodies)
{
    if (team_->alone()) {
        return team_->domain();
    }
    Buffer<std::uint32_t> farthest(team_->device(), 1);
    farthest.zero();
    team_->executor().forEach(bodies.size(),
                              step::MeasureStray{bodies.data(), team_->domain(), farthest.data()});
    const std::uint64_t stray = team_->largest(farthest.download().front());
    const std::uint64_t reach = std::llround(std::sqrt(rule_.reachSquared));
    peers_ = team_->domains().neighboursOf(team_->ranks().rank(), reach + 2 * stray);
    regions_.clear();
    for (const int peer : peers_) {
        regions_.push_back(team_->domains().domainOf(peer).grown(stray));
    }
    deviceRegions_.upload(regions_);
    return team_->domain().grown(stray);
}

void Boundary::flagForPeers(CellFlags active, CellFlags wanted)
{
    if (peers_.empty()) {
        return;
    }
    Executor& executor = team_->executor();
    executor.select(active.size(), step::IsFlaggedNearPeer{active, regionsOnDevice()}, near_);
    const PeerRegions peers{regions_.data(), static_cast<std::uint32_t>(peers_.size()), rule_};
    std::vector<std::vector<PeerCell>> lists(peers.count);
    for (const std::uint32_t index : near_.download()) {
        const Vec3<int> cell = active.cellAt(index);
        const parallel::Domain box = boxOfCell(cell, active.side);
        for (std::uint32_t peer = 0; peer < peers.count; ++peer) {
            if (peers.judge(box, peer) != Verdict::Drop) {
                lists[peer].push_back({cell});
            }
        }
    }
    parallel::Bundles<PeerCell> cells(lists);
    cells = parallel::Exchange(team_->ranks(), peers_, std::move(cells)).finish();
    auto next = cells.items.begin();
    for (std::uint32_t peer = 0; peer < peers.count; ++peer) {
        next =
            std::for_each_n(next, cells.counts[peer], [peer](PeerCell& cell) { cell.peer = peer; });
    }
    const Buffer<PeerCell> theirs(team_->device(), cells.items);
    executor.forEach(theirs.size(), step::FlagForPeer{theirs.data(), wanted});
}

void Boundary::send(const Tree& tree, CellFlags wanted)
{
    if (peers_.empty()) {
        return;
    }
    Executor& executor = team_->executor();
    EssentialTree essential{tree.view(), regionsOnDevice(), wanted};
    executor.select(tree.nodeCount(), step::IsNearPeer{essential}, near_);
    essential.near = near_.data();
    essential.nearCount = near_.size();
    executor.select(peers_.size() * near_.size(), step::IsOpened{essential}, opened_);
    essential.opened = opened_.data();
    executor.select(leafCapacity * opened_.size(), step::IsTaken{essential}, offers_);
    sources_.resize(offers_.size());
    receivers_.resize(offers_.size());
    executor.forEach(offers_.size(), step::PackOffer{essential, offers_.data(), sources_.data(),
                                                     receivers_.data()});

    parallel::Bundles<Body> parcels;
    parcels.items = sources_.download();
    parcels.counts.resize(peers_.size());
    for (const std::uint32_t peer : receivers_.download()) {
        ++parcels.counts[peer];
    }
    trade_.emplace(team_->ranks(), peers_, std::move(parcels));
}

void Boundary::push()
{
    if (!trade_) {
        return;
    }
    trade_->push();
    while (team_->executor().isBusy()) {
        trade_->push();
    }
}

const Buffer<Body>& Boundary::receive()
{
    sources_.upload(trade_->finish().items);
    trade_.reset();
    return sources_;
}

} // namespace trigon::nbody
