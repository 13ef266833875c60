#include "core/parallel_for.hpp"
#include "core/work_loop.hpp"
#include "device/gpu_full.hpp"
#include "io/file_content.hpp"
#include "io/text_encoding.hpp"
#include "scattering/advice.hpp"
#include "scattering/exposure.hpp"
#include "scattering/gisaxs_result.hpp"
#include "scattering/mesh_picture.hpp"
#include "scattering/resolution.hpp"
#include "scattering/solvers.hpp"

#include <fmt/format.h>

namespace trigon::scattering {
namespace {

Instrument loadInstrument(const GisaxsJob& job, Context& context)
{
    constexpr std::size_t longestPoniFile = 1U << 20U;
    std::string poni;
    if (const auto& file = job.detector.poni) {
        poni = context.fileIo(
            [&] { return io::decodeText(io::readContent(*file, longestPoniFile)).text; });
        context.noteInput(*file);
    }
    Instrument instrument = makeInstrument(job.detector, poni);
    for (const std::string& warning : instrument.warnings) {
        context.sink().warning(warning);
    }
    const double wavelength = job.beams().front().wavelength;
    if (instrument.wavelength && std::abs(*instrument.wavelength / wavelength - 1) > 1e-4) {
        context.sink().warning(
            fmt::format("The poni file's wavelength is {:.6g} nm. The job's, {:.6g} nm, is used.",
                        *instrument.wavelength, wavelength));
    }
    return instrument;
}

Illumination illuminate(const GisaxsJob& job, const Beam& beam, const Detector& detector,
                        Workshop& workshop)
{
    return {buildScene(job, beam, workshop), detector, job.detector.oversample, job.term};
}

/// The frames of a job, each the mean over the plane waves of its beam.
class Session {
public:
    Session(const GisaxsJob& job, Context& context)
        : job_(&job), beams_(job.beams()), workshop_(context),
          instrument_(loadInstrument(job, context)), result_(job, instrument_)
    {
    }

    /// Ranks take whole frames for as long as there is one for each, and then share the tiles of
    /// the rest.
    Frame run()
    {
        const Ranks& ranks = workshop_.context().ranks();
        const std::int64_t steps = std::ssize(beams_);
        const std::int64_t whole = ranks.size() > 1 ? steps - steps % ranks.size() : 0;
        if (whole > 0) {
            dealFrames(whole);
        }
        for (std::int64_t step = whole; step < steps; ++step) {
            keep(step, image(step));
        }
        if (!ranks.leads()) {
            return {};
        }
        Frame frame = result_.finish();
        frame.attributes.set("evaluation", sampledError_ ? "band-limited" : "direct");
        frame.attributes.set("sampled_error", sampledError_.value_or(0));
        return frame;
    }

private:
    void dealFrames(std::int64_t count)
    {
        std::vector<Image> images(count);
        Work work{.items = count};
        work.process = [&](std::int64_t first, std::int64_t last) {
            for (std::int64_t step = first; step < last; ++step) {
                images[step] = image(step);
            }
        };
        work.takeOutputs = [&](std::int64_t first, std::int64_t last) {
            Frame outputs;
            for (std::int64_t step = first; step < last; ++step) {
                const Array::Shape shape{images[step].size()};
                outputs.put(std::to_string(step), {std::move(images[step]), shape, ""});
            }
            outputs.attributes.set("remarks", workshop_.remarks());
            outputs.attributes.set("error", sampledError_ ? *sampledError_ : Value());
            return outputs;
        };
        work.putOutputs = [&](std::int64_t first, std::int64_t last, const Frame& outputs) {
            for (std::int64_t step = first; step < last; ++step) {
                const auto values = outputs.at(std::to_string(step)).values<float>();
                images[step].assign(values.begin(), values.end());
            }
            workshop_.repeat(outputs.attributes["remarks"]);
            if (const Value& error = outputs.attributes["error"]; !error.isNull()) {
                sampledError_ = std::max(sampledError_.value_or(0), error.number());
            }
        };
        workshop_.workAlone(true);
        runWork(work, workshop_.context());
        workshop_.workAlone(false);
        for (std::int64_t step = 0; step < count; ++step) {
            keep(step, std::move(images[step]));
        }
    }

