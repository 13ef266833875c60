#include "correlation/catalog_view.hpp"

#include "correlation/catalog_loader.hpp"
#include "spatial/selection.hpp"

#include <fmt/format.h>

#include <cmath>

namespace trigon::correlation {
namespace {

Array positionsOf(const Catalog& catalog, std::size_t budget)
{
    const std::size_t shown = std::min(catalog.size(), budget);
    std::vector<float> coordinates;
    for (std::size_t i = 0; i < shown; ++i) {
        const Vec3d& point = catalog.positions[i * catalog.size() / shown];
        for (int axis = 0; axis < 3; ++axis) {
            coordinates.push_back(static_cast<float>(point[axis]));
        }
    }
    return {std::move(coordinates), {shown, 3}, std::string(symbol(Unit::MpcOverH))};
}

/// Bins over the redshifts of all catalogs, if all have them.
std::optional<Axis> redshiftAxis(const Sample& sample)
{
    constexpr int bins = 30;
    double low = Bounds::endless;
    double high = -Bounds::endless;
    for (const Role role : allRoles) {
        if (!sample[role]) {
            continue;
        }
        if (sample[role]->redshifts.empty()) {
            return std::nullopt;
        }
        const auto [least, most] = std::ranges::minmax(sample[role]->redshifts);
        low = std::min<double>(low, least);
        high = std::max<double>(high, most);
    }
    return high > low ? std::optional(Axis::linear(low, high, bins).closedAt(high)) : std::nullopt;
}

std::vector<double> sharesByRedshift(const Catalog& catalog, const Axis& axis)
{
    std::vector<double> shares(axis.size());
    double total = 0;
    for (std::size_t row = 0; row < catalog.size(); ++row) {
        const double weight = catalog.weights.empty() ? 1 : catalog.weights[row];
        shares[axis.find(catalog.redshifts[row]).value_or(0)] += weight;
        total += weight;
    }
    std::ranges::transform(shares, shares.begin(), [total](double sum) { return sum / total; });
    return shares;
}

std::string selectionWarning(const Sample& sample)
{
    const std::optional<Axis> axis = sample[Role::Randoms] ? redshiftAxis(sample) : std::nullopt;
    if (!axis) {
        return {};
    }
    const std::vector<double> data = sharesByRedshift(*sample[Role::Data], *axis);
    const std::vector<double> randoms = sharesByRedshift(*sample[Role::Randoms], *axis);
    double excess = 0;
    double largest = 0;
    double where = 0;
    for (int bin = 0; bin < axis->size(); ++bin) {
        excess += data[bin] - randoms[bin];
        if (std::abs(excess) > std::abs(largest)) {
            largest = excess;
            where = axis->upper(bin);
        }
    }
    // Kolmogorov and Smirnov's limit at 0.1%, plus room for large-scale structure.
    const auto inverseSize = [&](Role role) {
        return 1 / static_cast<double>(sample[role]->size());
    };
    if (!(std::abs(largest) >
          0.04 + 1.95 * std::sqrt(inverseSize(Role::Data) + inverseSize(Role::Randoms)))) {
        return {};
    }
    return fmt::format(
        "The n(z) of data and randoms differ: the data have {:.0f} percentage points {} "
        "of their weight below z = {:.3g}. That mimics clustering. Do both have the same "
        "cuts and weights?",
        100 * std::abs(largest), largest > 0 ? "more" : "less", where);
}

} // namespace

void checkSample(const Sample& sample, Sink& sink)
{
    const auto& data = sample[Role::Data];
    const auto& randoms = sample[Role::Randoms];
    if (randoms && std::min(data->size(), randoms->size()) > 0 &&
        data->positions.front() == randoms->positions.front()) {
        sink.warning("The randoms start with the same point as the data. Are they the same file, "
                     "or generated from the same seed?");
    }
    if (const std::string warning = selectionWarning(sample); !warning.empty()) {
        sink.warning(warning);
    }
}

Frame selectInCatalog(const Job& job, const Value& arguments, Context& context)
{
    const Value& values = job.values;
    CatalogSpace space{.angular = values["mode"] == "theta"};
    if (!values["box"].isNull()) {
        const auto [x, y, z] = readAs<std::array<double, 3>>(values["box"], "box");
        space.box = {x, y, z};
    }
    if (const Value& omegaM = values.at("cosmology.omega_m"); !omegaM.isNull()) {
        space.omegaM = omegaM.number();
    }
    const std::string key = arguments["catalog"].textOr("data");
    const auto catalog =
        loadCatalog(readAs<CatalogSource>(values[key], key, job.directory), space, context);
    return answerSelection(
        {catalog->positions, catalog->weights, {space.box.value_or(Vec3d{})}, catalog->identity},
        arguments, context);
}

Frame viewCatalogs(const Sample& sample, const Value& arguments)
{
    constexpr double usualBudget = 100'000;
    const auto budget = static_cast<std::size_t>(arguments["budget"].numberOr(usualBudget));
    const std::optional<Axis> redshifts = redshiftAxis(sample);
    Frame frame;
    for (const Role role : allRoles) {
        if (const auto& catalog = sample[role]) {
            frame.put(keyOf(role) + "/position", positionsOf(*catalog, budget));
            frame.put(keyOf(role) + "/rows",
                      Array::scalar(static_cast<std::int64_t>(catalog->size())));
            if (redshifts) {
                frame.put(keyOf(role) + "/n_of_z", Array(sharesByRedshift(*catalog, *redshifts)));
            }
        }
    }
    if (redshifts) {
        frame.put("edges/z", Array(redshifts->edges()));
    }
    if (const std::string warning = selectionWarning(sample); !warning.empty()) {
        frame.attributes.set("selection_warning", warning);
    }
    return frame;
}

} // namespace trigon::correlation
