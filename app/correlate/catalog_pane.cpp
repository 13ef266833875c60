#include "app/correlate/catalog_pane.hpp"

#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/axis.hpp"
#include "views/chart.hpp"
#include "views/histogram.hpp"
#include "views/remember.hpp"

#include <QComboBox>
#include <QStackedWidget>

namespace trigon::app::correlate {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 4> catalogNames{
    {{"data", "Data"},
     {"randoms", "Randoms"},
     {"data2", "Second data"},
     {"randoms2", "Second randoms"}}};
constexpr const char* closeUpChoice = "close-up";
constexpr const char* redshiftChoice = "n_of_z";

using views::pointAt;

std::vector<Vec3d> cornersAt(const Array& triangles, std::size_t index)
{
    return {pointAt(triangles, 3 * index), pointAt(triangles, 3 * index + 1),
            pointAt(triangles, 3 * index + 2)};
}

std::optional<views::Box> periodicBox(const Job& job)
{
    const Value& box = job.values["box"];
    if (box.isNull()) {
        return std::nullopt;
    }
    const auto side = [&](std::size_t axis) {
        return (box.isList() ? box.list().at(axis) : box).number();
    };
    return views::Box{{}, {side(0), side(1), side(2)}};
}

/// The points within `reach` of `centre` along every axis, as their nearest images in a box.
Array pointsAround(const Array& points, Vec3d centre, double reach,
                   const std::optional<views::Box>& box)
{
    std::vector<double> kept;
    for (std::size_t index = 0; index < points.size() / 3; ++index) {
        Vec3d offset = pointAt(points, index) - centre;
        for (int axis = 0; axis < 3 && box; ++axis) {
            offset[axis] = std::remainder(offset[axis], box->max[axis]);
        }
        if (std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)}) <= reach) {
            kept.insert(kept.end(),
                        {centre.x + offset.x, centre.y + offset.y, centre.z + offset.z});
        }
    }
    return Array(std::move(kept));
}

} // namespace

CatalogPane::CatalogPane(EngineClient& engine, std::function<void(const Selected&)> correlate)
    : CatalogPane(new QStackedWidget, engine)
{
    selectable_.correlate = std::move(correlate);
}

CatalogPane::CatalogPane(QStackedWidget* pages, EngineClient& engine)
    : Panel("Catalog", pages), pages_(pages), cloud_(new views::PointCloud),
      redshifts_(new views::Chart), choice_(new QComboBox), warning_(messageLabel("warning"))
{
    cloud_->setObjectName("catalog");
    redshifts_->setObjectName("redshifts");
    pages->addWidget(cloud_);
    pages->addWidget(redshifts_);
    choice_->setAccessibleName("Catalog view");
    choice_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    warning_->setObjectName("selection warning");
    warning_->setContentsMargins(8, 2, 8, 4);
    addControl(choice_);
    selection_ = new SelectionTool(*cloud_, engine, *this);
    addFooter(warning_);
    views::remember(*choice_, "catalog_view");
    clear("The catalog will appear here.");

    connect(choice_, &QComboBox::activated, this, &CatalogPane::draw);
    connect(cloud_, &views::View::themeChanged, this, &CatalogPane::drawTriangles);
    connect(cloud_, &views::View::stepped, this, [this](int /*axis*/, int step) {
        if (chosen() == closeUpChoice) {
            closeUp_ += step;
            draw();
        }
    });
}

void CatalogPane::setCatalogs(const Frame& answer, const Job& job)
{
    catalogs_ = answer;
    selectable_.job = job;
    box_ = periodicBox(job);
    const bool wasAngular = std::exchange(angular_, job.values["mode"].textOr("") == "theta");
    const QVariant before = choice_->currentData();
    choice_->clear();
    for (const auto& [key, name] : catalogNames) {
        if (answer.has(std::string(key) + "/position")) {
            choice_->addItem(name, key);
        }
    }
    if (job.kind->name == "triplets") {
        choice_->addItem("Close-up", closeUpChoice);
    }
    if (answer.has("edges/z")) {
        choice_->addItem("n(z)", redshiftChoice);
    }
    choice_->setCurrentIndex(std::max(0, choice_->findData(before)));
    choice_->setVisible(choice_->count() > 1);
    const QString warning = qString(answer.attributes["selection_warning"].textOr(""));
    setMessage(*warning_, warning.isEmpty() ? "" : "⚠ The n(z) of data and randoms differ.");
    warning_->setToolTip(plainTip(warning));
    if (angular_ || wasAngular) {
        cloud_->setHome(usualViewpoint());
    }
    drawRedshifts();
    draw();
}

void CatalogPane::clear(const QString& reason)
{
    catalogs_ = {};
    triangles_ = {};
    choice_->hide();
    setMessage(*warning_, {});
    pages_->setCurrentWidget(cloud_);
    cloud_->setPoints({});
    cloud_->setPlaceholder(reason);
    selection_->setCatalogs({});
}

