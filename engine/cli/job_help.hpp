#pragma once

#include "core/job.hpp"

#include <string>

/// Text about job kinds, all of it made from their declarations.
namespace trigon::cli {

/// A typical job of this kind with every key explained, and its other keys listed in comments.
std::string jobTemplate(const JobKind& kind);

/// The Markdown reference of all kinds.
std::string jobReference();

} // namespace trigon::cli
