#include "core/text.hpp"
#include "io/file_content.hpp"
#include "io/hdf5_lock.hpp"
#include "io/snapshot.hpp"

#include <fmt/format.h>
#include <highfive/highfive.hpp>

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace trigon::io {
namespace {

namespace fs = std::filesystem;
using HighFive::File;

constexpr std::size_t darkMatter = 1;
constexpr double megaparsecInCm = 1000 * kiloparsecInCm;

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

bool hasAttribute(const File& file, const char* group, const char* name)
{
    return file.exist(group) && file.getGroup(group).hasAttribute(name);
}

/// Empty if there is no such attribute; a scalar gives one number.
std::vector<double> numbers(const File& file, const char* group, const char* name)
{
    if (!hasAttribute(file, group, name)) {
        return {};
    }
    const HighFive::Attribute attribute = file.getGroup(group).getAttribute(name);
    std::vector<double> values(attribute.getSpace().getElementCount());
    if (!values.empty() && H5Aread(attribute.getId(), H5T_NATIVE_DOUBLE, values.data()) < 0) {
        throw InputError(fmt::format("the attribute {} of /{} is no number.", name, group));
    }
    return values;
}

using Names = std::initializer_list<const char*>;

std::optional<double> firstNumber(const File& file, Names groups, Names names)
{
    for (const char* group : groups) {
        for (const char* name : names) {
            if (const std::vector<double> values = numbers(file, group, name); !values.empty()) {
                return values.front();
            }
        }
    }
    return std::nullopt;
}

double positive(std::optional<double> value, std::string_view what)
{
    if (!value || !std::isfinite(*value) || *value <= 0) {
        throw InputError(fmt::format("{} is missing or not positive.", what));
    }
    return *value;
}

double ofDarkMatter(const std::vector<double>& byType)
{
    return byType.size() > darkMatter ? byType[darkMatter] : 0;
}

bool isSwift(const File& file)
{
    if (!hasAttribute(file, "Header", "Code")) {
        return false;
    }
    const HighFive::Attribute code = file.getGroup("Header").getAttribute("Code");
    return code.getDataType().getClass() == HighFive::DataTypeClass::String &&
           trimmed(code.read<std::string>()).starts_with("SWIFT");
}

/// Codes disagree on the parsec and the Sun's mass in the fourth digit.
double snapped(double value, std::initializer_list<double> standards)
{
    const auto* near = std::ranges::find_if(
        standards, [value](double standard) { return std::abs(value / standard - 1) <= 1e-3; });
    return near == standards.end() ? value : *near;
}

/// What one of the file's units is in Mpc/h, Msun/h and peculiar km/s.
struct Factors {
    double length = 1;
    double mass = 1;
    double velocity = 1;
};

Factors unitFactors(const File& file, const SnapshotHeader& header, std::optional<LengthUnit> given)
{
    const auto unit = [&](Names names) {
        return firstNumber(file, {"Units", "Parameters", "Header"}, names);
    };
    std::optional<double> length = unit({"UnitLength_in_cm", "Unit length in cgs (U_L)"});
    if (!length && !given) {
        throw InputError("the file states no units. Add length_unit = \"kpc/h\" or \"Mpc/h\" "
                         "beside its name.");
    }
    const double centimetres =
        positive(length.value_or(given == LengthUnit::KpcOverH ? kiloparsecInCm : megaparsecInCm),
                 "the unit of length");
    const double grams =
        positive(unit({"UnitMass_in_g", "Unit mass in cgs (U_M)"}).value_or(tenBillionSunsInGrams),
                 "the unit of mass");
    const double megaparsecs =
        snapped(centimetres, {kiloparsecInCm, megaparsecInCm}) / megaparsecInCm;
    const double suns = 1e10 * (snapped(grams, {tenBillionSunsInGrams}) / tenBillionSunsInGrams);
    if (isSwift(file)) {
        const double h = positive(header.hubble, "h in /Cosmology");
        const double seconds = positive(unit({"Unit time in cgs (U_t)"}), "the unit of time");
        return {megaparsecs * h, suns * h, centimetres / seconds / 1e5};
    }
    const double speed =
        positive(unit({"UnitVelocity_in_cm_per_s"}).value_or(1e5), "the unit of velocity");
    return {megaparsecs, suns, speed / 1e5 * std::sqrt(header.scaleFactor)};
}

/// With the box still in the file's units.
SnapshotHeader readHeader(const File& file)
{
    if (!file.exist("Header")) {
        throw InputError("there is no /Header, so this is no GADGET or SWIFT snapshot.");
    }
    SnapshotHeader header;
    header.box = positive(firstNumber(file, {"Header", "Parameters"}, {"BoxSize"}), "BoxSize");
    if (std::ranges::any_of(numbers(file, "Header", "BoxSize"),
                            [&](double side) { return side != header.box; })) {
        throw InputError("the box is no cube.");
    }
    const char* const timeName = isSwift(file) ? "Scale-factor" : "Time";
    std::optional<double> time = firstNumber(file, {"Header"}, {timeName});
    if (const auto redshift = firstNumber(file, {"Header"}, {"Redshift"}); !time && redshift) {
        time = 1 / (1 + *redshift);
    }
    header.scaleFactor = positive(time, fmt::format("the scale factor ({})", timeName));
    const Names groups{"Cosmology", "Header", "Parameters"};
    header.omegaMatter = firstNumber(file, groups, {"Omega0", "Omega_m"});
    header.omegaBaryon = firstNumber(file, groups, {"OmegaBaryon", "Omega_b"});
    header.hubble = firstNumber(file, groups, {"h", "HubbleParam"});
    return header;
}

std::size_t countRows(const File& file)
{
    for (const char* name : {"NumPart_Total", "NumPart_ThisFile"}) {
        const std::vector<double> counts = numbers(file, "Header", name);
        for (std::size_t type = 0; type < counts.size(); ++type) {
            if (type != darkMatter && counts[type] != 0) {
                throw InputError(fmt::format("there are {} particles of type {} (PartType{}). "
                                             "Only dark matter, type 1, can be used.",
                                             counts[type], type, type));
            }
        }
    }
    const std::vector<std::size_t> shape =
        file.exist("PartType1/Coordinates")
            ? file.getDataSet("PartType1/Coordinates").getDimensions()
            : std::vector<std::size_t>();
    const std::size_t rows = shape.empty() ? 0 : shape.front();
    const std::vector<double> stated = numbers(file, "Header", "NumPart_ThisFile");
    if (!stated.empty() && ofDarkMatter(stated) != static_cast<double>(rows)) {
        throw InputError(fmt::format("the header states {} particles, but "
                                     "/PartType1/Coordinates holds {}.",
                                     ofDarkMatter(stated), rows));
    }
    return rows;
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
        return hasAttribute(File(file.string()), "Header", "NumPart_ThisFile");
    } catch (const HighFive::Exception&) {
        return false;
    }
}

SnapshotReader::SnapshotReader(const fs::path& file, std::optional<LengthUnit> lengthUnit)
{
    double fileCount = 1;
    std::optional<double> statedTotal;
    withFile(file, [&](const File& hdf5) {
        header_ = readHeader(hdf5);
        const Factors factors = unitFactors(hdf5, header_, lengthUnit);
        lengthFactor_ = factors.length;
        massFactor_ = factors.mass;
        velocityFactor_ = factors.velocity;
        header_.box *= lengthFactor_;
        commonMass_ = massFactor_ * ofDarkMatter(numbers(hdf5, "Header", "MassTable"));
        if (!isValid(commonMass_)) {
            throw InputError("MassTable is negative or not finite.");
        }
        fileCount = firstNumber(hdf5, {"Header"}, {"NumFilesPerSnapshot"}).value_or(1);
        if (const auto total = numbers(hdf5, "Header", "NumPart_Total"); !total.empty()) {
            statedTotal = ofDarkMatter(total) +
                          0x1p32 * ofDarkMatter(numbers(hdf5, "Header", "NumPart_Total_HighWord"));
        }
    });
    for (int index = 0; index < std::max(fileCount, 1.0); ++index) {
        const fs::path part = fileCount > 1 ? sibling(file, index) : file;
        parts_.push_back({part, withFile(part, countRows)});
        header_.count += parts_.back().count;
    }
    if (statedTotal && *statedTotal != static_cast<double>(header_.count)) {
        throw InputError(
            fmt::format("{}: NumPart_Total is {}, but the snapshot holds {} particles.",
                        file.string(), *statedTotal, header_.count));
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
