#include "io/hdf5_lock.hpp"
#include "io/hdf5_output.hpp"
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
    if (header.count == count[1]) {
        group.createAttribute("NumPart_ThisFile", count);
    } else { // as GADGET-4 does
        group.createAttribute("NumPart_ThisFile", ofDarkMatter(header.count));
    }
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
void createScaled(HighFive::Group& group, const char* name, const std::vector<std::size_t>& shape,
                  const Scaling& scaling)
{
    HighFive::DataSet dataset = group.createDataSet<T>(name, HighFive::DataSpace(shape));
    dataset.createAttribute("a_scaling", scaling.ofA);
    dataset.createAttribute("h_scaling", scaling.ofH);
    dataset.createAttribute("length_scaling", scaling.length);
    dataset.createAttribute("mass_scaling", scaling.mass);
    dataset.createAttribute("velocity_scaling", scaling.velocity);
    dataset.createAttribute("to_cgs", std::pow(kiloparsecInCm, scaling.length) *
                                          std::pow(tenBillionSunsInGrams, scaling.mass) *
                                          std::pow(1e5, scaling.velocity));
}

template <typename T>
void writeRows(const HighFive::File& file, const std::string& name, std::size_t first,
               std::span<const T> values)
{
    if (values.empty()) {
        return;
    }
    const HighFive::DataSet dataset = file.getDataSet("PartType1/" + name);
    std::vector<std::size_t> shape = dataset.getDimensions();
    std::vector<std::size_t> start(shape.size());
    start.front() = first;
    shape.front() = values.size() / (shape.size() > 1 ? shape.back() : 1);
    dataset.select(start, shape).write_raw(values.data());
}

template <typename T>
std::vector<T> scaled(std::span<const T> values, double factor)
{
    std::vector<T> stored(values.size());
    std::ranges::transform(values, stored.begin(),
                           [factor](T value) { return static_cast<T>(value * factor); });
    return stored;
}

} // namespace

struct SnapshotWriter::OpenFile {
    HighFive::File hdf5;
};

template <typename Write>
void SnapshotWriter::guarded(Write write)
{
    const Hdf5Lock lock;
    try {
        write();
    } catch (const HighFive::Exception& error) {
        file_.reset();
        discard(unfinishedName(path_)); // no destructor runs if it is the constructor that fails
        throw Error(
            fmt::format("Cannot write {}. Is the disk full? ({})", path_.string(), error.what()));
    }
}

SnapshotWriter::SnapshotWriter(std::filesystem::path file, const SnapshotHeader& header,
                               double commonMass)
    : path_(std::move(file)), header_(header)
{
    guarded([&] {
        file_ = std::make_unique<OpenFile>(createHdf5File(unfinishedName(path_)));
        writeHeader(file_->hdf5, header, commonMass);
        const std::size_t count = header.count;
        HighFive::Group group = file_->hdf5.createGroup("PartType1");
        createScaled<double>(group, "Coordinates", {count, 3}, {.ofA = 1, .ofH = -1, .length = 1});
        createScaled<float>(group, "Velocities", {count, 3}, {.ofA = 0.5, .velocity = 1});
        if (commonMass == 0) {
            createScaled<double>(group, "Masses", {count}, {.ofH = -1, .mass = 1});
        }
        group.createDataSet<std::uint64_t>("ParticleIDs", HighFive::DataSpace({count}));
    });
}

SnapshotWriter::~SnapshotWriter()
{
    const Hdf5Lock lock;
    file_.reset();
    discard(unfinishedName(path_));
}

void SnapshotWriter::write(std::size_t first, const SnapshotParticles& particles)
{
    guarded([&] {
        const HighFive::File& file = file_->hdf5;
        writeRows<double>(file, "Coordinates", first,
                          scaled(particles.positions, kiloparsecsPerMegaparsec));
        writeRows<float>(file, "Velocities", first,
                         scaled(particles.velocities, 1 / std::sqrt(header_.scaleFactor)));
        writeRows<double>(file, "Masses", first, scaled(particles.masses, 1 / massUnit));
        writeRows(file, "ParticleIDs", first, particles.ids);
    });
}

void SnapshotWriter::commit()
{
    guarded([&] {
        file_->hdf5.flush();
        file_.reset();
    });
    replaceFile(unfinishedName(path_), path_);
}

} // namespace trigon::io
