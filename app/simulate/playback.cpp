#include "app/simulate/playback.hpp"

#include <algorithm>
#include <cmath>

namespace trigon::app::simulate {

std::optional<double> timeOf(const Frame& frame)
{
    const std::optional<TimelineMark> mark = timelineMark(frame);
    return mark ? std::optional(mark->time) : std::nullopt;
}

void Playback::open(std::filesystem::path result)
{
    delete fetching_;
    result_ = std::move(result);
    newest_ = {};
    shown_ = {};
    wanted_.reset();
    marks_.clear();
    kept_.clear();
    halos_.clear();
    listed_ = result_.empty();
}

void Playback::advance(const Frame& newest)
{
    newest_ = newest;
    keep(newest);
    if (!wanted_ || timeOf(shown_) == timeOf(newest)) {
        show(newest);
    }
    refresh();
}

void Playback::seek(std::optional<double> time)
{
    wanted_ = time;
    refresh();
}

Frame Playback::latestHalos() const
{
    const std::optional<double> time = timeOf(shown_);
    const auto later = time ? halos_.upper_bound(*time) : halos_.begin();
    return later == halos_.begin() ? shown_ : std::prev(later)->second;
}

void Playback::keep(const Frame& frame)
{
    constexpr double budgetBytes = 256e6;
    const std::optional<TimelineMark> mark = timelineMark(frame);
    if (!mark) {
        return;
    }
    std::erase_if(marks_, [&](const TimelineMark& known) { return known.time >= mark->time; });
    marks_.push_back(*mark);
    if (!result_.empty()) {
        return;
    }
    kept_.resize(marks_.size());
    kept_.back() = frame;
    if (marks_.size() > timelineCapacity(budgetBytes, frame.bytes())) {
        const std::ptrdiff_t dropped = leastMissed(marks_);
        marks_.erase(marks_.begin() + dropped);
        kept_.erase(kept_.begin() + dropped);
    }
}

void Playback::refresh()
{
    if (marks_.empty() || !fetching_.isNull()) {
        return;
    }
    const double time = wanted_.value_or(marks_.back().time);
    const auto nearest = std::ranges::min_element(
        marks_, {}, [time](const TimelineMark& mark) { return std::abs(mark.time - time); });
    if (!listed_ && time < marks_.back().time) {
        fetch(time);
    } else if (nearest->time == timeOf(shown_)) {
        return;
    } else if (nearest->time == timeOf(newest_)) {
        show(newest_);
    } else if (result_.empty()) {
        show(kept_[nearest - marks_.begin()]);
    } else {
        fetch(nearest->time);
    }
}

void Playback::fetch(double time)
{
    fetching_ = engine_.send(
        Value::Table{{"op", "timeline"}, {"result", result_.string()}, {"time", time}}, this);
    connect(fetching_, &Request::done, this, [this](const Frame& frame, const Value& header) {
        fetching_.clear();
        listed_ = true;
        const TimelineMark newest = marks_.back();
        marks_.clear();
        for (const Value& stored : header["times"].list()) {
            if (stored.number() < newest.time) {
                marks_.push_back({stored.number()});
            }
        }
        marks_.push_back(newest);
        if (timeOf(frame) && wanted_) {
            show(frame);
        }
        if (timeOf(frame) || marks_.size() == 1) { // else the files are unreadable: do not insist
            refresh();
        }
    });
}

void Playback::show(const Frame& frame)
{
    shown_ = frame;
    if (const std::optional<double> time = timeOf(frame); time && frame.has("view/halos/mass")) {
        Frame& halos = halos_[*time];
        halos.attributes = frame.attributes;
        for (const char* name :
             {"view/halos/x", "view/halos/y", "view/halos/z", "view/halos/mass"}) {
            halos.put(name, frame.at(name));
        }
    }
    emit changed();
}

} // namespace trigon::app::simulate
