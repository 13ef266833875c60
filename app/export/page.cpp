#include "app/export/page.hpp"

#include "core/error.hpp"
#include "views/panel.hpp"
#include "views/scene.hpp"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <fmt/format.h>

#include <cmath>

namespace trigon::app {
namespace {

constexpr double millimetresPerPixel = 25.4 / 96;
/// What is an image in a vector figure has 400 dots to the inch.
constexpr double printRatio = 400.0 / 96;
/// Beyond this the bodies of a 3D scene are enlarged, since OpenGL's buffers would take gigabytes.
constexpr double longestSceneSide = 4096;
constexpr int titleHeight = 24;
constexpr QSizeF usualPage{520, 390};
constexpr QSizeF leastView{200, 140};

/// With the room of its title.
QRectF placeOf(const views::View& view)
{
    return QRectF(view.mapTo(view.window(), QPoint()), view.size()).adjusted(0, -titleHeight, 0, 0);
}

QRectF boundsOf(const Views& views)
{
    QRectF bounds;
    for (const views::View* view : views) {
        bounds |= placeOf(*view);
    }
    return bounds;
}

double areaOf(QSizeF size)
{
    return size.width() * size.height();
}

QSizeF pageFor(const Views& views, const ExportSettings& settings)
{
    const QSizeF bounds = boundsOf(views).size();
    const double area = areaOf(views.size() > 1 ? bounds : usualPage);
    const double perUnit =
        settings.onPaper() ? 1 / millimetresPerPixel : std::sqrt(area / areaOf(settings.size));
    const QSizeF page = settings.size * perUnit / settings.textScale;
    // Type shrinks where a view would have no room left for its data.
    const QSizeF least = views.size() > 1 ? 0.7 * bounds : leastView;
    return page * std::max({1.0, least.width() / page.width(), least.height() / page.height()});
}

const views::Theme& themeFor(const views::View& view, const ExportSettings& settings)
{
    return settings.light ? views::paperTheme() : view.theme();
}

} // namespace

Page::Page(Views views, ExportSettings settings, QString stamp)
    : views_(std::move(views)), settings_(std::move(settings)), stamp_(std::move(stamp))
{
    QSizeF& size = settings_.size;
    size = size.isEmpty() ? usualSize(views_, settings_) : size;
    const auto [shorter, longer] = std::minmax({size.width(), size.height()});
    if (!(shorter >= settings_.shortestSide() && longer <= settings_.longestSide())) {
        throw InputError(fmt::format("Each side of this figure must be {} to {} {} long.",
                                     settings_.shortestSide(), settings_.longestSide(),
                                     settings_.onPaper() ? "mm" : "pixels"));
    }
    layout_ = pageFor(views_, settings_);
}

QSizeF Page::usualSize(const Views& views, const ExportSettings& settings)
{
    if (views.size() == 1) {
        return settings.onPaper() ? QSizeF(120, 90)
                                  : QSizeF(4, 3) * (settings.isMovie() ? 320 : 520);
    }
    const QSizeF bounds = boundsOf(views).size();
    return (settings.onPaper() ? bounds * millimetresPerPixel
                               : bounds.scaled(1920, 1920, Qt::KeepAspectRatio))
        .toSize();
}

QImage Page::preview(QSize room) const
{
    return imageOf(layout_.scaled(room, Qt::KeepAspectRatio).toSize().expandedTo({1, 1}));
}

QImage Page::imageOf(QSize pixels) const
{
    QImage image(pixels, QImage::Format_RGB32);
    if (image.isNull()) {
        throw Error("There is not enough memory for a picture of this size.");
    }
    QPainter painter(&image);
    paint(painter, pixels, pixels.width() / layout_.width());
    return image;
}

QByteArray Page::document() const
{
    const views::View& first = *views_.front();
    // Type is given in points, so the page has the resolution for which the views lay it out.
    const int resolution = first.logicalDpiY();
    const QSizeF extent = settings_.size / 25.4 * resolution;
    const double pixelRatio =
        printRatio * settings_.size.width() / millimetresPerPixel / layout_.width();
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (settings_.format == Format::Pdf) {
        QPdfWriter pdf(&buffer);
        pdf.setTitle(first.title());
        pdf.setCreator("Trigon");
        pdf.setResolution(resolution);
        pdf.setPageSize(
            QPageSize(settings_.size, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        QPainter painter(&pdf);
        paint(painter, extent, pixelRatio);
    } else {
        QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11); // which can clip
        svg.setOutputDevice(&buffer);
        svg.setTitle(first.title());
        svg.setDescription(first.detail());
        svg.setResolution(resolution);
        svg.setSize(extent.toSize());
        svg.setViewBox(QRectF({}, extent));
        QPainter painter(&svg);
        paint(painter, extent, pixelRatio);
    }
    return buffer.data();
}

void Page::paint(QPainter& painter, QSizeF extent, double pixelRatio) const
{
    const views::Theme& theme = themeFor(*views_.front(), settings_);
    painter.fillRect(QRectF({}, extent).adjusted(0, 0, 2, 2), theme.surface);
    painter.scale(extent.width() / layout_.width(), extent.width() / layout_.width());
    const QRectF bounds = boundsOf(views_);
    const int stampHeight =
        stamp_.isEmpty() || (settings_.titles && views_.size() == 1) ? 0 : titleHeight;
    const QTransform toPage = QTransform::fromTranslate(0, stampHeight)
                                  .scale(layout_.width() / bounds.width(),
                                         (layout_.height() - stampHeight) / bounds.height())
                                  .translate(-bounds.x(), -bounds.y());
    for (views::View* view : views_) {
        QRect cell = toPage.mapRect(placeOf(*view)).toRect();
        if (settings_.titles) {
            paintTitle(painter, *view, QRectF(cell.topLeft(), QSizeF(cell.width(), titleHeight)));
            cell.setTop(cell.top() + titleHeight);
        }
        const double most = qobject_cast<views::Scene*>(view) == nullptr
                                ? pixelRatio
                                : longestSceneSide / std::max(cell.width(), cell.height());
        painter.translate(cell.topLeft());
        view->paintSheet(painter, {cell.size(), std::min(pixelRatio, most), settings_.light,
                                   settings_.onPaper(), settings_.selection});
        painter.translate(-cell.topLeft());
    }
    painter.setFont(views_.front()->font());
    painter.setPen(theme.text);
    painter.drawText(QRectF(0, 0, layout_.width() - 10, titleHeight),
                     Qt::AlignRight | Qt::AlignVCenter, stamp_);
}

void Page::paintTitle(QPainter& painter, const views::View& view, QRectF line) const
{
    const QString detail = view.detail();
    // A movie's stamp would repeat the time that some views give as their detail.
    const bool repeats =
        !stamp_.isEmpty() && detail.section(' ', 0, 0) == stamp_.section(' ', 0, 0);
    painter.setFont(view.font());
    views::paintHeading(painter, line.adjusted(10, 0, -10, 0), view.title(),
                        repeats ? QString() : detail, themeFor(view, settings_));
}

} // namespace trigon::app
