#include "nbody/simulation.hpp"

#include "core/text.hpp"
#include "nbody/analysis/picture.hpp"
#include "nbody/checkpoint.hpp"
#include "nbody/gravity/force_check.hpp"
#include "nbody/integrator.hpp"
#include "nbody/outputs.hpp"
#include "nbody/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::nbody {
namespace {

class Simulation {
public:
    Simulation(const SimulationJob& job, Context& context)
        : job_(&job), context_(&context), team_(context, job.parallel),
          universe_(job, team_, context),
          moments_(
              planMoments(universe_.startRedshift, job.output.redshifts, job.time.longestStep)),
          gravity_(ForceSplit(job.gravity, universe_.box, context.device()), universe_.box, team_),
          integrator_(universe_.background, universe_.box, job.time.eta, gravity_, team_),
          photographer_(gravity_.longRange(), universe_.box, team_),
          settledParticles_(context.device())
    {
        if (job.power) {
            team_.requireRoom(Gravity::bytes(gravity_.split(), universe_.box) +
                                  powerBytes(*job.power),
                              "The run with its power spectra", "Lower power.mesh.");
        }
    }

    void run()
    {
        Sink& sink = context_->sink();
        sink.log(fmt::format("{} particles of {:.4g} Msun/h. {}",
                             formatCount(static_cast<long long>(universe_.box.particles)),
                             universe_.box.meanMass, gravity_.split().summary()));
        if (!team_.alone()) {
            sink.log(team_.summary());
            sink.log("To stop with a checkpoint, create RESULT.cancel: a launcher may answer "
                     "Ctrl-C by killing the ranks.");
        }
        begin();
        try {
            sink.phase("Evolving");
            while (progress_.moment + 1 < moments_.size()) {
                step();
            }
            finish();
        } catch (const Cancelled&) {
            saveCheckpoint();
            throw;
        }
    }

private:
    [[nodiscard]] const Moment& now() const { return moments_[progress_.moment]; }

    /// The potential makes a long step a third dearer, so most go without.
    [[nodiscard]] bool needsPotential() const
    {
        return progress_.moment % 4 == 0 || !now().outputs.empty();
    }

    void begin()
    {
        const std::optional<Progress> state =
            job_->time.resume ? loadCheckpoint(universe_.particles, universe_.box, team_, *context_)
                              : std::nullopt;
        if (state) {
            progress_ = *state;
            context_->sink().log(fmt::format("Resuming at redshift {:.4g}.", now().redshift));
        } else if (job_->time.resume) {
            context_->sink().log("There is no checkpoint, so the run starts afresh.");
        }
        gravity_.update(universe_.particles, needsPotential());
        if (!state) {
            takeStock();
        }
        settle();
        show();
    }

    void step()
    {
        const double from = now().logA;
        ++progress_.moment;
        progress_.substeps +=
            integrator_.advance(universe_.particles, from, now().logA, needsPotential());
        takeStock();
        settle();
        show();
        context_->sink().progress(finishedShare());
        if (team_.ranks().any(sinceCheckpoint_.seconds() >= 60 * job_->time.checkpointMinutes)) {
            saveCheckpoint();
        }
    }

    /// Late steps cost several times more than early ones, roughly in step with a.
    [[nodiscard]] double finishedShare() const
    {
        const auto cost = [](const Moment& moment) {
            return moment.logA + 3 * std::exp(moment.logA);
        };
        return (cost(now()) - cost(moments_.front())) /
               (cost(moments_.back()) - cost(moments_.front()));
    }

    void takeStock()
    {
        progress_.ledger.record(std::exp(now().logA), integrator_.energies(universe_.particles),
                                needsPotential());
        for (const std::size_t index : now().outputs) {
            progress_.outputs.merge(makeOutput(*job_, index, universe_, team_, *context_),
                                    fmt::format("outputs/{}", index));
        }
    }

    /// Keeps the present state, so that a step which is cancelled halfway loses only itself.
    void settle()
    {
        settledParticles_.assign(universe_.particles);
        settledProgress_ = progress_;
    }

