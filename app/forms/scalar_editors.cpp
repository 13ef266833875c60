#include "app/forms/scalar_editors.hpp"

#include "app/file_chooser.hpp"
#include "app/forms/form.hpp"
#include "app/forms/value_edit.hpp"
#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>

#include <cmath>

namespace trigon::app {
namespace {

class FlagEditor : public Editor {
public:
    explicit FlagEditor(const Binding& key) : Editor(key), box_(new QCheckBox)
    {
        rowLayout(this)->addWidget(box_);
        setFocusProxy(box_);
        connect(box_, &QCheckBox::clicked, this, [this](bool on) { binding().set(on); });
    }

    void refresh() override { box_->setChecked(binding().value() == Value(true)); }

private:
    QCheckBox* box_;
};

class ChoiceEditor : public Editor {
public:
    explicit ChoiceEditor(const Binding& key) : Editor(key), box_(formComboBox())
    {
        if (!key.field->required && key.field->fallback.isNull()) {
            box_->addItem("Default", QString());
        }
        for (const Field::Choice& choice : key.field->choices) {
            box_->addItem(qString(choice.label), qString(choice.name));
        }
        rowLayout(this)->addWidget(box_);
        setFocusProxy(box_);
        connect(box_, &QComboBox::currentIndexChanged, this, [this] {
            const std::string name = box_->currentData().toString().toStdString();
            binding().set(name.empty() ? Value() : Value(name));
        });
    }

    void refresh() override
    {
        box_->setCurrentIndex(box_->findData(qString(binding().value().textOr(""))));
    }

private:
    QComboBox* box_;
};

class LineEditor : public Editor {
public:
    explicit LineEditor(const Binding& key) : Editor(key), edit_(new ValueEdit(*key.field))
    {
        edit_->setPlaceholderText(key.field->required ? "required" : "not set");
        rowLayout(this)->addWidget(edit_);
        setFocusProxy(edit_);
        connect(edit_, &ValueEdit::committed, this,
                [this](const Value& value) { binding().set(value); });
    }

    void refresh() override { edit_->setValue(binding().value()); }

protected:
    [[nodiscard]] ValueEdit& edit() const { return *edit_; }

private:
    ValueEdit* edit_;
};

/// Its steps are a power of ten, so that a drag leaves round numbers.
class SliderEditor : public LineEditor {
public:
    SliderEditor(const Binding& key, Form::Range range)
        : LineEditor(key), slider_(new QSlider(Qt::Horizontal))
    {
        const Field& field = *key.field;
        const double span = std::max(range.highest - range.lowest, 1e-300);
        step_ = std::pow(10.0, std::floor(std::log10(span / 150)));
        step_ = field.type == FieldType::Integer ? std::max(step_, 1.0) : step_;
        origin_ = std::round(range.lowest / step_);
        const auto excluded = [](const std::optional<Field::Bound>& bound, double end) {
            return bound && !bound->inclusive && bound->limit == end ? 1 : 0;
        };
        slider_->setRange(excluded(field.lower, range.lowest),
                          positionOf(range.highest) - excluded(field.upper, range.highest));
        slider_->setPageStep(std::max(1, slider_->maximum() / 10));
        slider_->setAccessibleName(qString(field.label) + " slider");
        ignoreWheel(*slider_);
        // The same for all but long units, so that the sliders of a form line up.
        const int digit = fontMetrics().horizontalAdvance('0');
        edit().setFixedWidth(8 * digit + std::max(edit().textMargins().right(), 7 * digit / 2));
        static_cast<QBoxLayout*>(layout())->insertWidget(0, slider_, 1);
        setTabOrder(slider_, &edit());

        connect(slider_, &QSlider::sliderPressed, &key.document(), &JobDocument::beginDrag);
        connect(slider_, &QSlider::sliderReleased, &key.document(), &JobDocument::endDrag);
        connect(slider_, &QSlider::valueChanged, this,
                [this](int position) { binding().set(valueAt(position)); });
    }

    void refresh() override
    {
        LineEditor::refresh();
        slider_->setValue(positionOf(binding().value().numberOr(origin_ * step_)));
    }

private:
    [[nodiscard]] int positionOf(double number) const
    {
        const double position = std::round(number / step_) - origin_;
        return std::isfinite(position) ? static_cast<int>(std::clamp(position, 0.0, 1e6)) : 0;
    }

    [[nodiscard]] Value valueAt(int position) const
    {
        const double steps = origin_ + position;
        const double number = step_ < 1 ? steps / std::round(1 / step_) : steps * step_;
        return binding().field->type == FieldType::Integer ? Value(std::llround(number))
                                                           : Value(number);
    }

    QSlider* slider_;
    double step_ = 1;
    double origin_ = 0; ///< position 0, in steps
};

class PathEditor : public LineEditor {
public:
    explicit PathEditor(const Binding& key) : LineEditor(key)
    {
        QToolButton* browse = flatButton("…", "Choose " + qString(key.field->label));
        layout()->addWidget(browse);
        connect(browse, &QToolButton::clicked, this, &PathEditor::choose);
    }

private:
    void choose()
    {
        const Field& field = *binding().field;
        const JobDocument& document = binding().document();
        const std::filesystem::path present = binding().value().textOr("");
        const FileQuestion question{qString(field.label),
                                    {},
                                    present.empty() ? document.file().parent_path()
                                                    : document.directory() / present};
        if (field.type == FieldType::List) {
            chooseFilesToOpen(*this, question, [this](const auto& files) { take(files); });
        } else {
            chooseFileToOpen(*this, question, [this](const auto& file) { take({file}); });
        }
    }

    void take(const std::vector<std::filesystem::path>& files)
    {
        const Field& field = *binding().field;
        Value::List names;
        for (const std::filesystem::path& file : files) {
            names.emplace_back(pathFrom(binding().document().directory(), file));
        }
        const bool single =
            field.type != FieldType::List || (names.size() == 1 && field.acceptsSingle);
        binding().set(single ? names.front() : Value(names));
    }
};

} // namespace

Editor* makeScalarEditor(const Binding& binding)
{
    const Field& field = *binding.field;
    const Field& item = field.type == FieldType::List ? field.children.front() : field;
    if (field.type == FieldType::Flag) {
        return new FlagEditor(binding);
    }
    if (field.type == FieldType::Choice) {
        return new ChoiceEditor(binding);
    }
    if (item.type == FieldType::Path) {
        return new PathEditor(binding);
    }
    if (const std::optional<Form::Range> range = binding.form->sliderRange(binding)) {
        return new SliderEditor(binding, *range);
    }
    return new LineEditor(binding);
}

} // namespace trigon::app
