#include "app/catalog/table_preview.hpp"

#include "app/strings.hpp"
#include "core/text.hpp"
#include "views/theme.hpp"

#include <QHeaderView>

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace trigon::app {
namespace {

constexpr int visibleRows = 7;
constexpr std::size_t mostBadRows = 3;

std::string counted(long long count, std::string_view noun)
{
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

} // namespace

TablePreview::TablePreview()
{
    setAccessibleName("First rows");
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setHorizontalScrollMode(ScrollPerPixel);
    const int rowHeight = fontMetrics().height() + 6;
    verticalHeader()->setMinimumSectionSize(rowHeight);
    verticalHeader()->setDefaultSectionSize(rowHeight);
    verticalHeader()->hide();
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this,
            [this](int column) { setCurrentCell(0, column); });
    setFixedHeight((visibleRows + 2) * rowHeight + 8);
}

void TablePreview::load(const Value& inspection)
{
    names_.clear();
    for (const Value& column : inspection["columns"].list()) {
        const QString name = qString(column["name"].textOr(""));
        names_.append(name.isEmpty() ? QString("Column %1").arg(names_.size()) : name);
    }
    const Value::List& rows = inspection["preview"].list();
    clear();
    setColumnCount(static_cast<int>(names_.size()));
    setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rowCount(); ++row) {
        const Value::List& cells = rows[static_cast<std::size_t>(row)].list();
        for (int column = 0; column < columnCount(); ++column) {
            const auto index = static_cast<std::size_t>(column);
            auto* cell = new QTableWidgetItem(
                index < cells.size() ? qString(cells[index].textOr("")) : QString());
            cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            setItem(row, column, cell);
        }
    }
}

void TablePreview::markRoles(const std::function<QString(int)>& roleOf)
{
    const QColor tint = views::withOpacity(views::themeOf(*this).accent, 0.13);
    QStringList headings;
    for (int column = 0; column < columnCount(); ++column) {
        const QString role = roleOf(column);
        headings.append(names_[column] + '\n' + (role.isEmpty() ? "–" : "→ " + role));
        for (int row = 0; row < rowCount(); ++row) {
            item(row, column)->setBackground(role.isEmpty() ? QBrush() : QBrush(tint));
        }
    }
    setHorizontalHeaderLabels(headings);
    fitColumns();
}

void TablePreview::resizeEvent(QResizeEvent* event)
{
    QTableWidget::resizeEvent(event);
    fitColumns();
}

/// No number is cut short, and the columns share the room that is left.
void TablePreview::fitColumns()
{
    resizeColumnsToContents();
    const int spare = std::max(0, viewport()->width() - horizontalHeader()->length());
    for (int column = 0; column < columnCount(); ++column) {
        setColumnWidth(column, columnWidth(column) + (spare + column) / columnCount());
    }
}

QString describeTable(const Value& inspection)
{
    std::vector<std::string> facts{inspection["format"].textOr("table")};
    if (const Value& separator = inspection["separator"]; separator.isText()) {
        facts.push_back("separator: " + separator.text());
    }
    if (inspection["decimal"] == "comma") {
        facts.emplace_back("decimal commas");
    }
    facts.push_back(counted(std::llround(inspection["rows"].numberOr(0)), "row"));
    facts.push_back(counted(std::ssize(inspection["columns"].list()), "column"));
    return qString(join(facts, " · "));
}

QString describeBadRows(const Value& inspection)
{
    const Value::List& rows = inspection["bad_rows"].list();
    if (rows.empty()) {
        return {};
    }
    std::string text =
        fmt::format("⚠ {} cannot be read. No row is ever dropped silently, so mend "
                    "the file.",
                    counted(std::llround(inspection["bad_count"].numberOr(0)), "row"));
    for (const Value& row : rows | std::views::take(mostBadRows)) {
        text += fmt::format("\nLine {}: {}", row["line"].integer(), row["problem"].textOr(""));
    }
    return qString(text);
}

} // namespace trigon::app
