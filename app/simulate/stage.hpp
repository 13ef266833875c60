#pragma once

#include "core/frame.hpp"

#include <QWidget>

class QCheckBox;
class QSplitter;

namespace trigon::views {
class Chart;
class HeatMap;
class Panel;
class PointCloud;
struct Curve;
} // namespace trigon::views

namespace trigon::app::simulate {

/// A frame, and what its run is called.
struct Act {
    QString name;
    Frame frame;
    Frame halos; ///< for the rings and the mass function, which outlast their output
    Frame newest;
};

/// The pictures of one run, or of two side by side with linked cameras.
class Stage : public QWidget {
public:
    Stage();

    /// `other` has an empty frame unless it is to be compared.
    void display(Act own, Act other);
    /// Of the run's own particles.
    [[nodiscard]] views::PointCloud& cloud() const { return *box_.view; }
    [[nodiscard]] views::Panel& cloudPanel() const { return *box_.panel; }

private:
    template <typename View>
    struct Pane {
        View* view;
        views::Panel* panel;
    };

    template <typename View, typename Made = View>
    static Pane<View> makePane(const QString& title, const QString& placeholder = {});

    [[nodiscard]] bool comparing() const { return other_.frame.has("view/position"); }
    /// One curve for each run on show.
    [[nodiscard]] std::vector<views::Curve> curves(views::Curve (*make)(const Frame&,
                                                                        const QString&, int),
                                                   Frame Act::* source = &Act::frame) const;
    void drawHalos();
    void drawDomains();
    void drawPower();
    void drawAccuracy();
    void arrange();

    Act own_;
    Act other_;
    Pane<views::PointCloud> box_;
    Pane<views::PointCloud> otherBox_;
    Pane<views::HeatMap> slab_;
    Pane<views::Chart> power_;
    Pane<views::Chart> ratio_;
    Pane<views::Chart> masses_;
    Pane<views::Chart> energy_;
    Pane<views::Chart> forces_;
    Pane<views::Chart> balance_;
    QCheckBox* markHalos_;
    QCheckBox* showDomains_;
    QSplitter* pictures_;
};

} // namespace trigon::app::simulate
