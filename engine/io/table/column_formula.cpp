#include "io/table/column_formula.hpp"

#include "core/text.hpp"
#include "io/table/column_names.hpp"
#include "io/table/text_number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace trigon::io {
namespace {

using Step = ColumnFormula::Step;

constexpr Step multiply{.binary = [](double a, double b) { return a * b; }};

/// Recursive descent that emits steps in postfix order.
class FormulaParser {
public:
    FormulaParser(std::string_view text, const TableLayout& layout, std::vector<Step>& steps)
        : text_(text), rest_(text), layout_(&layout), steps_(&steps)
    {
    }

    void parse()
    {
        constexpr std::size_t longest = 2000; // which bounds the recursion too
        if (text_.size() > longest) {
            throw InputError(fmt::format("a formula may have up to {} characters.", longest));
        }
        sum();
        if (!trimmed(rest_).empty()) {
            fail("an operator");
        }
    }

private:
    [[noreturn]] void fail(std::string_view wanted) const
    {
        throw InputError(fmt::format(
            "\"{}\" is neither a column of {} nor arithmetic on columns: {} should come {}.", text_,
            layout_->fileName(), wanted,
            rest_.empty() ? "at the end" : fmt::format("before \"{}\"", rest_)));
    }

    bool take(std::string_view token)
    {
        rest_ = trimmed(rest_);
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    void sum()
    {
        product();
        for (bool plus = take("+"); plus || take("-"); plus = take("+")) {
            product();
            steps_->push_back(plus ? Step{.binary = [](double a, double b) { return a + b; }}
                                   : Step{.binary = [](double a, double b) { return a - b; }});
        }
    }

    void product()
    {
        power();
        for (bool times = take("*"); times || take("/"); times = take("*")) {
            power();
            steps_->push_back(times ? multiply
                                    : Step{.binary = [](double a, double b) { return a / b; }});
        }
    }

    void power()
    {
        if (take("-")) {
            power();
            steps_->push_back({.unary = [](double a) { return -a; }});
            return;
        }
        take("+");
        operand();
        if (take("^") || take("**")) {
            power();
            steps_->push_back({.binary = [](double a, double b) { return std::pow(a, b); }});
        }
    }

    void restOfBrackets()
    {
        sum();
        if (!take(")")) {
            fail("\")\"");
        }
    }

    void operand()
    {
        if (take("(")) {
            restOfBrackets();
        } else if (take("`")) {
            const std::string_view name = rest_.substr(0, rest_.find('`'));
            rest_.remove_prefix(name.size());
            if (!take("`")) {
                fail("\"`\"");
            }
            pushColumn(name);
        } else if (const TextNumber number = scanDecimal(rest_, false); number.length > 0) {
            rest_.remove_prefix(number.length);
            steps_->push_back({.constant = number.value});
        } else if (const std::string_view name = takeName(); take("(")) {
            call(name);
        } else {
            pushColumn(name);
        }
    }

    /// A slash belongs to the name if that makes it the path of a column.
    std::string_view takeName()
    {
        std::string_view name = rest_.substr(0, rest_.find_first_of(" \t\n+-*^(),`"));
        while (name.find('/', 1) != std::string_view::npos && !findColumn(*layout_, name)) {
            name = name.substr(0, name.rfind('/'));
        }
        if (name.empty()) {
            fail("a name or a number");
        }
        rest_.remove_prefix(name.size());
        return name;
    }

    void pushColumn(std::string_view name)
    {
        steps_->push_back({.column = requireColumn(*layout_, std::string(name))});
    }

    void call(std::string_view name)
    {
        static const std::map<std::string, double (*)(double)> functions{
            {"abs", [](double a) { return std::abs(a); }},
            {"sqrt", [](double a) { return std::sqrt(a); }},
            {"exp", [](double a) { return std::exp(a); }},
            {"log", [](double a) { return std::log(a); }},
            {"log10", [](double a) { return std::log10(a); }}};
        const auto function = functions.find(lowercase(name));
        if (function == functions.end()) {
            throw InputError(fmt::format("\"{}\" is no column of {}, and \"{}\" is none of the "
                                         "functions abs, sqrt, exp, log and log10.",
                                         text_, layout_->fileName(), name));
        }
        restOfBrackets();
        steps_->push_back({.unary = function->second});
    }

    std::string_view text_;
    std::string_view rest_;
    const TableLayout* layout_;
    std::vector<Step>* steps_;
};

/// Null if `factor` is just a column, or is meant as one.
const std::string* arithmeticIn(const ColumnRef& factor, const TableLayout& layout)
{
    const auto* text = std::get_if<std::string>(&factor);
    if (text == nullptr || findColumn(layout, *text)) {
        return nullptr;
    }
    // A misspelt HDF5 path is no quotient, unless a part of it is a column.
    bool quotient = layout.format != "HDF5";
    for (std::size_t at = text->find('/'); at != std::string::npos; at = text->find('/', at + 1)) {
        quotient = quotient || findColumn(layout, text->substr(0, at)) ||
                   parseNumber(trimmed(text->substr(0, at)), false);
    }
    return text->find_first_of(quotient ? "+-*^(`/" : "+-*^(`") != std::string::npos ? text
                                                                                     : nullptr;
}

} // namespace

ColumnFormula::ColumnFormula(const std::vector<ColumnRef>& factors, const TableLayout& layout)
{
    std::vector<std::string> labels;
    for (const ColumnRef& factor : factors) {
        if (const std::string* text = arithmeticIn(factor, layout)) {
            FormulaParser(*text, layout, steps_).parse();
            labels.push_back('"' + *text + '"');
        } else {
            steps_.push_back({.column = requireColumn(layout, factor)});
            labels.push_back(layout.label(*steps_.back().column));
        }
        if (labels.size() > 1) {
            steps_.push_back(multiply);
        }
    }
    label_ = join(labels, " * ");
}

std::optional<std::size_t> ColumnFormula::plainColumn() const
{
    return steps_.size() == 1 ? steps_.front().column : std::nullopt;
}

void ColumnFormula::addNeeds(std::vector<ColumnNeed>& needs) const
{
    for (const Step& step : steps_) {
        if (step.column) {
            needs[*step.column].reals = true;
        }
    }
}

double ColumnFormula::evaluateRow(const FileRows& rows, std::size_t row,
                                  std::span<double> stack) const
{
    std::size_t depth = 0;
    for (const Step& step : steps_) {
        if (step.binary != nullptr) {
            --depth;
            stack[depth - 1] = step.binary(stack[depth - 1], stack[depth]);
        } else if (step.unary != nullptr) {
            stack[depth - 1] = step.unary(stack[depth - 1]);
        } else {
            stack[depth++] = step.column ? rows.columns[*step.column].reals[row] : step.constant;
        }
    }
    return stack.front();
}

std::vector<double> ColumnFormula::evaluate(const FileRows& rows) const
{
    std::vector<double> values(rows.count);
#pragma omp parallel if (rows.count > 100'000)
    {
        std::vector<double> stack(steps_.size());
#pragma omp for
        for (std::size_t row = 0; row < rows.count; ++row) {
            values[row] = evaluateRow(rows, row, stack);
        }
    }
    return values;
}

} // namespace trigon::io