    void saveCheckpoint()
    {
        nbody::saveCheckpoint(settledParticles_, settledProgress_, team_, *context_);
        sinceCheckpoint_ = {};
    }

    Frame picture()
    {
        const double a = std::exp(now().logA);
        Frame frame;
        frame.merge(photographer_.take(universe_.particles, universe_.linearTheory(a)), "view");
        frame.merge(progress_.ledger.report(), "accuracy");
        frame.attributes.set("view/redshift", now().redshift);
        frame.attributes.set("view/start_redshift", moments_.front().redshift);
        frame.attributes.set("view/end_redshift", moments_.back().redshift);
        frame.attributes.set("view/mean_density", universe_.box.meanDensity());
        frame.attributes.set("timeline_time", now().logA);
        frame.attributes.set("view/halo_counts", haloCounts());
        if (!now().outputs.empty()) {
            frame.attributes.set("view/output", now().outputs.back());
            frame.attributes.set("timeline_landmark", true);
            addHalos(frame, fmt::format("outputs/{}/halos/", now().outputs.back()));
        }
        return frame;
    }

    /// For each output so far; null without any halo catalog.
    [[nodiscard]] Value haloCounts() const
    {
        Value::List counts;
        for (std::size_t output = 0;; ++output) {
            const std::string name = fmt::format("outputs/{}/halos/count", output);
            if (!progress_.outputs.rows.has(name)) {
                return counts.empty() ? Value() : Value(counts);
            }
            counts.emplace_back(team_.ranks().total(progress_.outputs.rows.at(name).size()));
        }
    }

    /// Those with the most members.
    void addHalos(Frame& frame, const std::string& group) const
    {
        constexpr std::size_t mostShown = 1U << 20U;
        for (const char* column : {"x", "y", "z", "mass"}) {
            if (progress_.outputs.rows.has(group + column)) {
                const Array& own = progress_.outputs.rows.at(group + column);
                const std::size_t before =
                    std::min(mostShown, team_.ranks().totalBefore(own.size()));
                std::vector<double> shown = own.toDoubles();
                shown.resize(std::min(shown.size(), mostShown - before));
                frame.put(std::string("view/halos/") + column,
                          Array(team_.ranks().gather(shown), own.units()));
            }
        }
    }

    /// Frames go by the step rather than the clock, so that two runs have them at the same
    /// redshifts. One costs less than a tenth of a long step.
    void show()
    {
        const bool due = progress_.moment % 2 == 0 || !now().outputs.empty();
        if (due && team_.ranks().any(context_->sink().wantsFrames())) {
            context_->sink().frame(picture());
        }
    }

    void finish()
    {
        context_->sink().phase("Checking forces against Ewald sums");
        const double forceError =
            sampleForceError(universe_.particles, gravity_, universe_.box, team_);
        Frame result = picture();
        result.merge(describeOutputs(*job_, universe_));
        result.merge(progress_.outputs.whole);
        result.put("accuracy/force_error", Array::scalar(forceError));
        result.attributes.set("long_steps", progress_.moment);
        result.attributes.set("substeps", progress_.substeps);
        if (!team_.alone()) {
            result.attributes.set("peak_rank_bytes", team_.peakBytes());
        }
        context_->sink().log(fmt::format(
            "{} long steps, {} substeps. Force error {:.2g}% against Ewald sums; Layzer-Irvine "
            "energy drift {:.2g}%.",
            progress_.moment, progress_.substeps, 100 * forceError,
            100 * result.at("accuracy/energy_drift").values<double>().back()));
        parallel::writeResult(team_.ranks(), {result, progress_.outputs.rows}, *context_);
    }

    const SimulationJob* job_;
    Context* context_;
    Team team_;
    Universe universe_;
    std::vector<Moment> moments_;
    Gravity gravity_;
    Integrator integrator_;
    Photographer photographer_;
    Progress progress_;
    Particles settledParticles_;
    Progress settledProgress_;
    Stopwatch sinceCheckpoint_;
};

} // namespace

void simulate(const SimulationJob& job, Context& context)
{
    Simulation(job, context).run();
}

} // namespace trigon::nbody
