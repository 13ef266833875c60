#include "io/hdf5_lock.hpp"
#include "io/replace_file.hpp"
#include "io/snapshot.hpp"

#include <fmt/format.h>
#include <highfive/highfive.hpp>

#include <algorithm>
#include <cmath>

namespace trigon::io {
namespace {

constexpr double kiloparsecsPerMegaparsec = 1000;
constexpr double massUnit = 1e10;

/// GADGET-2 readers look in /Header, GADGET-4 readers and pynbody in /Parameters.
void writeCosmology(HighFive::Group& group, const SnapshotHeader& header)
{
    group.createAttribute("BoxSize", header.box * kiloparsecsPerMegaparsec);
    group.createAttribute("Omega0", header.omegaMatter.value());
    group.createAttribute("OmegaLambda", 1 - header.omegaMatter.value());
    group.createAttribute("OmegaBaryon", header.omegaBaryon.value_or(0));
    group.createAttribute("HubbleParam", header.hubble.value());
}

void writeHeader(HighFive::File& file, const SnapshotHeader& header, double commonMass)
{
    const auto ofDarkMatter = []<typename T>(T value) {
        return std::vector<T>{0, value, 0, 0, 0, 0};
    };
    const auto count = ofDarkMatter(static_cast<std::uint32_t>(header.count));
    HighFive::Group group = file.createGroup("Header");
    group.createAttribute("NumPart_ThisFile", count);
    group.createAttribute("NumPart_Total", count);
    group.createAttribute("NumPart_Total_HighWord",
                          ofDarkMatter(static_cast<std::uint32_t>(header.count >> 32U)));
    group.createAttribute("MassTable", ofDarkMatter(commonMass / massUnit));
    group.createAttribute("Time", header.scaleFactor);
    group.createAttribute("Redshift", 1 / header.scaleFactor - 1);
    group.createAttribute("NumFilesPerSnapshot", 1);
    writeCosmology(group, header);

    HighFive::Group parameters = file.createGroup("Parameters");
    writeCosmology(parameters, header);
    parameters.createAttribute("ComovingIntegrationOn", 1);
    parameters.createAttribute("UnitLength_in_cm", kiloparsecInCm);
    parameters.createAttribute("UnitMass_in_g", tenBillionSunsInGrams);
    parameters.createAttribute("UnitVelocity_in_cm_per_s", 1e5);
}

/// A stored number times a^`ofA` h^`ofH`, in the file's units to these powers, is physical.
struct Scaling {
    double ofA = 0;
    double ofH = 0;
    double length = 0;
    double mass = 0;
    double velocity = 0;
};

template <typename T>
void writeScaled(HighFive::Group& group, const char* name, std::span<const T> values,
                 const std::vector<std::size_t>& shape, double factor, const Scaling& scaling)
{
    std::vector<T> stored(values.size());
    std::ranges::transform(values, stored.begin(),
                           [factor](T value) { return static_cast<T>(value * factor); });
    HighFive::DataSet dataset = group.createDataSet<T>(name, HighFive::DataSpace(shape));
    dataset.write_raw(stored.data());
    dataset.createAttribute("a_scaling", scaling.ofA);
    dataset.createAttribute("h_scaling", scaling.ofH);
    dataset.createAttribute("length_scaling", scaling.length);
    dataset.createAttribute("mass_scaling", scaling.mass);
    dataset.createAttribute("velocity_scaling", scaling.velocity);
    dataset.createAttribute("to_cgs", std::pow(kiloparsecInCm, scaling.length) *
                                          std::pow(tenBillionSunsInGrams, scaling.mass) *
                                          std::pow(1e5, scaling.velocity));
}

} // namespace

void writeSnapshot(const std::filesystem::path& file, const SnapshotHeader& header,
                   const SnapshotParticles& particles)
{
    const std::size_t count = header.count;
    const bool equalMasses = particles.masses.size() == 1;
    try {
        const Hdf5Lock lock;
        HighFive::File hdf5(unfinishedName(file).string(), HighFive::File::Truncate);
        writeHeader(hdf5, header, equalMasses ? particles.masses.front() : 0);
        HighFive::Group group = hdf5.createGroup("PartType1");
        writeScaled(group, "Coordinates", particles.positions, {count, 3}, kiloparsecsPerMegaparsec,
                    {.ofA = 1, .ofH = -1, .length = 1});
        writeScaled(group, "Velocities", particles.velocities, {count, 3},
                    1 / std::sqrt(header.scaleFactor), {.ofA = 0.5, .velocity = 1});
        if (!equalMasses) {
            writeScaled(group, "Masses", particles.masses, {count}, 1 / massUnit,
                        {.ofH = -1, .mass = 1});
        }
        group.createDataSet<std::uint64_t>("ParticleIDs", HighFive::DataSpace({count}))
            .write_raw(particles.ids.data());
        hdf5.flush();
    } catch (const HighFive::Exception& error) {
        throw Error(
            fmt::format("Cannot write {}. Is the disk full? ({})", file.string(), error.what()));
    }
    replaceFile(unfinishedName(file), file);
}

} // namespace trigon::io
