#include "io/snapshot_header.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#include <highfive/highfive.hpp>

#include <algorithm>
#include <cmath>

namespace trigon::io {
namespace {

using HighFive::File;

constexpr std::size_t darkMatter = 1;
constexpr double megaparsecInCm = 1000 * kiloparsecInCm;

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

SnapshotUnits unitsOf(const File& file, const SnapshotHeader& header,
                      std::optional<LengthUnit> given)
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

} // namespace

bool hasSnapshotHeader(const File& file)
{
    return hasAttribute(file, "Header", "NumPart_ThisFile");
}

SnapshotAttributes readAttributes(const File& file, std::optional<LengthUnit> given)
{
    SnapshotAttributes found{readHeader(file)};
    found.units = unitsOf(file, found.header, given);
    found.header.box *= found.units.length;
    found.commonMass = found.units.mass * ofDarkMatter(numbers(file, "Header", "MassTable"));
    if (!std::isfinite(found.commonMass) || found.commonMass < 0) {
        throw InputError("MassTable is negative or not finite.");
    }
    found.files = firstNumber(file, {"Header"}, {"NumFilesPerSnapshot"}).value_or(1);
    if (const auto total = numbers(file, "Header", "NumPart_Total"); !total.empty()) {
        found.total = ofDarkMatter(total) +
                      0x1p32 * ofDarkMatter(numbers(file, "Header", "NumPart_Total_HighWord"));
    }
    return found;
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

} // namespace trigon::io
