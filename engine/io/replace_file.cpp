#include "io/replace_file.hpp"

#include "core/error.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

namespace trigon::io {
namespace {

void renameUnless(bool failed, const std::filesystem::path& from, const std::filesystem::path& to)
{
    std::error_code error(failed ? errno : 0, std::system_category());
    if (!failed) {
        std::filesystem::rename(from, to, error);
    }
    if (failed || error) {
        discard(from);
        throw Error(fmt::format("Cannot write {}: {}.", to.string(), error.message()));
    }
}

} // namespace

std::filesystem::path withSuffix(std::filesystem::path path, std::string_view suffix)
{
    path += suffix;
    return path;
}

void replaceFile(const std::filesystem::path& finished, const std::filesystem::path& path)
{
    const int descriptor = open(finished.c_str(), O_RDONLY | O_CLOEXEC);
    const bool failed = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL);
    if (descriptor >= 0) {
        close(descriptor);
    }
    renameUnless(failed, finished, path);
}

void writeWholeFile(const std::filesystem::path& path, std::string_view content)
{
    std::ofstream file(unfinishedName(path), std::ios::binary);
    file << content;
    file.close();
    renameUnless(file.fail(), unfinishedName(path), path);
}

bool isLocked(const std::filesystem::path& file)
{
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return locked;
}

void discard(const std::filesystem::path& file)
{
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
}

} // namespace trigon::io
