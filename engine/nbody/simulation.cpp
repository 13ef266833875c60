#include "nbody/simulation.hpp"

#include "core/text.hpp"
#include "nbody/analysis/energy_ledger.hpp"
#include "nbody/analysis/picture.hpp"
#include "nbody/gravity/force_check.hpp"
#include "nbody/integrator.hpp"
#include "nbody/outputs.hpp"
#include "nbody/schedule.hpp"

#include <fmt/format.h>

#include <cstring>

namespace trigon::nbody {
namespace {

/// All that a run has reached at one moment besides its particles.
struct Progress {
    std::size_t moment = 0;
    std::int64_t substeps = 0;
    EnergyLedger ledger;
    Frame outputs; ///< those made so far, under their names in the result
};

template <typename T>
void restoreBuffer(Buffer<T>& buffer, const Array& saved)
{
    std::vector<T> items(buffer.size());
    if (saved.bytes().size() != items.size() * sizeof(T)) {
        throw InputError("The checkpoint is damaged. Remove it to start afresh.");
    }
    std::memcpy(static_cast<void*>(items.data()), saved.bytes().data(), saved.bytes().size());
    buffer.upload(items);
}

/// Accelerations are left out: the same particles in the same order give the same bits again.
Frame checkpointOf(const Particles& particles, const Progress& progress)
{
    Frame state = progress.outputs;
    state.put("state/bodies", Array(particles.bodies.download<std::int32_t>()));
    state.put("state/momenta", Array(particles.momenta.download<float>(), "km/s"));
    state.put("state/rows", Array(particles.rows.download<std::int32_t>()));
    state.put("state/energies", progress.ledger.state());
    state.attributes.set("state/moment", progress.moment);
    state.attributes.set("state/substeps", progress.substeps);
    return state;
}

Progress restore(const Frame& state, Particles& particles)
{
    restoreBuffer(particles.bodies, state.at("state/bodies"));
    restoreBuffer(particles.momenta, state.at("state/momenta"));
    restoreBuffer(particles.rows, state.at("state/rows"));
    Progress progress{static_cast<std::size_t>(state.attributes["state/moment"].integer()),
                      state.attributes["state/substeps"].integer()};
    progress.ledger.restore(state.at("state/energies"));
    for (const auto& [name, array] : state.arrays) {
        if (name.starts_with("outputs/")) {
            progress.outputs.put(name, array);
        }
    }
    for (const auto& [name, value] : state.attributes.table()) {
        if (name.starts_with("outputs/")) {
            progress.outputs.attributes.set(name, value);
        }
    }
    return progress;
}

class Simulation {
public:
    Simulation(const SimulationJob& job, Context& context)
        : job_(&job), context_(&context), executor_(context.device(), context.sink()),
          universe_(job, executor_, context),
          moments_(
              planMoments(universe_.startRedshift, job.output.redshifts, job.time.longestStep)),
          gravity_(ForceSplit(job.gravity, universe_.box, context.device()), universe_.box,
                   executor_),
          integrator_(universe_.background, universe_.box, job.time.eta, gravity_, executor_),
          photographer_(gravity_.longRange(), universe_.box, executor_),
          settledParticles_(context.device())
    {
        if (job.power) {
            executor_.requireRoom(Gravity::bytes(gravity_.split(), universe_.box) +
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
        const std::optional<Frame> state =
            job_->time.resume ? context_->loadCheckpoint() : std::nullopt;
        if (state) {
            progress_ = restore(*state, universe_.particles);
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
        if (sinceCheckpoint_.seconds() >= 60 * job_->time.checkpointMinutes) {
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
            progress_.outputs.merge(makeOutput(*job_, index, universe_, executor_, *context_),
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
        if (!context_->resultPath().empty()) {
            context_->saveCheckpoint(checkpointOf(settledParticles_, settledProgress_));
        }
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
        if (!now().outputs.empty()) {
            frame.attributes.set("view/output", now().outputs.back());
            frame.attributes.set("timeline_landmark", true);
            addHalos(frame, fmt::format("outputs/{}/halos/", now().outputs.back()));
        }
        return frame;
    }

    void addHalos(Frame& frame, const std::string& group) const
    {
        for (const char* column : {"x", "y", "z", "mass"}) {
            if (progress_.outputs.has(group + column)) {
                frame.put(std::string("view/halos/") + column,
                          progress_.outputs.at(group + column));
            }
        }
    }

    /// Frames go by the step rather than the clock, so that two runs have them at the same
    /// redshifts. One costs less than a tenth of a long step.
    void show()
    {
        const bool due = progress_.moment % 2 == 0 || !now().outputs.empty();
        if (due && context_->sink().wantsFrames()) {
            context_->sink().frame(picture());
        }
    }

    void finish()
    {
        context_->sink().phase("Checking forces against Ewald sums");
        const double forceError =
            sampleForceError(universe_.particles, gravity_, universe_.box, executor_);
        Frame result = picture();
        result.merge(describeOutputs(*job_, universe_));
        result.merge(progress_.outputs);
        result.put("accuracy/force_error", Array::scalar(forceError));
        result.attributes.set("long_steps", progress_.moment);
        result.attributes.set("substeps", progress_.substeps);
        context_->sink().log(fmt::format(
            "{} long steps, {} substeps. Force error {:.2g}% against Ewald sums; Layzer-Irvine "
            "energy drift {:.2g}%.",
            progress_.moment, progress_.substeps, 100 * forceError,
            100 * result.at("accuracy/energy_drift").values<double>().back()));
        context_->write(result);
    }

    const SimulationJob* job_;
    Context* context_;
    Executor executor_;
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
