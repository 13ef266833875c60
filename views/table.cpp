#include "views/table.hpp"

namespace trigon::views {

void Table::addValues(const QString& name, const QString& unit, const Array& values,
                      std::size_t first, std::size_t stride)
{
    const auto at = [values, first, stride](std::size_t row) {
        const std::size_t index = first + row * stride;
        if (index >= values.size()) {
            throw std::out_of_range("A column is shorter than its table.");
        }
        return std::visit(
            [&]<typename T>(std::span<const T> numbers) {
                using Widened =
                    std::conditional_t<std::is_integral_v<T> && sizeof(T) < 8, std::int64_t, T>;
                return Entry(static_cast<Widened>(numbers[index]));
            },
            values.numbers());
    };
    columns.push_back({name, unit, at});
}

void Table::addEdges(const QString& name, const QString& unit, const Axis& bins, std::size_t stride)
{
    for (const int end : {0, 1}) {
        const auto at = [bins, stride, end](std::size_t row) {
            return Entry(bins.lower(static_cast<int>(row / stride % bins.size()) + end));
        };
        columns.push_back({name + (end == 0 ? " min" : " max"), unit, at});
    }
}

Table Table::of(const std::vector<std::pair<QString, QString>>& titles,
                std::vector<std::vector<Entry>> rows)
{
    Table table{rows.size()};
    const auto shared = std::make_shared<const decltype(rows)>(std::move(rows));
    for (const auto& [name, unit] : titles) {
        const auto at = [shared, column = table.columns.size()](std::size_t row) {
            return shared->at(row).at(column);
        };
        table.columns.push_back({name, unit, at});
    }
    return table;
}

} // namespace trigon::views
