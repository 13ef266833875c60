#pragma once

#include "gui/driver.hpp"

namespace trigon::test {

/// A workspace for the correlation jobs that draws nothing, for tests of the shell itself.
std::vector<app::WorkspaceKind> probeWorkspace();

/// Pairs of a few hundred generated points: done at once.
constexpr std::string_view quickJob = "kind = 'pairs'\nmode = 'r'\nbox = 100.0\n"
                                      "data = { count = 300 }\n"
                                      "bins.r = { min = 0.0, max = 20.0, count = 4 }\n";

/// Triangles that no CPU finishes before a test has stopped them.
constexpr std::string_view endlessJob = "kind = 'triplets'\nmode = 'sqt'\nbox = 300.0\n"
                                        "data = { count = 100000 }\n"
                                        "randoms = { count = 50000, seed = 2 }\n[bins]\n"
                                        "s = { min = 2.0, max = 20.0, count = 4 }\n"
                                        "q = { min = 1.0, max = 3.0, count = 4 }\n"
                                        "theta = { min = 0.0, max = 180.0, count = 6 }\n";

} // namespace trigon::test
