#include "io/file_content.hpp"

#include "core/memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <memory>

namespace trigon::io {
namespace {

namespace fs = std::filesystem;

using Stream = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

/// zlib passes on unchanged what is not gzipped.
Stream openStream(const fs::path& file)
{
    requireReadable(file);
    Stream stream(gzopen(file.c_str(), "rb"), gzclose);
    if (!stream) {
        throw InputError(fmt::format("{} cannot be opened.", file.string()));
    }
    return stream;
}

void checkStream(const Stream& stream, const fs::path& file)
{
    int status = Z_OK;
    gzerror(stream.get(), &status);
    if (status == Z_ERRNO) {
        throw InputError(fmt::format("{} cannot be read to its end.", file.string()));
    }
    if (status != Z_OK) {
        throw InputError(fmt::format("{}: the gzip data are {}. Copy or download the file again.",
                                     file.string(),
                                     status == Z_BUF_ERROR ? "cut short" : "damaged"));
    }
}

} // namespace

void requireReadable(const fs::path& file)
{
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        const bool windowsPath = file.string().find('\\') != std::string::npos;
        throw InputError(fmt::format("{}: there is no such file.{}", file.string(),
                                     windowsPath ? " Write / between folders, not \\." : ""));
    }
    if (fs::is_directory(status)) {
        throw InputError(fmt::format("{} is a folder. Name a file in it.", file.string()));
    }
    if (!error && !fs::is_regular_file(status)) {
        throw InputError(
            fmt::format("{} is a pipe or a device. Save its content in a file.", file.string()));
    }
    if (!std::ifstream(file)) {
        throw InputError(fmt::format("{} cannot be opened. Check its permissions.", file.string()));
    }
}

std::string readContent(const fs::path& file, std::size_t most, Sink* sink)
{
    constexpr std::size_t step = std::size_t{1} << 22U;
    const Stream stream = openStream(file);
    const std::size_t stored = fs::file_size(file);
    std::string content;
    const auto reserve = [&](std::size_t bytes) {
        // Growing holds the old content too, and comes to less than this.
        requireMemory(static_cast<double>(content.empty() ? bytes : 2 * bytes), file.string(),
                      "Split it into several files.");
        content.reserve(bytes);
    };
    reserve(std::min(most, stored + 1));
    while (content.size() < most && gzeof(stream.get()) == 0) {
        const std::size_t filled = content.size();
        if (filled == content.capacity()) {
            reserve(std::min(most, 2 * filled));
        }
        content.resize(std::min({most, filled + step, content.capacity()}));
        const int got = gzread(stream.get(), &content[filled], content.size() - filled);
        checkStream(stream, file);
        content.resize(filled + std::max(got, 0));
        if (sink != nullptr) {
            sink->throwIfCancelled();
            // The rest of the phase is for making sense of it.
            sink->progress(0.3 * static_cast<double>(gzoffset(stream.get())) / (stored + 1.0));
        }
    }
    return content;
}

bool isGzipped(const fs::path& file)
{
    return gzdirect(openStream(file).get()) == 0;
}

std::string endingOf(const fs::path& file)
{
    return lowercase((file.extension() == ".gz" ? file.stem() : file).extension().string());
}

} // namespace trigon::io
