#include "support/registry.hpp"

#include <QCoreApplication>
#include <QTest>

#include <filesystem>
#include <map>

namespace trigon::test {
namespace {

std::map<QString, TestFactory>& tests()
{
    static std::map<QString, TestFactory> registered;
    return registered;
}

} // namespace

bool addTest(TestFactory make, const std::source_location& where) noexcept
{
    const std::filesystem::path file = where.file_name();
    const QString name = QString::fromStdString(file.parent_path().filename() / file.filename());
    return tests().emplace(name.chopped(qstrlen("_test.cpp")), make).second;
}

int runTests()
{
    QStringList arguments = QCoreApplication::arguments();
    const bool named = arguments.size() > 1 && !arguments[1].startsWith('-');
    const QString wanted = named ? arguments.takeAt(1) : QString();
    int ran = 0;
    int failed = 0;
    for (const auto& [name, make] : tests()) {
        if (!named || name == wanted || name.startsWith(wanted + '/')) {
            ++ran;
            failed += QTest::qExec(make().get(), arguments);
        }
    }
    if (ran == 0) {
        qCritical() << "There is no test" << wanted;
    }
    return ran == 0 || failed > 0 ? 1 : 0;
}

} // namespace trigon::test
