#include "gui/probe.hpp"

#include "correlation/job.hpp"

namespace trigon::test {
namespace {

std::vector<const JobKind*> jobKinds()
{
    return {&correlation::tripletsKind(), &correlation::pairsKind()};
}

class Probe : public app::Workspace {
public:
    explicit Probe(app::Workbench workbench) : Workspace(workbench, jobKinds())
    {
        setSliderRange("box", 50, 250);
        setLiveLimit(30); // far from both jobs of probe.hpp, on any machine
        setViews(new QWidget);
    }

protected:
    void showFrame(const Frame& /*frame*/, const Job& /*job*/) override {}
};

} // namespace

std::vector<app::WorkspaceKind> probeWorkspace()
{
    return {{"Probe", jobKinds(), app::createWorkspace<Probe>, {""}}};
}

} // namespace trigon::test