    void keep(std::int64_t step, Image intensity)
    {
        if (workshop_.context().ranks().leads()) {
            workshop_.context().sink().throwIfCancelled();
            instrument_.detector.aim(beams_[step].alphaI);
            result_.add(beams_[step], instrument_.detector, std::move(intensity));
        }
    }

    Image image(std::int64_t step)
    {
        const Beam& beam = beams_[step];
        const std::string label =
            job_->scan ? fmt::format(", frame {} of {}", step + 1, beams_.size()) : "";
        instrument_.detector.aim(beam.alphaI);
        const std::vector<WeightedBeam> waves = planeWaves(beam, job_->beam);
        Image mean;
        double weightSoFar = 0;
        for (const auto& [wave, weight] : waves) {
            // Each further wave refines the mean, which is what a watcher should see.
            const auto blended = [&](Image image) {
                const auto share = static_cast<float>(weight / (weightSoFar + weight));
                for (std::size_t pixel = 0; pixel < mean.size(); ++pixel) {
                    image[pixel] = share * image[pixel] + (1 - share) * mean[pixel];
                }
                return image;
            };
            mean = blended(exposeTo(wave, label, [&](Image image) {
                return result_.picture(step, beam, blended(std::move(image)));
            }));
            weightSoFar += weight;
            if (job_->scan || waves.size() > 1) {
                workshop_.context().offerFrame([&] { return result_.picture(step, beam, mean); });
            }
        }
        blur(mean, instrument_.detector.columns(), job_->detector.pointSpread);
        return mean;
    }

    Image exposeTo(const Beam& wave, const std::string& label, const Picture& picture)
    {
        Illumination illumination = illuminate(*job_, wave, instrument_.detector, workshop_);
        advise(*job_, illumination, workshop_);
        Exposure exposure = expose(illumination, job_->evaluation, workshop_, label, picture);
        sampledError_ = std::max(sampledError_, exposure.sampledError);
        return std::move(exposure.intensity);
    }

    const GisaxsJob* job_;
    std::vector<Beam> beams_;
    Workshop workshop_;
    Instrument instrument_;
    GisaxsResult result_;
    std::optional<double> sampledError_;
};

void solve(const Job& given, Context& context)
{
    auto job = given.read<GisaxsJob>();
    // Maps are for the file. A preview would spend longer on sending them than on its frame.
    job.maps = job.maps && !context.resultPath().empty();
    try {
        context.write(Session(job, context).run());
    } catch (const GpuFull& full) {
        throw full.withCure(
            "Lower the count of a distribution, give shape.file a coarser mesh, set "
            "evaluation = \"direct\", or run it on the CPU.");
    }
}

Estimate estimate(const Job& given, Context& context)
{
    const auto job = given.read<GisaxsJob>();
    const std::vector<Beam> beams = job.beams();
    Workshop workshop(context);
    Detector detector = loadInstrument(job, context).detector;
    detector.aim(beams.front().alphaI);
    Illumination illumination = illuminate(job, beams.front(), detector, workshop);
    const Tabulation tabulation(illumination, job.evaluation, context.sink());

    const double rays = static_cast<double>(detector.pixels()) * illumination.raysPerPixel();
    const auto exposures =
        static_cast<double>(beams.size() * planeWaves(beams.front(), job.beam).size());
    const double seconds = exposures *
                           (tabulation.setUpSeconds() + rays * tabulation.secondsPerRay(true)) /
                           threadCount();
    const double bytes = GisaxsResult::bytes(job, detector);
    const bool avoidable = job.evaluation == Evaluation::Direct && seconds > 2;
    return {seconds / 2, 3 * seconds, bytes + tabulation.bytes(), bytes,
            avoidable ? "Automatic evaluation is usually much faster." : ""};
}

Frame answerMesh(const Job& job, const Value& arguments, Context& context)
{
    return meshPicture(*Workshop(context).meshFile(job.directory / arguments["file"].text()));
}

} // namespace

const Solver& gisaxsSolver()
{
    static const Solver solver{&gisaxsKind(), solve, estimate, {{"mesh", answerMesh}}, true};
    return solver;
}

} // namespace trigon::scattering