void CatalogPane::setTriangles(Array triangles)
{
    if (triangles.size() + triangles_.size() == 0) {
        return;
    }
    triangles_ = std::move(triangles);
    closeUp_ = 0;
    chosen() == closeUpChoice ? draw() : drawTriangles();
}

std::string CatalogPane::chosen() const
{
    return catalogs_.arrays.empty() ? "" : choice_->currentData().toString().toStdString();
}

views::Points CatalogPane::pointsOf(const std::string& catalog) const
{
    if (!catalogs_.has(catalog + "/position")) {
        return {};
    }
    return {.positions = catalogs_.at(catalog + "/position"),
            .box = box_,
            .unit = angular_ ? "" : "Mpc/h",
            .total = static_cast<std::size_t>(catalogs_.at(catalog + "/rows").at(0)),
            .noun = catalog.starts_with("randoms") ? "randoms" : "points"};
}

/// Unit vectors appear as to the observer, who looks at their middle.
views::Viewpoint CatalogPane::usualViewpoint() const
{
    const Array directions = angular_ ? pointsOf("data").positions : Array();
    Vec3d behind;
    for (std::size_t index = 0; index < directions.size() / 3; ++index) {
        behind = behind - pointAt(directions, index);
    }
    return angular_ ? views::viewpointFrom(behind) : views::Viewpoint();
}

void CatalogPane::draw()
{
    pages_->setCurrentIndex(chosen() == redshiftChoice ? 1 : 0);
    if (chosen() == closeUpChoice || chosen() == redshiftChoice) {
        selection_->setCatalogs({});
    }
    if (chosen() == closeUpChoice) {
        drawCloseUp();
    } else if (chosen() != redshiftChoice) {
        if (std::exchange(facesTriangle_, false)) {
            cloud_->setHome(usualViewpoint());
        }
        cloud_->setPlaceholder("This catalog has no rows.");
        cloud_->setPoints(pointsOf(chosen()));
        selectable_.catalog = chosen();
        selectable_.noun = cloud_->points().noun;
        selection_->setCatalogs({selectable_});
    }
    drawTriangles();
}

void CatalogPane::drawCloseUp()
{
    const int count = static_cast<int>(triangles_.size() / 9);
    if (count == 0) {
        cloud_->setPlaceholder(
            "Pick a bin that has triangles to see one of them among its neighbours.");
        cloud_->setPoints({});
        return;
    }
    closeUp_ = (closeUp_ % count + count) % count;
    const std::vector<Vec3d> corners = cornersAt(triangles_, closeUp_);
    const Vec3d centre = 1.0 / 3 * (corners[0] + corners[1] + corners[2]);
    double reach = 0;
    for (const Vec3d& corner : corners) {
        reach = std::max(reach, 1.6 * std::sqrt(dot(corner - centre, corner - centre)));
    }
    const Vec3d diagonal{reach, reach, reach};
    cloud_->setPoints({.positions = pointsAround(pointsOf("data").positions, centre, reach, box_),
                       .box = views::Box{centre - diagonal, centre + diagonal},
                       .unit = "Mpc/h"});
    const Vec3d normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    cloud_->setHome(views::viewpointFrom((normal.z < 0 ? -1.0 : 1.0) * normal));
    facesTriangle_ = true;
}

void CatalogPane::drawTriangles()
{
    const bool closeUp = chosen() == closeUpChoice;
    const int count = static_cast<int>(triangles_.size() / 9);
    views::Outlines outlines{{}, cloud_->theme().amongPoints, closeUp ? 2 : 1.4, 0.3};
    for (int index = 0; index < count; ++index) {
        if (closeUp ? index == closeUp_ : chosen() == "data") {
            outlines.polygons.push_back(cornersAt(triangles_, index));
        }
    }
    const QString remark =
        closeUp ? QString("triangle %1 of %2 (← →)").arg(closeUp_ + 1).arg(count)
                : QString("%1 triangle%2 of the bin").arg(count).arg(count == 1 ? "" : "s");
    cloud_->setRemark(outlines.polygons.empty() ? QString() : remark);
    cloud_->setPart("triangles", std::move(outlines));
}

void CatalogPane::drawRedshifts()
{
    std::vector<views::Curve> curves;
    for (const auto& [key, name] : catalogNames) {
        const std::string dataset = std::string(key) + "/n_of_z";
        if (catalogs_.has(dataset) && catalogs_.has("edges/z")) {
            const Axis bins(catalogs_.at("edges/z").toDoubles());
            const bool randoms = dataset.starts_with("randoms");
            curves.push_back({name,
                              views::centresOf(bins),
                              catalogs_.at(dataset).toDoubles(),
                              {},
                              randoms ? views::CurveStyle::Dashed : views::CurveStyle::Bars});
            curves.back().edges = bins.edges();
        }
    }
    redshifts_->setAxes({"redshift z"}, {"share of the weight"});
    redshifts_->setCurves(std::move(curves));
}

} // namespace trigon::app::correlate
