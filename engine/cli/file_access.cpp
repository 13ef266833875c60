#include "cli/file_access.hpp"

#include "cli/live_file.hpp"
#include "core/error.hpp"
#include "io/replace_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <fstream>

namespace trigon::cli {
namespace {

namespace fs = std::filesystem;
using Milliseconds = std::chrono::sys_time<std::chrono::milliseconds>;

void appendEntry(Value& entries, const fs::directory_entry& entry)
{
    std::error_code gone;
    const auto modified = std::chrono::floor<std::chrono::milliseconds>(
        std::chrono::file_clock::to_sys(entry.last_write_time(gone)));
    if (!gone) {
        const bool folder = entry.is_directory(gone);
        entries.append(Value::Table{{"name", entry.path().filename().string()},
                                    {"folder", folder},
                                    {"size", folder ? 0 : entry.file_size(gone)},
                                    {"modified", modified.time_since_epoch().count()}});
    }
}

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view cause)
{
    throw Error(fmt::format("Cannot {} {}: {}.", action, path.string(), cause));
}

} // namespace

Message answerList(const Request& request)
{
    const fs::path path = request["path"].text();
    Value entries = Value::List{};
    std::error_code error;
    const bool folder = is_directory(path, error);
    if (folder) {
        const fs::directory_iterator content(path, error);
        if (error) {
            fail("list", path, error.message());
        }
        for (const fs::directory_entry& entry : content) {
            appendEntry(entries, entry);
        }
    } else if (!error) {
        appendEntry(entries, fs::directory_entry(path));
    }
    return {Value::Table{{"folder", folder}, {"entries", entries}}, {}};
}

Message answerGet(const Request& request)
{
    constexpr std::size_t pieceBytes = std::size_t{2} << 20U;
    const fs::path path = request["path"].text();
    std::ifstream file(path, std::ios::binary);
    std::vector<std::uint8_t> bytes(pieceBytes);
    file.seekg(request["offset"].integer());
    file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    if (file.fail() && !file.eof()) {
        fail("read", path, std::strerror(errno));
    }
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    Frame piece;
    piece.put("bytes", Array(std::move(bytes)));
    return {Value::Table{{"last", file.eof()}}, piece};
}

Message answerPut(const Request& request, const Frame& piece)
{
    const fs::path path = request["path"].text();
    const fs::path part = io::unfinishedName(path);
    const auto offset = static_cast<std::uintmax_t>(request["offset"].integer());
    const std::span<const std::byte> bytes = piece.at("bytes").bytes();

    std::error_code error;
    if (create_directories(absolute(path).parent_path(), error); error) {
        fail("create", path.parent_path(), error.message());
    }
    if (offset > 0 && file_size(part, error) != offset) {
        fail("write", path, "its earlier pieces are gone");
    }
    std::ofstream file(part, std::ios::binary | (offset > 0 ? std::ios::app : std::ios::trunc));
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    file.close();
    if (file.fail()) {
        const std::string cause = std::strerror(errno);
        io::discard(part);
        fail("write", path, cause);
    }
    if (request["last"] == Value(true)) {
        const Milliseconds modified{std::chrono::milliseconds(request["modified"].integer())};
        last_write_time(part, std::chrono::file_clock::from_sys(modified), error);
        io::replaceFile(part, path);
    }
    return {};
}

} // namespace trigon::cli
