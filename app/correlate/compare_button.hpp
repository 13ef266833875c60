#pragma once

#include "app/correlate/study.hpp"
#include "app/shell/workspace.hpp"

#include <QToolButton>

#include <set>

namespace trigon::app::correlate {

/// Its menu chooses the results that the study is compared with: runs of the job list, files, or a
/// new run of the same job with another slop.
class CompareButton : public QToolButton {
    Q_OBJECT
public:
    CompareButton(Study& study, Workbench workbench, const JobDocument& document);

    void compareWithRun(Run& run);
    void compareWithFile(const std::filesystem::path& result, const QString& name = {});

signals:
    void failed(const QString& reason);

private:
    [[nodiscard]] std::set<std::filesystem::path> compared() const;
    void compareOnly(const Value::List& files);
    void fillMenu();

    void runAndCompare(double slop);
    void chooseFile();
    void take(const std::filesystem::path& result, const QString& name, const Frame& frame);

    Study& study_;
    Workbench workbench_;
    const JobDocument& document_;
    std::set<std::filesystem::path> reading_;
};

} // namespace trigon::app::correlate
