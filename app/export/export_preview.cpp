#include "app/export/export_preview.hpp"

#include "app/export/page.hpp"
#include "app/widgets.hpp"
#include "core/error.hpp"
#include "views/model.hpp"
#include "views/number_text.hpp"
#include "views/view.hpp"

namespace trigon::app {
namespace {

constexpr QSize pictureSize{400, 300};

QString describeData(const views::View& view, Format format)
{
    const views::Table table = view.table();
    QStringList lines{QString("%L1 rows of").arg(table.rows)};
    for (const views::Column& column : table.columns) {
        lines << views::axisTitle(column.name, column.unit);
    }
    if (format == Format::Csv) {
        return lines.join('\n');
    }
    return view.model().isGrid() ? "A rectilinear grid on the edges of the bins."
                                 : "The points, lines and surfaces of this view.";
}

} // namespace

ExportPreview::ExportPreview()
{
    setAccessibleName("Preview");
    setTextFormat(Qt::PlainText);
    setAlignment(Qt::AlignCenter);
    setWordWrap(true);
    setFixedSize(pictureSize + QSize(12, 12));
    setLook(*this, "item");
}

void ExportPreview::draw(const Views& views, const ExportSettings& settings)
{
    try {
        if (views.isEmpty()) {
            setText("This view is no longer on show.");
        } else if (settings.isData()) {
            setText(describeData(*views.front(), settings.format));
        } else {
            QImage picture = Page(views, settings).preview(pictureSize * devicePixelRatioF());
            picture.setDevicePixelRatio(devicePixelRatioF());
            setPixmap(QPixmap::fromImage(picture));
        }
    } catch (const Error& error) {
        setText(error.what());
    }
}

} // namespace trigon::app
