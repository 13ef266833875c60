#include "fuzz/parsers.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

namespace {
trigon::test::Parser chosen = nullptr;
}

/// libFuzzer leaves arguments with two dashes, such as --table, to the program.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments)
{
    for (const char* argument : std::span(*arguments, *count)) {
        for (const auto& [name, parser] : trigon::test::parsers()) {
            chosen = argument == "--" + name ? parser : chosen;
        }
    }
    if (chosen == nullptr) {
        std::fputs("Name a parser, as in --table.\n", stderr);
        std::_Exit(EXIT_FAILURE);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    chosen({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
