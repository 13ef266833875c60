#include "cli/timeline.hpp"

#include "cli/live_file.hpp"
#include "core/timeline.hpp"
#include "io/replace_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace trigon::cli {
namespace {

namespace fs = std::filesystem;

fs::path folderOf(const fs::path& result)
{
    return io::withSuffix(result, ".frames");
}

fs::path fileOf(const fs::path& folder, const TimelineMark& mark)
{
    return folder / fmt::format("t{}.{}", mark.time, mark.landmark ? "landmark" : "frame");
}

/// By rising time. Files of other names are not ours, and are left alone.
std::vector<TimelineMark> listMarks(const fs::path& folder)
{
    std::vector<TimelineMark> marks;
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(folder, absent)) {
        const std::string stem = file.stem().string();
        TimelineMark mark{0, file.extension() == ".landmark"};
        std::from_chars(stem.data() + 1, stem.data() + stem.size(), mark.time);
        if (fileOf(folder, mark) == file) {
            marks.push_back(mark);
        }
    }
    std::ranges::sort(marks, {}, &TimelineMark::time);
    return marks;
}

} // namespace

TimelineWriter::TimelineWriter(const fs::path& result, double budgetBytes)
    : folder_(folderOf(result)), budgetBytes_(budgetBytes)
{
}

void TimelineWriter::keep(const Frame& frame)
{
    const TimelineMark added = timelineMark(frame).value();
    if (!std::exchange(started_, true)) {
        create_directories(folder_);
        for (const TimelineMark& mark : listMarks(folder_)) {
            if (mark.time >= added.time) {
                io::discard(fileOf(folder_, mark));
            }
        }
    }
    const std::string bytes = encode({{}, frame});
    io::writeWholeFile(fileOf(folder_, added), bytes);

    std::vector<TimelineMark> marks = listMarks(folder_);
    while (marks.size() > timelineCapacity(budgetBytes_, bytes.size())) {
        const auto dropped = marks.begin() + leastMissed(marks);
        io::discard(fileOf(folder_, *dropped));
        marks.erase(dropped);
    }
}

Message readTimeline(const fs::path& result, std::optional<double> time)
{
    std::vector<TimelineMark> marks = listMarks(folderOf(result));
    Value::List times;
    std::ranges::transform(marks, std::back_inserter(times), &TimelineMark::time);
    Message answer{Value::Table{{"times", times}}, {}};
    if (time) {
        std::ranges::stable_sort(
            marks, {}, [&](const TimelineMark& mark) { return std::abs(mark.time - *time); });
        for (const TimelineMark& mark : marks) { // the run may drop one meanwhile
            if (const auto message = readMessageFile(fileOf(folderOf(result), mark))) {
                answer.frame = message->frame;
                break;
            }
        }
    }
    return answer;
}

} // namespace trigon::cli
