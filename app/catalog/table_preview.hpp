#pragma once

#include "core/value.hpp"

#include <QTableWidget>

#include <functional>

namespace trigon::app {

/// The first rows of a file as the engine's `inspect` gives them, with the columns in use marked.
class TablePreview : public QTableWidget {
public:
    TablePreview();

    void load(const Value& inspection);
    /// `roleOf` gives an empty text for a column that is not used.
    void markRoles(const std::function<QString(int)>& roleOf);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    QStringList names_;
};

/// "FITS · 12,345 rows · 7 columns"
QString describeTable(const Value& inspection);
/// The first few rows that cannot be read, by line; empty if there are none.
QString describeBadRows(const Value& inspection);

} // namespace trigon::app
