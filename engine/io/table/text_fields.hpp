#pragma once

#include "io/table/text_number.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace trigon::io {

/// `Spaces` is any run of spaces and tabs.
enum class Separator : std::uint8_t {
    Tab = '\t',
    Semicolon = ';',
    Comma = ',',
    Bar = '|',
    Spaces = ' '
};

std::string_view separatorName(Separator separator);

/// Reads the fields of one line from left to right.
class FieldCursor {
public:
    FieldCursor(std::string_view line, Separator separator)
        : rest_(line), separator_(static_cast<char>(separator))
    {
        startField();
    }

    [[nodiscard]] bool done() const { return done_; }

    /// The next field, without its padding and quotes.
    std::string_view next();

    /// The fast path: takes the next field if it is a bare decimal, and otherwise stays put and
    /// returns a number of no length.
    TextNumber nextDecimal()
    {
        const TextNumber number = scanDecimal(rest_, separator_ != ',');
        return number.length > 0 && endField(number.length) ? number : TextNumber{};
    }

private:
    [[nodiscard]] bool isPadding(char letter) const
    {
        return letter == ' ' || letter == '\r' || (letter == '\t' && separator_ != '\t');
    }

    void startField()
    {
        while (!rest_.empty() && isPadding(rest_.front())) {
            rest_.remove_prefix(1);
        }
        done_ = separator_ == ' ' && (rest_.empty() || rest_.starts_with("# "));
    }

    /// Moves on to the following field if this one can end after `length` bytes.
    bool endField(std::size_t length)
    {
        std::size_t at = length;
        while (at < rest_.size() && isPadding(rest_[at])) {
            ++at;
        }
        if (at == rest_.size()) {
            done_ = true;
            return true;
        }
        if (separator_ == ' ' ? at == length : rest_[at] != separator_) {
            return false;
        }
        rest_.remove_prefix(separator_ == ' ' ? at : at + 1);
        startField();
        return true;
    }

    std::string_view rest_;
    char separator_;
    bool done_ = false;
};

std::vector<std::string_view> splitFields(std::string_view line, Separator separator);

/// Removes the first line from `text` and returns it, without its line feed.
inline std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

/// A line that starts with #, unless that is a spreadsheet's error such as #N/A.
bool isComment(std::string_view line);

/// A comment, or a line with nothing in any field.
bool holdsNoRow(std::string_view line);

/// Moves the line breaks inside quoted fields to the end of their row, so that each row is one
/// line and all keep their line numbers. Returns the number of such fields.
std::size_t joinQuotedLines(std::string& text);

} // namespace trigon::io
