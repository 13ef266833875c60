#include "app/tracks/display.hpp"

#include <QLineF>

namespace trigon::app::tracks {
namespace {

using SharedEvent = std::shared_ptr<const SeededEvent>;

views::Table hitTable(const SharedEvent& event)
{
    views::Table table{event->hits.size()};
    const auto add = [&](const char* name, const char* unit, auto at) {
        table.columns.push_back(
            {name, unit, [event, at](std::size_t row) { return views::Entry(at(*event, row)); }});
    };
    add("hit", "", [](const auto& all, auto row) { return all.numbers[row]; });
    add("x", "mm", [](const auto& all, auto row) { return all.hits[row].x; });
    add("y", "mm", [](const auto& all, auto row) { return all.hits[row].y; });
    add("z", "mm", [](const auto& all, auto row) { return all.hits[row].z; });
    add("layer", "", [](const auto& all, auto row) { return std::int64_t{all.layers[row]}; });
    if (event->hasTruth()) {
        add("particle", "", [](const auto& all, auto row) { return all.particles[row]; });
    }
    if (!event->pts.empty()) {
        add("pt", "GeV", [](const auto& all, auto row) { return all.pts[row]; });
    }
    return table;
}

template <std::size_t Width>
views::Table chainTable(const SharedEvent& event, const std::vector<std::array<int, Width>>& chains)
{
    views::Table table{chains.size()};
    for (std::size_t place = 0; place < Width; ++place) {
        table.columns.push_back(
            {QString("hit %1").arg(place + 1), "", [event, &chains, place](std::size_t row) {
                 return views::Entry(event->numbers[chains[row][place]]);
             }});
    }
    if constexpr (Width > 2) {
        table.columns.push_back({"pt", "GeV", [event, &chains](std::size_t row) {
                                     return views::Entry(event->momentumOf(chains[row]));
                                 }});
    }
    if (event->hasTruth()) {
        table.columns.push_back({"fake", "", [event, &chains](std::size_t row) {
                                     return views::Entry(std::int64_t{event->isFake(chains[row])});
                                 }});
    }
    return table;
}

} // namespace

void Display::setEvent(SeededEvent event)
{
    if (picked_) {
        const tracking::Hit was = event_->hits[*picked_];
        const auto same = std::ranges::find_if(event.hits, [&](const tracking::Hit& hit) {
            return hit.x == was.x && hit.y == was.y && hit.z == was.z;
        });
        picked_ =
            same == event.hits.end() ? std::nullopt : std::optional<int>(same - event.hits.begin());
    }
    event_ = std::make_shared<SeededEvent>(std::move(event));
    findings_ = picked_ ? findingsAbout(*event_, *picked_) : std::vector<Finding>();
    chosen_.reset();
    redrawStage();
}

void Display::setStage(Stage stage)
{
    stage_ = stage;
    redrawStage();
}

void Display::setTheme(const views::Theme& theme)
{
    if (std::exchange(theme_, &theme) != &theme) {
        redrawStage();
    }
}

void Display::pick(std::optional<int> hit)
{
    if (hit && (*hit < 0 || *hit >= event_->size())) {
        hit.reset();
    }
    const bool fades = hit.has_value() != picked_.has_value();
    picked_ = hit;
    findings_ = hit ? findingsAbout(*event_, *hit) : std::vector<Finding>();
    chosen_.reset();
    fades ? redrawStage() : redrawPick();
}

void Display::walkSeeds(int step)
{
    std::vector<int> starts;
    for (const auto& seed : event_->seeds) {
        if (starts.empty() || starts.back() != seed[0]) {
            starts.push_back(seed[0]);
        }
    }
    std::ranges::sort(starts);
    if (starts.empty()) {
        return;
    }
    if (step > 0) {
        const auto next = std::ranges::upper_bound(starts, picked_.value_or(-1));
        pick(next == starts.end() ? starts.front() : *next);
    } else {
        const auto next = std::ranges::lower_bound(starts, picked_.value_or(0));
        pick(next == starts.begin() ? starts.back() : *std::prev(next));
    }
}

void Display::chooseFinding(std::optional<int> finding)
{
    chosen_ = finding;
    redrawPick();
}

std::optional<int> Display::hitAt(QPointF pixel, const Projector& project) const
{
    constexpr double reach = 9;
    constexpr double handicap = 5;
    std::optional<int> nearest;
    double least = reach;
    for (int hit = 0; hit < event_->size(); ++hit) {
        const tracking::Hit& at = event_->hits[hit];
        const double distance =
            QLineF(pixel, project({at.x, at.y, at.z})).length() + (prominent_[hit] ? 0 : handicap);
        if (distance < least) {
            least = distance;
            nearest = hit;
        }
    }
    return nearest;
}

QString Display::readoutAt(QPointF pixel, const Projector& project) const
{
    const std::optional<int> hit = hitAt(pixel, project);
    return hit ? readoutOf(*event_, *hit, picked_) : QString();
}

views::Table Display::table() const
{
    switch (stage_) {
    case Stage::Hits:
        return hitTable(event_);
    case Stage::Doublets:
        return chainTable(event_, event_->doublets);
    case Stage::Links:
        return chainTable(event_, event_->links);
    default:
        return chainTable(event_, event_->seeds);
    }
}

void Display::redrawStage()
{
    prominent_ = prominentHits(*event_, stage_);
    stageDrawing_ =
        std::make_shared<Drawing>(drawStage(*event_, stage_, picked_.has_value(), *theme_));
    emit stageChanged();
    redrawPick();
}

void Display::redrawPick()
{
    pickDrawing_ = picked_ ? drawPick(*event_, *picked_, findings_, chosen_, *theme_) : Drawing();
    emit pickChanged();
}

} // namespace trigon::app::tracks
