#pragma once

#include "app/export/settings.hpp"

#include <QImage>

namespace trigon::app {

/// One view, or several placed as they are in the window, laid out anew for a page. A picture in
/// pixels looks the same at any resolution; on paper, type is 9 pt times the text scale. All of it
/// runs on the GUI thread and throws `Error`.
class Page {
public:
    /// `stamp` stands at the top right, as the time of a movie's frame does.
    Page(Views views, ExportSettings settings, QString stamp = {});

    static QSizeF usualSize(const Views& views, const ExportSettings& settings);

    [[nodiscard]] QSizeF size() const { return settings_.size; }
    [[nodiscard]] QImage image() const { return imageOf(settings_.size.toSize()); }
    /// The same layout, as large as fits.
    [[nodiscard]] QImage preview(QSize room) const;
    /// The content of an SVG or a PDF file.
    [[nodiscard]] QByteArray document() const;

private:
    [[nodiscard]] QImage imageOf(QSize pixels) const;
    void paint(QPainter& painter, QSizeF extent, double pixelRatio) const;
    void paintTitle(QPainter& painter, const views::View& view, QRectF line) const;

    Views views_;
    ExportSettings settings_;
    QString stamp_;
    QSizeF layout_; ///< in the logical pixels of the views
};

} // namespace trigon::app
