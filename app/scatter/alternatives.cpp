#include "app/scatter/alternatives.hpp"

#include "app/forms/form.hpp"
#include "app/scatter/instruments.hpp"
#include "app/widgets.hpp"
#include "core/toml.hpp"
#include "scattering/material.hpp"

#include <QComboBox>

#include <ranges>

namespace trigon::app::scatter {
namespace {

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
          box_(formComboBox(name))
    {
        QVBoxLayout* column = columnLayout(this);
        column->addWidget(makeLine(plainLabel(name), box_));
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

} // namespace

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
        key, {new Alternatives(key, "Photons",
                               {{"By energy", parseToml("energy_kev = 10.0")},
                                {"By wavelength", parseToml("wavelength = 0.124")}},
                               keepPhoton)});
}

Editor* makeConstantsEditor(const Binding& key)
{
    return new TableWithAlternatives(
        key,
        {new Alternatives(key, "Constants",
                          {{"By formula", parseToml("formula = 'Si'\ndensity = 2.33")},
                           {"By refractive index", parseToml("delta = 4.9e-6\nbeta = 7.4e-8")}})});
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
    editor->layout()->addWidget(makeInstrumentButton(key));
    return editor;
}

} // namespace trigon::app::scatter
