#include "support/scratch.hpp"

#include <fstream>

namespace trigon::test {

std::filesystem::path Scratch::path() const
{
    return folder_.path().toStdString();
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view content)
{
    std::filesystem::path file = path() / name;
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

} // namespace trigon::test
