#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <string_view>

namespace trigon::test {

/// A temporary folder for one test's files.
class Scratch {
public:
    [[nodiscard]] std::filesystem::path path() const;
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const
    {
        return path() / name;
    }
    /// Returns the new file's path.
    std::filesystem::path write(std::string_view name, std::string_view content);

private:
    QTemporaryDir folder_;
};

} // namespace trigon::test
