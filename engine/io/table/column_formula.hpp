#pragma once

#include "io/table/table_file.hpp"
#include "io/table_source.hpp"

#include <span>

namespace trigon::io {

/// A product of columns, or of arithmetic on columns, bound to one file. Arithmetic has numbers,
/// names (in backticks if they are odd), + - * / ^, brackets, abs, sqrt, exp, log and log10.
class ColumnFormula {
public:
    ColumnFormula(const std::vector<ColumnRef>& factors, const TableLayout& layout);

    /// The column, if the formula is nothing else.
    [[nodiscard]] std::optional<std::size_t> plainColumn() const;
    /// As the log and errors show it.
    [[nodiscard]] const std::string& label() const { return label_; }

    void addNeeds(std::vector<ColumnNeed>& needs) const;
    [[nodiscard]] std::vector<double> evaluate(const FileRows& rows) const;

    /// One step of a stack machine: it pushes a column or a constant, or applies a function.
    struct Step {
        std::optional<std::size_t> column;
        double constant = 0;
        double (*unary)(double) = nullptr;
        double (*binary)(double, double) = nullptr;
    };

private:
    [[nodiscard]] double evaluateRow(const FileRows& rows, std::size_t row,
                                     std::span<double> stack) const;

    std::vector<Step> steps_;
    std::string label_;
};

} // namespace trigon::io
