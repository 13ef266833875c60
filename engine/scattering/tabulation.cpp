#include "scattering/tabulation.hpp"

#include "scattering/parallel.hpp"

#include <fmt/format.h>

#include <set>

namespace trigon::scattering {
namespace {

constexpr double tableBudgetBytes = 1e9;
constexpr double secondsPerInterpolation = 3e-8;
constexpr double secondsPerPhaseFactor = 6e-8;

/// Materials of particles and of other media do not enter, so their sliders cost no sums.
std::string nodeKey(const Scene& scene, const Piece& piece, const BandPlan& plan)
{
    const std::complex<double> host = scene.media[piece.medium].susceptibility;
    return fmt::format("{} {} {} {} {} {} {} {} {}", piece.solid.identity, scene.beam.wavelength,
                       scene.beam.alphaI, host.real(), host.imag(), plan.qy.centre, plan.qy.half,
                       plan.w.half, plan.nodes());
}

double overheadPerRay(const Scene& scene)
{
    double seconds = 2e-8 * static_cast<double>(scene.media.size());
    for (const Population& population : scene.populations) {
        seconds += population.structure ? 4e-8 * population.structure->orientations : 0;
    }
    return seconds;
}

} // namespace

Tabulation::Tabulation(Illumination& illumination, Evaluation evaluation)
    : illumination_(&illumination), directSeconds_(overheadPerRay(illumination.scene())),
      tabulatedSeconds_(directSeconds_)
{
    const double rays =
        static_cast<double>(illumination.detector().pixels()) * illumination.raysPerPixel();
    std::set<std::string> planned;
    Scene::forEachPiece(illumination.scene(), [&](Piece& piece) {
        const double perValue = piece.solid.body->secondsPerValue() + secondsPerPhaseFactor;
        directSeconds_ += 4 * perValue;
        const auto plan = evaluation == Evaluation::Auto
                              ? planBand(illumination.scene(), piece, illumination.range())
                              : std::nullopt;
        if (plan && bytes_ + plan->bytes() <= tableBudgetBytes) {
            const std::string key = nodeKey(illumination.scene(), piece, *plan);
            const double setUp =
                plan->resamplingSeconds() +
                (planned.contains(key) ? 0 : static_cast<double>(plan->nodes()) * perValue);
            // It must win clearly, since it has to be checked as well.
            if (2 * (setUp + rays * secondsPerInterpolation) < rays * 4 * perValue) {
                chosen_.push_back({&piece, *plan, key});
                planned.insert(key);
                setUpSeconds_ += setUp;
                bytes_ += plan->bytes();
                tabulatedSeconds_ += secondsPerInterpolation;
                return;
            }
        }
        tabulatedSeconds_ += 4 * perValue;
    });
}

void Tabulation::build(Workshop& workshop) const
{
    struct Chunk {
        const Choice* choice = nullptr;
        std::int64_t first = 0;
        Sums values;
    };
    Context& context = workshop.context();
    const Scene& scene = illumination_->scene();
    std::map<std::string, std::shared_ptr<const NodeValues>> nodes;
    Ranks& ranks = workshop.ranks();
    const std::int64_t workers = ranks.size() * ranks.agree(threadCount()).integer();
    std::vector<Chunk> chunks;
    std::vector<Place> summed;
    for (const Choice& choice : chosen_) {
        auto& known = nodes[choice.key];
        known = known ? known : context.cache().find<NodeValues>(choice.key);
        if (known) {
            continue;
        }
        const std::int64_t count = choice.plan.nodes();
        const auto fresh = std::make_shared<NodeValues>(std::vector<std::complex<double>>(count));
        const std::int64_t size =
            std::min(valuesPerTask(choice.piece->solid.body->secondsPerValue(), context.device()),
                     256 * tilesFor(count, 256 * workers));
        for (std::int64_t first = 0; first < count; first += size) {
            chunks.push_back({&choice, first,
                              Sums(fresh->values).subspan(first, std::min(size, count - first))});
        }
        summed.push_back(placeOf(fresh->values, 0, count));
        known = fresh;
    }
    const auto sum = [&](std::int64_t item) {
        const auto& [choice, first, values] = chunks[item];
        evaluateNodes(scene, *choice->piece, illumination_->incident(choice->piece->medium),
                      choice->plan, first, values, context.sink());
    };
    const auto placesOf = [&](std::int64_t item, std::vector<Place>& places) {
        places.push_back(std::as_writable_bytes(chunks[item].values));
    };
    runTasks(std::ssize(chunks), sum, placesOf, workshop);
    for (const Place& place : summed) {
        spread(place, ranks);
    }

    for (const auto& [key, values] : nodes) {
        context.cache().keep(key, values);
    }
    for (const auto& [piece, plan, key] : chosen_) {
        context.sink().throwIfCancelled();
        piece->table = std::make_shared<const BandTable>(
            resample(*piece, scene.media[piece->medium], illumination_->incident(piece->medium),
                     plan, *nodes.at(key)));
    }
}

} // namespace trigon::scattering
