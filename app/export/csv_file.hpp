#pragma once

#include "views/table.hpp"

#include <QByteArrayView>

namespace trigon::app {

/// Takes the next bytes of a file, or throws.
using ByteSink = std::function<void(QByteArrayView)>;

/// UTF-8 with a byte-order mark, which spreadsheets need, and one header line with the units.
/// Numbers have the fewest digits that read back exactly. Text that a spreadsheet would take for a
/// formula gets an apostrophe before it. `report` is told the share done, and may throw to stop.
void writeCsv(const ByteSink& put, const views::Table& table,
              const std::function<void(double)>& report = {});

} // namespace trigon::app
