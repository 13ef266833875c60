#pragma once

#include "core/value.hpp"

#include <QString>

#include <filesystem>
#include <vector>

namespace trigon::app {

/// A job of resources/examples, which is compiled into the program.
struct Example {
    QString name; ///< the stem of its files
    QString title;
    QString description;
    Value content;

    [[nodiscard]] QString thumbnail() const { return ":/examples/" + name + ".png"; }
};

/// In the order of resources/examples/order.txt; those that it leaves out come last.
std::vector<Example> examples();

/// Copies the examples' data files into the user's folder, where the engine can read them, and
/// returns the directory against which their paths resolve. Throws `Error`.
std::filesystem::path unpackExamples();

} // namespace trigon::app
