#pragma once

#include "app/forms/editor.hpp"

namespace trigon::app::scatter {

/// A menu of the detector tables that the user has named, which are kept in the settings.
QWidget* makeInstrumentButton(const Binding& detector);

} // namespace trigon::app::scatter
