#pragma once

#include <map>
#include <string>
#include <string_view>

namespace trigon::test {

/// Takes any bytes, and says whether they were accepted. It throws only if Trigon is at fault.
using Parser = bool (*)(std::string_view bytes);

/// By the names of their folders in corpus/.
const std::map<std::string, Parser>& parsers();

} // namespace trigon::test
