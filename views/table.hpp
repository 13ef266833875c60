#pragma once

#include "core/array.hpp"
#include "core/axis.hpp"

#include <QString>

#include <functional>

namespace trigon::views {

/// Numbers keep their own type, so that they print with the digits that they have.
using Entry = std::variant<double, float, std::int64_t, std::uint64_t, QString>;

struct Column {
    QString name;
    QString unit;
    std::function<Entry(std::size_t row)> at;
};

/// The numbers behind a picture, for CSV files and screen readers. Its columns own what they read,
/// so it stays as it is when the view moves on, and another thread may go through it.
struct Table {
    std::size_t rows = 0;
    std::vector<Column> columns;

    /// Row r takes element `first + r * stride`.
    void addValues(const QString& name, const QString& unit, const Array& values,
                   std::size_t first = 0, std::size_t stride = 1);
    /// "NAME min" and "NAME max" of an axis whose bin advances every `stride` rows.
    void addEdges(const QString& name, const QString& unit, const Axis& bins,
                  std::size_t stride = 1);
    /// Columns for rows that are already at hand. Each title is a name and a unit.
    static Table of(const std::vector<std::pair<QString, QString>>& titles,
                    std::vector<std::vector<Entry>> rows);
};

} // namespace trigon::views
