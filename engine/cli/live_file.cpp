#include "cli/live_file.hpp"

#include "io/replace_file.hpp"

#include <sys/utsname.h>

#include <fstream>
#include <sstream>

namespace trigon::cli {

std::filesystem::path livePath(const std::filesystem::path& result)
{
    return io::withSuffix(result, ".live");
}

std::filesystem::path cancelPath(const std::filesystem::path& result)
{
    return io::withSuffix(result, ".cancel");
}

void writeLiveFile(const std::filesystem::path& result, const Message& state)
{
    io::writeWholeFile(livePath(result), encode(state));
}

std::optional<Message> readLiveFile(const std::filesystem::path& result)
{
    return readMessageFile(livePath(result));
}

std::optional<Message> readMessageFile(const std::filesystem::path& file)
{
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    MessageReader reader;
    reader.feed(content.view());
    return reader.next();
}

std::string hostName()
{
    utsname system{};
    uname(&system);
    return system.nodename;
}

} // namespace trigon::cli
