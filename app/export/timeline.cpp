#include "app/export/timeline.hpp"

#include "app/shell/workspace.hpp"
#include "views/view.hpp"

#include <QAbstractButton>
#include <QLabel>
#include <QSlider>

namespace trigon::app {
namespace {

class Mark : public QObject {
public:
    explicit Mark(Timeline marked) : QObject(marked.slider), timeline(marked) {}

    Timeline timeline;
};

constexpr const char* markName = "timeline";

} // namespace

void markTimeline(QSlider& slider, QLabel* label, QAbstractButton* play)
{
    auto* mark = new Mark({&slider, label, play});
    mark->setObjectName(markName);
    if (play == nullptr) {
        return;
    }
    QObject::connect(play, &QAbstractButton::toggled, mark, [&slider](bool playing) {
        const QWidget* root = &slider;
        while (qobject_cast<const Workspace*>(root) == nullptr && !root->isWindow()) {
            root = root->parentWidget();
        }
        holdColourLimits(*root, playing);
    });
}

Timeline Timeline::in(const QWidget& root)
{
    for (QObject* child : root.findChildren<QObject*>(markName)) {
        if (const auto* mark = dynamic_cast<const Mark*>(child)) {
            const QSlider& slider = *mark->timeline.slider;
            if (slider.isVisible() && slider.isEnabled() && slider.maximum() > slider.minimum()) {
                return mark->timeline;
            }
        }
    }
    return {};
}

QString Timeline::text() const
{
    return label == nullptr ? QString::number(slider->value()) : label->text();
}

void holdColourLimits(const QWidget& root, bool hold)
{
    for (views::View* view : root.findChildren<views::View*>()) {
        view->holdColourLimits(hold);
    }
}

} // namespace trigon::app
