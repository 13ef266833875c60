#pragma once

#include "core/frame.hpp"
#include "core/job.hpp"

#include <functional>
#include <string>
#include <vector>

namespace trigon::correlation {

struct MergedParts {
    Job job; ///< without `part`
    Frame result;
};

/// Adds up the results of all parts of one job and forms its estimators. `read` loads the result
/// so named. Refuses a missing, repeated or foreign part.
MergedParts mergeParts(const std::vector<std::string>& names,
                       const std::function<Frame(const std::string&)>& read);

} // namespace trigon::correlation
