#pragma once

#include "app/forms/editor.hpp"

#include <map>
#include <string>

namespace trigon::app::scatter {

/// The hand-made editors of scattering jobs, by the names that their fields give.
std::map<std::string, EditorFactory> editorFactories();

} // namespace trigon::app::scatter
