#include "io/file_content.hpp"
#include "scattering/advice.hpp"
#include "scattering/exposure.hpp"
#include "scattering/gisaxs_result.hpp"
#include "scattering/mesh_picture.hpp"
#include "scattering/parallel.hpp"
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
        poni = context.fileIo([&] { return io::readContent(*file, longestPoniFile); });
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
        : job_(&job), workshop_(context), instrument_(loadInstrument(job, context)),
          result_(job, instrument_)
    {
    }

    void record(const Beam& beam, const std::string& label)
    {
        instrument_.detector.aim(beam.alphaI);
        const std::vector<WeightedBeam> waves = planeWaves(beam, job_->beam);
        std::vector<float> mean;
        double weightSoFar = 0;
        for (const auto& [wave, weight] : waves) {
            // Each further wave refines the mean, which is what a watcher should see.
            const auto blended = [&](std::vector<float> image) {
                const auto share = static_cast<float>(weight / (weightSoFar + weight));
                for (std::size_t pixel = 0; pixel < mean.size(); ++pixel) {
                    image[pixel] = share * image[pixel] + (1 - share) * mean[pixel];
                }
                return image;
            };
            mean = blended(exposeTo(wave, label, [&](std::vector<float> image) {
                return result_.picture(beam, blended(std::move(image)));
            }));
            weightSoFar += weight;
            if (job_->scan || waves.size() > 1) {
                workshop_.context().offerFrame([&] { return result_.picture(beam, mean); });
            }
        }
        blur(mean, instrument_.detector.columns(), job_->detector.pointSpread);
        result_.add(beam, instrument_.detector, std::move(mean));
    }

    Frame finish()
    {
        Frame frame = result_.finish();
        frame.attributes.set("evaluation", sampledError_ ? "band-limited" : "direct");
        frame.attributes.set("sampled_error", sampledError_.value_or(0));
        return frame;
    }

private:
    std::vector<float> exposeTo(const Beam& wave, const std::string& label, const Picture& picture)
    {
        Illumination illumination = illuminate(*job_, wave, instrument_.detector, workshop_);
        advise(*job_, illumination, workshop_);
        Exposure exposure = expose(illumination, job_->evaluation, workshop_, label, picture);
        sampledError_ = std::max(sampledError_, exposure.sampledError);
        return std::move(exposure.intensity);
    }

    const GisaxsJob* job_;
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
    Session session(job, context);
    const std::vector<Beam> beams = job.beams();
    for (std::size_t step = 0; step < beams.size(); ++step) {
        session.record(beams[step],
                       job.scan ? fmt::format(", frame {} of {}", step + 1, beams.size()) : "");
    }
    context.write(session.finish());
}

Estimate estimate(const Job& given, Context& context)
{
    const auto job = given.read<GisaxsJob>();
    const std::vector<Beam> beams = job.beams();
    Workshop workshop(context);
    Detector detector = loadInstrument(job, context).detector;
    detector.aim(beams.front().alphaI);
    Illumination illumination = illuminate(job, beams.front(), detector, workshop);
    const Tabulation tabulation(illumination, job.evaluation);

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
    static const Solver solver{&gisaxsKind(), solve, estimate, {{"mesh", answerMesh}}};
    return solver;
}

} // namespace trigon::scattering
