#pragma once

#include "core/value.hpp"

#include <filesystem>
#include <string>

namespace trigon::io {

struct DecodedText {
    std::string text;     ///< UTF-8 with no byte-order mark; lines end in LF or CRLF
    std::string encoding; ///< as found: "UTF-8", "UTF-16", "UTF-32" or "Latin-1"
};

/// Takes text as editors and spreadsheets save it. What is neither UTF-16, UTF-32 nor valid UTF-8
/// is read as Latin-1, in its Windows form.
DecodedText decodeText(std::string bytes);

/// The decoded text of a file, which may be gzipped.
std::string readTextFile(const std::filesystem::path& file);

/// The TOML document in a job file.
Value readJobFile(const std::filesystem::path& file);

} // namespace trigon::io
