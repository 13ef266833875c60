#include "parallel/process_grid.hpp"

#include "parallel/communicator.hpp"
#include "parallel/group_handle.hpp"

namespace trigon::parallel {

ProcessGrid::ProcessGrid(const Ranks& ranks)
{
    if (ranks.size() == 1) {
        return;
    }
    std::array<int, 3> sides{};
    MPI_Dims_create(ranks.size(), 3, sides.data());
    shape_ = {sides[0], sides[1], sides[2]};
    constexpr std::array periodic{1, 1, 1};
    constexpr int mayRenumber = 1;
    MPI_Comm grid = MPI_COMM_NULL;
    MPI_Cart_create(communicatorOf(ranks), 3, sides.data(), periodic.data(), mayRenumber, &grid);

    const auto account = std::make_shared<double>(0);
    const auto handle = std::make_shared<Group::Handle>(grid, account);
    const Group renumbered(handle, 0);
    const auto leader = renumbered.total<std::int64_t>(ranks.leads() ? renumbered.rank() : 0);
    all_ = Group(handle, static_cast<int>(leader));
    for (int axis = 0; axis < 3; ++axis) {
        std::array<int, 3> kept{};
        kept.at(axis) = 1;
        MPI_Comm line = MPI_COMM_NULL;
        MPI_Cart_sub(grid, kept.data(), &line);
        lines_.at(axis) = Group(std::make_shared<Group::Handle>(line, account), 0);
    }
}

} // namespace trigon::parallel
