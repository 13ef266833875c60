#include "app/lab/stops_editor.hpp"

#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QSlider>

namespace trigon::app::lab {
namespace {

class StopsEditor : public Editor {
public:
    explicit StopsEditor(const Binding& key)
        : Editor(key), slider_(new QSlider(Qt::Horizontal)), label_(plainLabel())
    {
        slider_->setRange(0, static_cast<int>(choices().size()) - 1);
        slider_->setPageStep(1);
        ignoreWheel(*slider_);
        setFocusProxy(slider_);
        label_->setFixedWidth(9 * fontMetrics().horizontalAdvance('0'));
        QHBoxLayout* row = rowLayout(this);
        row->addWidget(slider_, 1);
        row->addWidget(label_);
        connect(slider_, &QSlider::sliderPressed, &key.document(), &JobDocument::beginDrag);
        connect(slider_, &QSlider::sliderReleased, &key.document(), &JobDocument::endDrag);
        connect(slider_, &QSlider::valueChanged, this,
                [this](int stop) { binding().set(choices().at(stop).name); });
    }

    void refresh() override
    {
        const auto chosen =
            std::ranges::find(choices(), binding().value().textOr(""), &Field::Choice::name);
        label_->setText(chosen == choices().end() ? "?" : qString(chosen->label));
        slider_->setValue(static_cast<int>(chosen - choices().begin()));
    }

private:
    [[nodiscard]] const std::vector<Field::Choice>& choices() const
    {
        return binding().field->choices;
    }

    QSlider* slider_;
    QLabel* label_;
};

} // namespace

Editor* makeStopsEditor(const Binding& binding)
{
    return new StopsEditor(binding);
}

} // namespace trigon::app::lab
