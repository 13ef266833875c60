#include "io/text_encoding.hpp"

#include "core/toml.hpp"
#include "io/file_content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>

namespace trigon::io {
namespace {

using namespace std::string_view_literals;

void appendUtf8(std::string& text, char32_t code)
{
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned tail = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
    text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (unsigned left = tail; left > 0; --left) {
        text += static_cast<char>(0x80U | ((code >> (6 * (left - 1))) & 0x3FU));
    }
}

bool isUtf8(std::string_view text)
{
    for (std::size_t at = 0; at < text.size();) {
        if (std::uint64_t word = 0; at + sizeof word <= text.size()) {
            std::memcpy(&word, &text[at], sizeof word);
            if ((word & 0x8080808080808080U) == 0) {
                at += sizeof word;
                continue;
            }
        }
        const auto lead = static_cast<unsigned char>(text[at++]);
        if (lead >= 0x80 && (lead < 0xC2 || lead > 0xF4)) {
            return false;
        }
        for (int tail = std::countl_one(lead) - 1; tail > 0; --tail, ++at) {
            if (at == text.size() || std::countl_one(static_cast<unsigned char>(text[at])) != 1) {
                return false;
            }
        }
    }
    return true;
}

std::string fromLatin1(std::string_view bytes)
{
    // Windows puts these where Latin-1 has control codes.
    constexpr std::u16string_view from0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string text;
    text.reserve(bytes.size());
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        appendUtf8(text, code >= 0x80 && code < 0xA0 ? from0x80[code - 0x80] : code);
    }
    return text;
}

struct WideForm {
    std::string_view mark;
    std::size_t width;
    bool bigEndian;
};

std::optional<WideForm> findWideForm(std::string_view bytes)
{
    constexpr std::array marked{WideForm{"\xFF\xFE\0\0"sv, 4, false},
                                WideForm{"\0\0\xFE\xFF"sv, 4, true},
                                WideForm{"\xFF\xFE"sv, 2, false}, WideForm{"\xFE\xFF"sv, 2, true}};
    for (const WideForm& form : marked) {
        if (bytes.starts_with(form.mark)) {
            return form;
        }
    }
    // Without a mark, UTF-16 shows by a zero in every other byte.
    const std::size_t pairs = std::min<std::size_t>(bytes.size() / 2, 256);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < 2 * pairs; ++i) {
        zeros.at(i % 2) += bytes[i] == '\0' ? 1 : 0;
    }
    const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
    if (2 * more > pairs && 16 * fewer < pairs) {
        return WideForm{"", 2, zeros[0] > zeros[1]};
    }
    return std::nullopt;
}

std::string fromWide(std::string_view bytes, const WideForm& form)
{
    const auto unitAt = [&](std::size_t at) {
        char32_t unit = 0;
        for (std::size_t i = 0; i < form.width && at + form.width <= bytes.size(); ++i) {
            const char byte = bytes[at + (form.bigEndian ? i : form.width - 1 - i)];
            unit = (unit << 8U) | static_cast<unsigned char>(byte);
        }
        return unit;
    };
    std::string text;
    text.reserve(bytes.size() / form.width);
    for (std::size_t at = form.mark.size(); at + form.width <= bytes.size(); at += form.width) {
        char32_t code = unitAt(at);
        if (code >> 10U == 0x36 && unitAt(at + form.width) >> 10U == 0x37) { // a surrogate pair
            at += form.width;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unitAt(at) & 0x3FFU);
        }
        appendUtf8(text, code >> 11U == 0x1B || code > 0x10FFFF ? U'\uFFFD' : code);
    }
    return text;
}

void replaceLoneReturns(std::string& text)
{
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n') {
            text[at] = '\n';
        }
    }
}

} // namespace

DecodedText decodeText(std::string bytes)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    DecodedText decoded{std::move(bytes), "UTF-8"};
    std::string& text = decoded.text;
    if (const auto form = findWideForm(text)) {
        decoded = {fromWide(text, *form), form->width == 2 ? "UTF-16" : "UTF-32"};
    }
    while (text.starts_with(mark)) {
        text.erase(0, mark.size());
    }
    if (text.ends_with('\x1A')) { // DOS ends a file so
        text.pop_back();
    }
    replaceLoneReturns(text);
    if (!isUtf8(text)) {
        decoded = {fromLatin1(text), "Latin-1"};
    }
    return decoded;
}

std::string readTextFile(const std::filesystem::path& file)
{
    return decodeText(readContent(file)).text;
}

Value readJobFile(const std::filesystem::path& file)
{
    constexpr std::size_t longestJob = std::size_t{1} << 26U;
    std::string bytes = readContent(file, longestJob);
    const bool tooLong = bytes.size() == longestJob;
    const std::string text = decodeText(std::move(bytes)).text;
    if (tooLong || text.find('\0') != std::string::npos) {
        throw InputError(fmt::format("{} is no job file. A job is TOML text, such as "
                                     "`trigon-engine template` prints.",
                                     file.string()));
    }
    return parseToml(text, file.string());
}

} // namespace trigon::io
