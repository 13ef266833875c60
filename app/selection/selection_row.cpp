#include "app/selection/selection_row.hpp"

#include "app/file_chooser.hpp"
#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/enclosure.hpp"
#include "core/text.hpp"
#include "views/background.hpp"

#include <fmt/format.h>

namespace trigon::app {
namespace {

/// With every digit, so that the file gives the same points again.
std::string csvOf(const Frame& list)
{
    const auto indices = list.at("index").values<std::int64_t>();
    const auto position = list.at("position").values<double>();
    const auto weights =
        list.has("weight") ? list.at("weight").values<double>() : std::span<const double>();
    std::string text = list.has("weight") ? "index,x,y,z,weight\n" : "index,x,y,z\n";
    for (std::size_t i = 0; i < indices.size(); ++i) {
        fmt::format_to(std::back_inserter(text), "{},{},{},{}", indices[i], position[3 * i],
                       position[3 * i + 1], position[3 * i + 2]);
        text += weights.empty() ? "\n" : fmt::format(",{}\n", weights[i]);
    }
    return text;
}

} // namespace

SelectionRow::SelectionRow(EngineClient& engine, Selectable catalog)
    : engine_(engine), catalog_(std::move(catalog)), text_(new ElidedLabel),
      correlate_(flatButton("Correlate", "Correlate the selected " + catalog_.noun)),
      export_(flatButton("Export…", "Export the selected " + catalog_.noun))
{
    text_->setObjectName(catalog_.noun + " selected");
    QHBoxLayout* row = rowLayout(this, 2);
    row->addWidget(text_, 1);
    row->addWidget(correlate_);
    row->addWidget(export_);
    correlate_->setVisible(catalog_.correlate != nullptr);
    say("Counting the " + catalog_.noun + "…");

    connect(export_, &QToolButton::clicked, this, &SelectionRow::chooseFile);
    connect(correlate_, &QToolButton::clicked, this,
            [this] { catalog_.correlate({wanted_, counted_->count, counted_->total}); });
}

void SelectionRow::count(const views::Region& region)
{
    wanted_ = region;
    if (!counting_ && !selected()) {
        askForCount();
    }
}

std::optional<Selected> SelectionRow::selected() const
{
    return counted_ && counted_->region == wanted_ ? counted_ : std::nullopt;
}

void SelectionRow::exportTo(const std::filesystem::path& file)
{
    const Request* request = ask(Value::Table{{"list", true}});
    connect(request, &Request::done, this, [this, file](const Frame& list) {
        auto* writer = new views::Background(this);
        connect(writer, &views::Background::failed, text_, &QLabel::setText);
        const auto write = [list, file] {
            writeTextFile(file, csvOf(list));
            return list.at("index").size();
        };
        writer->run(write, [this, file](std::size_t rows) {
            say(QString("Wrote %1 %2 to %3")
                    .arg(qString(formatCount(rows)), catalog_.noun,
                         qString(file.filename().string())));
        });
    });
}

Request* SelectionRow::ask(Value arguments)
{
    arguments.set("within", enclosureOf(wanted_));
    Request* request =
        engine_.ask(catalog_.job, std::string(selectQuestion), catalog_.about(arguments), this);
    connect(request, &Request::failed, this, [this](const Failure& failure) {
        counted_.reset();
        say("⚠ " + failure.message);
    });
    return request;
}

void SelectionRow::askForCount()
{
    counting_ = ask({});
    connect(counting_, &Request::done, this, [this, region = wanted_](const Frame& answer) {
        counted_ = {region, answer.at("count").values<std::int64_t>()[0],
                    answer.at("rows").values<std::int64_t>()[0]};
        say(QString("%1 of %2 %3 inside")
                .arg(qString(formatCount(counted_->count)), qString(formatCount(counted_->total)),
                     catalog_.noun));
        counting_ = nullptr;
        count(wanted_);
    });
}

void SelectionRow::chooseFile()
{
    chooseFileToSave(*this, {"Export the Selection", "CSV (*.csv)", "selection.csv"},
                     [this](const std::filesystem::path& file) { exportTo(file); });
}

void SelectionRow::say(const QString& text)
{
    text_->setText(text);
    correlate_->setEnabled(counted_ && counted_->count > 1);
    export_->setEnabled(counted_ && counted_->count > 0);
}

} // namespace trigon::app
