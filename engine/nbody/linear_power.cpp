#include "nbody/linear_power.hpp"

#include "io/table/column_names.hpp"
#include "io/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trigon::nbody {
namespace {

/// Lets a mode sit on the table's first or last row despite rounding.
constexpr double logSlack = 1e-12;

double topHat(double x)
{
    return x < 1e-2 ? 1 - x * x / 10 : 3 * (std::sin(x) - x * std::cos(x)) / (x * x * x);
}

} // namespace

LinearPower::LinearPower(const Cosmology& cosmology, const InitialKeys& initial)
    : spectralIndex_(cosmology.spectralIndex.value_or(0))
{
    if (initial.table) {
        readTable(*initial.table, initial.tableFormat);
    } else {
        fit_.emplace(cosmology.omegaMatter.value(), cosmology.omegaBaryon.value(),
                     cosmology.hubble.value());
        logK_ = {std::log(1e-5), std::log(1e3)};
    }
    const double own = shapeSigma8();
    sigma8_ = cosmology.sigma8.value_or(own);
    amplitude_ = std::pow(sigma8_ / own, 2);
}

void LinearPower::readTable(const std::filesystem::path& file, TableFormat format)
{
    tableName_ = file.string();
    const bool isTransfer = format == TableFormat::CambTransfer;
    const std::size_t column = isTransfer ? 7 : 2;
    const auto choose = [&](const io::TableLayout& layout) {
        if (layout.columns.size() < column) {
            throw InputError(fmt::format("{}: expected at least {} columns of numbers, and found "
                                         "{}. Is table_format right?",
                                         tableName_, column, layout.columns.size()));
        }
        // Unless they are named, columns go by place. R and pandas put row numbers in front.
        const std::optional<std::size_t> k = io::findColumn(layout, "k");
        const std::optional<std::size_t> power = io::findColumn(layout, "P");
        if (k && power && !isTransfer) {
            return std::vector<io::ColumnRequest>{{"k", {*k}}, {"value", {*power}}};
        }
        const std::size_t first = layout.columns.size() > column && k == 1U ? 1 : 0;
        return std::vector<io::ColumnRequest>{{"k", {first}}, {"value", {first + column - 1}}};
    };
    Sink silent;
    const io::Table table = io::readTable({.files = {file}}, choose, silent);
    for (std::size_t row = 0; row < table.rows; ++row) {
        const auto refuse = [&](const std::string& fault) {
            return InputError(fmt::format("{}: {}", table.locate(row), fault));
        };
        const double logK = std::log(table.columns[0].reals[row]);
        const double logValue = std::log(table.columns[1].reals[row]);
        if (!std::isfinite(logK) || !std::isfinite(logValue)) {
            throw refuse(fmt::format("columns 1 and {} must be positive and finite.", column));
        }
        if (!logK_.empty() && logK <= logK_.back()) {
            throw refuse("k must rise from row to row. Does the table hold several redshifts?");
        }
        logK_.push_back(logK);
        logShape_.push_back(isTransfer ? spectralIndex_ * logK + 2 * logValue : logValue);
    }
    if (logK_.size() < 2) {
        throw InputError(fmt::format("{}: a table needs at least two rows.", tableName_));
    }
}

double LinearPower::shape(double k) const
{
    if (fit_) {
        return std::pow(k, spectralIndex_) * std::pow((*fit_)(k), 2);
    }
    const double logK = std::log(k);
    if (!(logK >= logK_.front() - logSlack && logK <= logK_.back() + logSlack)) {
        return std::nan("");
    }
    const auto above = std::upper_bound(logK_.begin() + 1, logK_.end() - 1, logK) - logK_.begin();
    const double share = (logK - logK_[above - 1]) / (logK_[above] - logK_[above - 1]);
    return std::exp(std::lerp(logShape_[above - 1], logShape_[above], share));
}

/// The midpoint rule in ln k, in pieces that end on the interpolant's corners.
double LinearPower::shapeSigma8() const
{
    constexpr double longestPiece = 2e-3;
    double variance = 0;
    for (std::size_t row = 1; row < logK_.size(); ++row) {
        const double span = logK_[row] - logK_[row - 1];
        const int pieces = 1 + static_cast<int>(span / longestPiece);
        for (int piece = 0; piece < pieces; ++piece) {
            const double k = std::exp(logK_[row - 1] + (piece + 0.5) * span / pieces);
            variance += k * k * k * shape(k) * std::pow(topHat(8 * k), 2) * span / pieces;
        }
    }
    return std::sqrt(variance / 2) / std::numbers::pi;
}

double LinearPower::operator()(double k) const
{
    return amplitude_ * shape(k);
}

double LinearPower::transfer(double k) const
{
    if (fit_) {
        return std::abs((*fit_)(k));
    }
    const double firstRow = std::exp(logShape_.front() - spectralIndex_ * logK_.front());
    return std::sqrt(shape(k) / std::pow(k, spectralIndex_) / firstRow);
}

void LinearPower::requireSpan(double lowestK, double highestK) const
{
    if (!fit_ && (std::isnan(shape(lowestK)) || std::isnan(shape(highestK)))) {
        throw InputError(
            "initial.table",
            fmt::format("{} spans k = {:.4g} to {:.4g} h/Mpc, but the particles' modes range from "
                        "{:.4g} to {:.4g}. Extend the table, or change the box or the particles "
                        "per side.",
                        tableName_, std::exp(logK_.front()), std::exp(logK_.back()), lowestK,
                        highestK));
    }
}

} // namespace trigon::nbody
