#include "app/simulate/stage.hpp"

#include "app/simulate/figures.hpp"
#include "app/widgets.hpp"
#include "views/number_text.hpp"
#include "views/panel.hpp"
#include "views/remember.hpp"

#include <QCheckBox>
#include <QSplitter>

namespace trigon::app::simulate {
namespace {

using namespace views;

PlotAxis wavenumberAxis()
{
    return {"k", "h/Mpc", Scale::Log};
}

QString redshiftText(const Frame& frame)
{
    const Value& redshift = frame.attributes["view/redshift"];
    return redshift.isNumber() ? "z = " + numberText(redshift.number(), 3) : QString();
}

/// Its colours run as the particles' do: on a light background, dense is dark.
class Slab : public HeatMap {
public:
    Slab() { connect(this, &View::themeChanged, this, &Slab::recolour); }

protected:
    void recolour() override
    {
        HeatMap::recolour();
        if (!theme().dark && colourStyle().map != ColourMap::Diverging) {
            fitColours(colourValues(), {1, 0});
        }
    }
};

} // namespace

template <typename View, typename Made>
Stage::Pane<View> Stage::makePane(const QString& title, const QString& placeholder)
{
    auto* view = new Made;
    view->setObjectName(title);
    view->setPlaceholder(placeholder);
    return {view, new Panel(title, view)};
}

Stage::Stage()
    : box_(makePane<PointCloud>("Particles", "Press Run to grow a universe")),
      otherBox_(makePane<PointCloud>("Compared particles")),
      slab_(makePane<HeatMap, Slab>("Density slab", "A slice through the box")),
      power_(makePane<Chart>("Power spectrum", "P(k) against linear theory")),
      ratio_(makePane<Chart>("Ratio of P(k)")),
      masses_(makePane<Chart>("Mass function", "Halos are found at the timeline's ticks")),
      energy_(makePane<Chart>("Energy drift", "How well the run keeps its energy")),
      forces_(makePane<Chart>("Accelerations")), balance_(makePane<Chart>("Load balance")),
      markHalos_(new QCheckBox("Mark halos")), showDomains_(new QCheckBox("Domains")),
      pictures_(split(Qt::Horizontal, {{box_.panel, 60}, {otherBox_.panel, 60}, {slab_.panel, 40}}))
{
    // Fixed colours let moments and runs be compared.
    for (PointCloud* cloud : {box_.view, otherBox_.view}) {
        cloud->setColourStyle({ColourMap::Inferno, Scale::Log, 0, Range{0.7, 300}});
    }
    slab_.view->setColourStyle({ColourMap::Inferno, Scale::Log, 0, Range{0.15, 40}});
    slab_.view->setAxes({"x", "Mpc/h"}, {"y", "Mpc/h"});
    slab_.view->setEqualAspect(true);
    ratio_.view->setAxes(wavenumberAxis(), {"Ratio"});
    ratio_.view->setOverlays({.guides = {{Qt::Horizontal, 1}}});
    masses_.view->setAxes({"M", "M☉/h", Scale::Log}, {"n(>M)", "h³/Mpc³", Scale::Log});

    forces_.view->setAxes({"|∇Φ|", "(km/s)² h/Mpc", Scale::Log}, {"Share above", "", Scale::Log});
    balance_.view->setAxes({"Rank"}, {"Share / mean"});
    balance_.view->setOverlays({.guides = {{Qt::Horizontal, 1}}});
    box_.panel->addControl(showDomains_);
    showDomains_->setChecked(true);
    showDomains_->setToolTip("Outline the part of the box that each rank owns");
    remember(*showDomains_, "domains");
    box_.panel->addControl(markHalos_);
    markHalos_->setChecked(true);

    QSplitter* charts = split(Qt::Horizontal, {{power_.panel, 1},
                                               {ratio_.panel, 1},
                                               {masses_.panel, 1},
                                               {energy_.panel, 1},
                                               {balance_.panel, 1},
                                               {forces_.panel, 1}});
    QSplitter* rows = split(Qt::Vertical, {{pictures_, 66}, {charts, 34}});
    columnLayout(this)->addWidget(rows);
    remember(*pictures_, "picture_sizes");
    remember(*charts, "chart_sizes");
    remember(*rows, "rows_of_panes");
    remember(*markHalos_, "halo_marks");

    connect(box_.view, &Scene::viewpointChanged, otherBox_.view, &Scene::setViewpoint);
    connect(otherBox_.view, &Scene::viewpointChanged, box_.view, &Scene::setViewpoint);
    linkColours(*box_.view, *otherBox_.view);
    connect(markHalos_, &QCheckBox::toggled, this, &Stage::drawHalos);
    connect(box_.view, &View::themeChanged, this, &Stage::drawHalos);
    connect(showDomains_, &QCheckBox::toggled, this, &Stage::drawDomains);
    connect(box_.view, &View::themeChanged, this, &Stage::drawDomains);
    arrange();
}

void Stage::display(Act own, Act other)
{
    own_ = std::move(own);
    other_ = std::move(other);
    box_.view->setPoints(pointsOf(own_.frame));
    otherBox_.view->setPoints(pointsOf(other_.frame));
    drawHalos();
    drawDomains();
    slab_.view->setCells(slabOf(own_.frame));
    const Value& thickness = own_.frame.attributes["view/slab_thickness"];
    slab_.panel->setTitle(
        "Density slab",
        thickness.isNumber() ? quantityText(thickness.number(), "Mpc/h", 3) + " thick" : "");
    drawPower();
    masses_.view->setCurves(curves(massFunction, &Act::halos));
    masses_.panel->setTitle("Mass function",
                            masses_.view->isEmpty() ? "" : redshiftText(own_.halos));
    drawAccuracy();
    forces_.view->setCurves({accelerationShares(own_.frame)});
    arrange();
}

std::vector<Curve> Stage::curves(Curve (*make)(const Frame&, const QString&, int),
                                 Frame Act::* source) const
{
    if (!comparing()) {
        return {make(own_.*source, "Simulation", 0)};
    }
    return {make(own_.*source, own_.name, 0), make(other_.*source, other_.name, 1)};
}

void Stage::drawHalos()
{
    for (const auto& [pane, act] : {std::pair{box_, &own_}, {otherBox_, &other_}}) {
        Rings rings = markHalos_->isChecked() ? haloRings(act->halos) : Rings();
        QString time = redshiftText(act->frame);
        if (!rings.centres.empty() && redshiftText(act->halos) != time) {
            time += ", halos of " + redshiftText(act->halos);
        }
        const char* const subject = act->frame.has("halos/mass") ? "Halos" : "Particles";
        pane.panel->setTitle(comparing() ? act->name : subject, time);
        rings.colour = withOpacity(pane.view->theme().accent, 0.7);
        pane.view->setPart("halos", std::move(rings));
    }
}

void Stage::drawDomains()
{
    for (const auto& [cloud, act] : {std::pair{box_.view, &own_}, {otherBox_.view, &other_}}) {
        Lines edges = domainEdges(act->frame);
        edges.colour = cloud->theme().success;
        if (showDomains_->isChecked() && !edges.paths.empty()) {
            cloud->setPart("domains", std::move(edges));
        } else if (cloud->hasPart("domains")) {
            cloud->removePart("domains");
        }
    }
    Curve time = rankShares(own_.frame, "seconds", "Force time");
    const QString slowest =
        time.y.empty() ? ""
                       : QString("slowest +%1%").arg(qRound(100 * std::ranges::max(time.y)) - 100);
    balance_.panel->setTitle("Load balance", slowest);
    balance_.view->setCurves({std::move(time), rankShares(own_.frame, "particles", "Particles")});
}

void Stage::drawPower()
{
    std::vector<Curve> spectra = curves(powerCurve);
    if (Curve linear = linearCurve(own_.frame); !linear.x.empty() && !comparing()) {
        spectra.push_back(std::move(linear));
    }
    power_.view->setAxes(wavenumberAxis(),
                         {"P", "Mpc³/h³", Scale::Log, powerLimits({own_.newest, other_.newest})});
    power_.view->setCurves(std::move(spectra));
    ratio_.view->setCurves({powerRatio(own_.frame, other_.frame)});
    const bool sameTime = redshiftText(own_.frame) == redshiftText(other_.frame);
    ratio_.panel->setTitle("Ratio of P(k)",
                           sameTime ? "left over right" : "at different redshifts");
}

void Stage::drawAccuracy()
{
    const Frame& frame = own_.frame;
    // Over the whole run, so that the curve grows while it plays.
    const double end = 1 / (1 + frame.attributes["view/end_redshift"].numberOr(0));
    energy_.view->setAxes({"Scale factor a", "", Scale::Linear, Range{0, end}}, {"Drift", "%"});
    energy_.view->setCurves(curves(energyDrift));
    energy_.panel->setTitle(
        "Energy drift",
        frame.has("accuracy/force_error")
            ? "force error " + numberText(100 * frame.at("accuracy/force_error").at(0), 2) + "%"
            : "Layzer-Irvine");
}

void Stage::arrange()
{
    const std::string kind = own_.frame.attributes["kind"].textOr("nbody");
    const bool isRun = kind == "nbody";
    pictures_->setVisible(isRun || kind == "halos");
    otherBox_.panel->setVisible(comparing());
    slab_.panel->setVisible(isRun && !comparing());
    power_.panel->setVisible(isRun || kind == "power");
    ratio_.panel->setVisible(comparing());
    masses_.panel->setVisible(isRun || kind == "halos");
    energy_.panel->setVisible(isRun && !comparing());
    balance_.panel->setVisible(own_.frame.has("view/domains/low") && !comparing());
    showDomains_->setVisible(own_.frame.has("view/domains/low") ||
                             other_.frame.has("view/domains/low"));
    forces_.panel->setVisible(kind == "forces");
}

} // namespace trigon::app::simulate
