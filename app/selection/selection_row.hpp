#pragma once

#include "app/client/engine_client.hpp"
#include "app/selection/selectable.hpp"

#include <QPointer>
#include <QWidget>

class QLabel;
class QToolButton;

namespace trigon::app {

/// How many of one catalog's points a region holds ("NOUN selected"), with buttons to correlate
/// and export them. One count is under way at a time, and the newest region goes next.
class SelectionRow : public QWidget {
    Q_OBJECT
public:
    SelectionRow(EngineClient& engine, Selectable catalog);

    void count(const views::Region& region);
    /// Nothing until the newest region has been counted.
    [[nodiscard]] std::optional<Selected> selected() const;
    /// Writes the points of the newest region as CSV, in the background.
    void exportTo(const std::filesystem::path& file);

private:
    Request* ask(Value arguments);
    void askForCount();
    void chooseFile();
    void say(const QString& text);

    EngineClient& engine_;
    Selectable catalog_;
    views::Region wanted_;
    std::optional<Selected> counted_;
    QPointer<Request> counting_;
    QLabel* text_;
    QToolButton* correlate_;
    QToolButton* export_;
};

} // namespace trigon::app
