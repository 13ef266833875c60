#pragma once

#include <QObject>

#include <memory>
#include <source_location>

namespace trigon::test {

/// The exit status that CTest reports as a skip.
constexpr int skipStatus = 77;

using TestFactory = std::unique_ptr<QObject> (*)();

bool addTest(TestFactory make, const std::source_location& where) noexcept;

/// Each tests/FOLDER/NAME_test.cpp ends with `const bool registered = registerTest<ItsClass>();`.
template <typename Test>
bool registerTest(const std::source_location& where = std::source_location::current()) noexcept
{
    return addTest([]() -> std::unique_ptr<QObject> { return std::make_unique<Test>(); }, where);
}

/// `PROGRAM [FOLDER[/NAME] [Qt Test options]]` runs the tests so named, or all. Needs a Qt
/// application.
int runTests();

} // namespace trigon::test
