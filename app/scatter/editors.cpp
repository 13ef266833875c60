#include "app/scatter/editors.hpp"

#include "app/forms/form.hpp"
#include "app/forms/scalar_editors.hpp"
#include "app/forms/value_edit.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/toml.hpp"
#include "scattering/material.hpp"

#include <QComboBox>
#include <QInputDialog>
#include <QMenu>
#include <QSettings>
#include <QSlider>

namespace trigon::app::scatter {
namespace {

QComboBox* narrowComboBox(const QString& name)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignoreWheel(*box);
    return box;
}

/// A choice among the job's materials.
class MaterialEditor : public Editor {
public:
    explicit MaterialEditor(const Binding& key) : Editor(key), box_(narrowComboBox("Material"))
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

/// One way to state something: its keys, and their values when the user switches to it.
struct Way {
    QString label;
    Value initial;
};

/// Ways of which a table takes exactly one. Choosing one removes the keys of the others.
class Alternatives : public QWidget {
public:
    /// `convert` may carry values from the table as it was into the table as it becomes.
    using Convert = void (*)(const Value& before, Value& after);

    Alternatives(Binding table, const QString& name, std::vector<Way> ways,
                 Convert convert = nullptr)
        : table_(std::move(table)), ways_(std::move(ways)), convert_(convert),
          box_(narrowComboBox(name))
    {
        QVBoxLayout* column = columnLayout(this);
        column->addWidget(box_);
        for (const Way& way : ways_) {
            box_->addItem(way.label);
            QVBoxLayout* rows = columnLayout(pages_.emplace_back(new QWidget));
            for (const auto& [key, value] : way.initial.table()) {
                rows->addWidget(makeRow(table_.member(key)));
            }
            column->addWidget(pages_.back());
        }
        connect(box_, &QComboBox::currentIndexChanged, this, [this](int index) { choose(index); });
    }

    [[nodiscard]] std::vector<std::string> keys() const
    {
        std::vector<std::string> all;
        for (const Way& way : ways_) {
            std::ranges::copy(std::views::keys(way.initial.table()), std::back_inserter(all));
        }
        return all;
    }

    /// If a loaded job mixes several ways, all of them show, so that it can be mended.
    void refresh()
    {
        const Value table = table_.value();
        const auto inUse = [&](const Way& way) {
            return std::ranges::any_of(way.initial.table(),
                                       [&](const auto& key) { return !table[key.first].isNull(); });
        };
        if (const auto used = std::ranges::find_if(ways_, inUse); used != ways_.end()) {
            box_->setCurrentIndex(static_cast<int>(used - ways_.begin()));
        }
        for (int i = 0; i < box_->count(); ++i) {
            pages_[i]->setVisible(i == box_->currentIndex() || inUse(ways_[i]));
        }
    }

private:
    void choose(int index)
    {
        if (table_.form->refreshing()) {
            return;
        }
        Value table = table_.value();
        for (const std::string& key : keys()) {
            table.set(key, {});
        }
        for (const auto& [key, value] : ways_.at(index).initial.table()) {
            table.set(key, value);
        }
        if (convert_ != nullptr) {
            convert_(table_.value(), table);
        }
        table_.set(table);
    }

    Binding table_;
    std::vector<Way> ways_;
    Convert convert_;
    QComboBox* box_;
    std::vector<QWidget*> pages_;
};

/// A table's rows, led by its alternatives and, if it has one, its `type`.
class TableWithAlternatives : public Editor {
public:
    TableWithAlternatives(const Binding& key, std::vector<Alternatives*> choices)
        : Editor(key), choices_(std::move(choices))
    {
        QVBoxLayout* column = columnLayout(this);
        std::vector<std::string> shown{"type"};
        if (key.field->find("type") != nullptr) {
            column->addWidget(makeRow(key.member("type")));
        }
        for (Alternatives* choice : choices_) {
            column->addWidget(choice);
            std::ranges::copy(choice->keys(), std::back_inserter(shown));
        }
        column->addWidget(makeRows(key, shown));
    }

    void refresh() override
    {
        for (Alternatives* choice : choices_) {
            choice->setVisible(applies(binding().document().kind().schema,
                                       binding().document().values(),
                                       binding().member(choice->keys().front()).key));
            choice->refresh();
        }
    }

    [[nodiscard]] bool wide() const override { return true; }

private:
    std::vector<Alternatives*> choices_;
};

Editor* makeBeamEditor(const Binding& key)
{
    const auto keepPhoton = [](const Value& before, Value& after) {
        for (const auto& [from, to] :
             {std::pair{"wavelength", "energy_kev"}, {"energy_kev", "wavelength"}}) {
            if (before[from].numberOr(0) > 0 && !after[to].isNull()) {
                after.set(to, scattering::planckTimesLight / before[from].number());
            }
        }
    };
    return new TableWithAlternatives(
        key, {new Alternatives(key, "Photons given by",
                               {{"By energy", parseToml("energy_kev = 10.0")},
                                {"By wavelength", parseToml("wavelength = 0.124")}},
                               keepPhoton)});
}

Editor* makeConstantsEditor(const Binding& key)
{
    return new TableWithAlternatives(
        key,
        {new Alternatives(key, "Material given by",
                          {{"By formula", parseToml("formula = 'Si'\ndensity = 2.33")},
                           {"By refractive index", parseToml("delta = 4.9e-6\nbeta = 7.4e-8")}})});
}

/// Instruments are detector tables that the user has named, kept in the settings.
void fillInstrumentMenu(QMenu& menu, const Binding& detector)
{
    menu.clear();
    const QVariantMap saved = QSettings().value("scatter/instruments").toMap();
    for (const auto& [name, toml] : saved.asKeyValueRange()) {
        menu.addAction(QString(name).replace('&', "&&"), &menu, [detector, toml] {
            detector.set(parseTomlValue(toml.toString().toStdString()));
        });
    }
    menu.addSeparator();
    menu.addAction("Save this detector as…", &menu, [detector, saved] {
        const QString name = QInputDialog::getText(detector.form, "Save instrument", "Name");
        if (!name.isEmpty()) {
            Value table = detector.value();
            if (table["poni"].isText()) {
                table.set("poni",
                          (detector.document().directory() / table["poni"].text()).string());
            }
            QVariantMap more = saved;
            more[name] = qString(toTomlValue(table));
            QSettings().setValue("scatter/instruments", more);
        }
    });
}

Editor* makeDetectorEditor(const Binding& key)
{
    auto* editor = new TableWithAlternatives(
        key, {new Alternatives(
                  key, "Sensor",
                  {{"A known model", parseToml("preset = 'pilatus_1m'")},
                   {"Any sensor", parseToml("shape = [1024, 1024]\npixel_size_mm = 0.172")}}),
              new Alternatives(key, "Geometry",
                               {{"By distance and beam",
                                 parseToml("distance_mm = 2200.0\nbeam_center = [960.0, 420.0]")},
                                {"By a pyFAI file", parseToml("poni = 'geometry.poni'")}})});
    QToolButton* button = menuButton("Instruments");
    QMenu* menu = button->menu();
    QObject::connect(menu, &QMenu::aboutToShow, menu,
                     [menu, key] { fillInstrumentMenu(*menu, key); });
    editor->layout()->addWidget(button);
    return editor;
}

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
