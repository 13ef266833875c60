#include "app/correlate/correlate_workspace.hpp"
#include "app/lab/lab_workspace.hpp"
#include "app/queries/queries_workspace.hpp"
#include "app/scatter/scatter_workspace.hpp"
#include "app/shell/workspace.hpp"
#include "app/simulate/simulate_workspace.hpp"
#include "app/tracks/tracks_workspace.hpp"

namespace trigon::app {

std::vector<WorkspaceKind> workspaceKinds()
{
    // One line each, in the order Simulate, Correlate, Scatter, Tracks, Binning lab, Queries.
    return {
        simulateWorkspace(), correlateWorkspace(), scatterWorkspace(),
        tracksWorkspace(),   labWorkspace(),       queriesWorkspace(),
    };
}

} // namespace trigon::app
