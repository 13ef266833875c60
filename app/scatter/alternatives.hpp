#pragma once

#include "app/forms/editor.hpp"

/// Editors for tables that can state one thing in several ways, such as by energy or by wavelength.
namespace trigon::app::scatter {

Editor* makeBeamEditor(const Binding& key);
/// Of one material.
Editor* makeConstantsEditor(const Binding& key);
Editor* makeDetectorEditor(const Binding& key);

} // namespace trigon::app::scatter
