#include "app/scatter/editors.hpp"

#include "app/forms/form.hpp"
#include "app/forms/scalar_editors.hpp"
#include "app/forms/value_edit.hpp"
#include "app/scatter/alternatives.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QComboBox>
#include <QSlider>

namespace trigon::app::scatter {
namespace {

/// A choice among the job's materials.
class MaterialEditor : public Editor {
public:
    explicit MaterialEditor(const Binding& key) : Editor(key), box_(formComboBox("Material"))
    {
        rowLayout(this)->addWidget(box_);
        setFocusProxy(box_);
        connect(box_, &QComboBox::currentTextChanged, this,
                [this](const QString& name) { binding().set(name.toStdString()); });
    }

    void refresh() override
    {
        QStringList names;
        for (const auto& [name, material] : binding().document().values()["materials"].table()) {
            names << qString(name);
        }
        names << "vacuum";
        if (names != std::exchange(names_, names)) {
            box_->clear();
            box_->addItems(names);
        }
        box_->setCurrentIndex(box_->findText(qString(binding().value().textOr(""))));
    }

private:
    QComboBox* box_;
    QStringList names_;
};

/// Three numbers as text, with a slider for each of the given parts.
class VectorEditor : public Editor {
public:
    VectorEditor(const Binding& key, const std::vector<int>& parts, int reach, int stepsPerUnit)
        : Editor(key), text_(makeScalarEditor(key)), stepsPerUnit_(stepsPerUnit)
    {
        QVBoxLayout* column = columnLayout(this, 2);
        column->addWidget(text_);
        setFocusProxy(text_);
        for (const int part : parts) {
            const QString axis(QChar('x' + part));
            auto* slider = new QSlider(Qt::Horizontal);
            slider->setRange(-reach * stepsPerUnit, reach * stepsPerUnit);
            slider->setAccessibleName(qString(key.field->label) + ' ' + axis);
            ignoreWheel(*slider);
            QHBoxLayout* row = rowLayout();
            row->addWidget(plainLabel(axis, "muted"));
            row->addWidget(slider, 1);
            column->addLayout(row);
            sliders_[part] = slider;
            connect(slider, &QSlider::sliderPressed, &key.document(), &JobDocument::beginDrag);
            connect(slider, &QSlider::sliderReleased, &key.document(), &JobDocument::endDrag);
            connect(slider, &QSlider::valueChanged, this, [this, part](int position) {
                const Value value = binding().value();
                Value::List numbers = value.isList() ? value.list() : Value::List();
                numbers.resize(3, 0.0);
                numbers[part] = static_cast<double>(position) / stepsPerUnit_;
                binding().set(numbers);
            });
        }
    }

    void refresh() override
    {
        text_->refresh();
        for (const auto& [part, slider] : sliders_) {
            const double value = binding().value().at(std::to_string(part)).numberOr(0);
            slider->setValue(qRound(std::fmax(-1e6, std::fmin(value * stepsPerUnit_, 1e6))));
        }
    }

private:
    Editor* text_;
    int stepsPerUnit_;
    std::map<int, QSlider*> sliders_;
};

/// A line for each lattice vector. Filling or clearing one adds or removes its count too.
class LatticeEditor : public Editor {
public:
    explicit LatticeEditor(const Binding& key) : Editor(key)
    {
        QVBoxLayout* column = columnLayout(this, 2);
        Field vector = key.field->children.front();
        vector.unit = key.field->unit;
        for (int index = 0; index < 3; ++index) {
            const QString name(QChar('a' + index));
            ValueEdit* edit = edits_.at(index) = new ValueEdit(vector);
            edit->setAccessibleName("Vector " + name);
            edit->setPlaceholderText("none");
            QHBoxLayout* row = rowLayout();
            row->addWidget(plainLabel(name, "muted"));
            row->addWidget(edit, 1);
            column->addLayout(row);
            connect(edit, &ValueEdit::committed, this,
                    [this, index](const Value& value) { change(index, value); });
        }
    }

    void refresh() override
    {
        for (std::size_t index = 0; index < edits_.size(); ++index) {
            edits_.at(index)->setValue(binding().value().at(std::to_string(index)));
        }
    }

private:
    void change(std::size_t index, const Value& vector)
    {
        const std::string key = binding().key.substr(0, binding().key.rfind('.'));
        Value structure = binding().document().values().at(key);
        const auto edit = [&](const char* name, const Value& item, bool replaces) {
            Value::List items = structure[name].isList() ? structure[name].list() : Value::List();
            if (index >= items.size()) {
                items.insert(items.end(), vector.isNull() ? 0 : 1, item);
            } else if (vector.isNull()) {
                items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
            } else if (replaces) {
                items[index] = item;
            }
            structure.set(name, items);
        };
        edit("vectors", vector, true);
        if (!structure["counts"].isNull()) {
            edit("counts", 3, false);
        }
        binding().document().set(key, structure);
    }

    std::array<ValueEdit*, 3> edits_{};
};

} // namespace

std::map<std::string, EditorFactory> editorFactories()
{
    return {
        {"material", [](const Binding& key) { return new MaterialEditor(key); }},
        {"rotation", [](const Binding& key) { return new VectorEditor(key, {0, 1, 2}, 180, 1); }},
        {"position", [](const Binding& key) { return new VectorEditor(key, {2}, 60, 2); }},
        {"lattice", [](const Binding& key) { return new LatticeEditor(key); }},
        {"beam", makeBeamEditor},
        {"optical_constants", makeConstantsEditor},
        {"detector", makeDetectorEditor}};
}

} // namespace trigon::app::scatter
