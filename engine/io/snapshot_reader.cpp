#include "io/file_content.hpp"
#include "io/hdf5_lock.hpp"
#include "io/snapshot_header.hpp"

#include <fmt/format.h>
#include <highfive/highfive.hpp>

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace trigon::io {
namespace {

namespace fs = std::filesystem;
using HighFive::File;

/// Runs `read` on the open file, and puts the file's name in front of whatever goes wrong.
template <typename Read>
auto withFile(const fs::path& path, Read read)
{
    requireReadable(path);
    const Hdf5Lock lock;
    try {
        return read(File(path.string()));
    } catch (const HighFive::Exception& error) {
        throw InputError(fmt::format("{} is no HDF5 snapshot, or it is damaged ({}).",
                                     path.string(), error.what()));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

/// NAME.`index`.hdf5, for a `file` that is NAME.0.hdf5 or one of its siblings.
fs::path sibling(const fs::path& file, int index)
{
    const std::string number = file.stem().extension().string();
    if (number.size() < 2 || number.find_first_not_of("0123456789", 1) != std::string::npos) {
        throw InputError(fmt::format("{} is one of several files of a snapshot, so its name must "
                                     "have the form NAME.0.hdf5.",
                                     file.string()));
    }
    return file.parent_path() /
           fmt::format("{}.{}{}", file.stem().stem().string(), index, file.extension().string());
}

bool isValid(const Vec3d& v)
{
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

bool isValid(double mass)
{
    return std::isfinite(mass) && mass >= 0;
}

bool isValid(std::uint64_t /*id*/)
{
    return true;
}

template <typename T>
void readSlab(const File& file, const std::string& name, std::size_t count, std::size_t first,
              std::span<T> rows)
{
    constexpr bool vectors = std::is_same_v<T, Vec3d>;
    using Shape = std::vector<std::size_t>;
    const auto shape = [](std::size_t n, std::size_t width) {
        return vectors ? Shape{n, width} : Shape{n};
    };
    if (!file.exist(name) || file.getDataSet(name).getDimensions() != shape(count, 3)) {
        throw InputError(fmt::format("/{} is missing, or has not one row a particle.", name));
    }
    using Number = std::conditional_t<vectors, double, T>;
    file.getDataSet(name)
        .select(shape(first, 0), shape(rows.size(), 3))
        .read_raw(reinterpret_cast<Number*>(rows.data()));
    const auto bad = std::ranges::find_if(rows, [](const T& row) { return !isValid(row); });
    if (bad != rows.end()) {
        throw InputError(fmt::format("row {} of /{} is {}.", first + (bad - rows.begin()), name,
                                     vectors ? "not finite" : "negative or not finite"));
    }
}

} // namespace

Choices<LengthUnit> choices(LengthUnit /*tag*/)
{
    return {{LengthUnit::KpcOverH, "kpc/h", "kpc/h"}, {LengthUnit::MpcOverH, "Mpc/h", "Mpc/h"}};
}

bool isSnapshot(const fs::path& file)
{
    const Hdf5Lock lock;
    try {
        return hasSnapshotHeader(File(file.string()));
    } catch (const HighFive::Exception&) {
        return false;
    }
}

SnapshotReader::SnapshotReader(const fs::path& file, std::optional<LengthUnit> lengthUnit)
{
    const SnapshotAttributes stated =
        withFile(file, [&](const File& hdf5) { return readAttributes(hdf5, lengthUnit); });
    header_ = stated.header;
    lengthFactor_ = stated.units.length;
    massFactor_ = stated.units.mass;
    velocityFactor_ = stated.units.velocity;
    commonMass_ = stated.commonMass;
    for (int index = 0; index < std::max(stated.files, 1.0); ++index) {
        const fs::path part = stated.files > 1 ? sibling(file, index) : file;
        parts_.push_back({part, withFile(part, countRows)});
        header_.count += parts_.back().count;
    }
    if (stated.total && *stated.total != static_cast<double>(header_.count)) {
        throw InputError(
            fmt::format("{}: NumPart_Total is {}, but the snapshot holds {} particles.",
                        file.string(), *stated.total, header_.count));
    }
    if (header_.count == 0) {
        throw InputError(fmt::format("{} holds no particles of type 1.", file.string()));
    }
}

std::vector<fs::path> SnapshotReader::files() const
{
    std::vector<fs::path> paths;
    std::ranges::transform(parts_, std::back_inserter(paths), &Part::file);
    return paths;
}

template <typename T>
void SnapshotReader::readRows(const char* dataset, std::size_t first, std::span<T> rows) const
{
    for (const Part& part : parts_) {
        if (first < part.count && !rows.empty()) {
            const std::size_t taken = std::min(part.count - first, rows.size());
            withFile(part.file, [&](const File& file) {
                readSlab(file, fmt::format("PartType1/{}", dataset), part.count, first,
                         rows.first(taken));
            });
            rows = rows.subspan(taken);
        }
        first -= std::min(first, part.count);
    }
}

void SnapshotReader::readPositions(std::size_t first, std::span<Vec3d> positions) const
{
    readRows("Coordinates", first, positions);
    const double box = header_.box;
    for (Vec3d& position : positions) {
        for (int axis = 0; axis < 3; ++axis) {
            double x = position[axis] * lengthFactor_;
            if (x < 0 || x >= box) {
                x = std::fmod(x, box) + (x < 0 ? box : 0);
            }
            position[axis] = x < box ? x : 0;
        }
    }
}

void SnapshotReader::readVelocities(std::size_t first, std::span<Vec3d> velocities) const
{
    readRows("Velocities", first, velocities);
    for (Vec3d& velocity : velocities) {
        velocity = velocityFactor_ * velocity;
    }
}

void SnapshotReader::readMasses(std::size_t first, std::span<double> masses) const
{
    if (commonMass_ > 0) {
        std::ranges::fill(masses, commonMass_);
        return;
    }
    readRows("Masses", first, masses);
    for (double& mass : masses) {
        mass *= massFactor_;
    }
}

void SnapshotReader::readIds(std::size_t first, std::span<std::uint64_t> ids) const
{
    readRows("ParticleIDs", first, ids);
}

} // namespace trigon::io
