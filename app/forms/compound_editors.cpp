#include "app/forms/compound_editors.hpp"

#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QFrame>
#include <QLineEdit>

namespace trigon::app {
namespace {

/// More items than this make a form slow and unreadable; they are left to the TOML.
constexpr std::size_t mostCards = 40;

/// What one item of a list or map is called: "layer" for the key `layer`, "cut" for `cuts`.
QString nounOf(const Field& list)
{
    const QString key = qString(list.key).replace('_', ' ');
    return key.endsWith('s') && !key.endsWith("is") ? key.chopped(1) : key;
}

class TableEditor : public Editor {
public:
    explicit TableEditor(const Binding& key) : Editor(key)
    {
        const bool nested = !key.field->key.empty() && key.key.find('.') != std::string::npos;
        QVBoxLayout* layout = columnLayout(this);
        layout->setContentsMargins(nested ? 10 : 0, 0, 0, 0);
        layout->addWidget(makeRows(key));
    }

    void refresh() override {}
    [[nodiscard]] bool wide() const override { return true; }
};

/// A card for each item of a list or map, and a button that adds one.
class CardsEditor : public Editor {
public:
    explicit CardsEditor(const Binding& key)
        : Editor(key), layout_(columnLayout(this)),
          add_(flatButton("+ Add " + nounOf(*key.field), "Add to " + qString(key.field->label)))
    {
        layout_->addWidget(add_, 0, Qt::AlignLeft);
        add_->setHidden(key.field->length.has_value());
        connect(add_, &QToolButton::clicked, this, &CardsEditor::add);
    }

    void refresh() override
    {
        std::vector<std::string> names = itemNames();
        if (cards_ != nullptr && names == names_) {
            return;
        }
        names_ = std::move(names);
        discard(std::exchange(cards_, new QWidget(this)));
        QVBoxLayout* cards = columnLayout(cards_);
        for (std::size_t i = 0; i < std::min(names_.size(), mostCards); ++i) {
            cards->addWidget(makeCard(i));
        }
        if (names_.size() > mostCards) {
            cards->addWidget(plainLabel(
                QString("%1 more are in the TOML.").arg(names_.size() - mostCards), "muted"));
        }
        layout_->insertWidget(0, cards_);
        cards_->setVisible(!names_.empty());
        tabBefore(*cards_, *add_);
    }

    [[nodiscard]] bool wide() const override { return true; }

protected:
    /// The last part of each item's dotted key; "" for a lone table that stands for its list.
    [[nodiscard]] virtual std::vector<std::string> itemNames() const = 0;
    virtual void fillHeader(QHBoxLayout& header, std::size_t index) = 0;
    virtual void add() = 0;

private:
    QWidget* makeCard(std::size_t index)
    {
        const std::string& name = names_[index];
        const Binding item{binding().form, &binding().field->children.front(),
                           name.empty() ? binding().key : binding().key + '.' + name};
        auto* card = new QFrame;
        setLook(*card, "item");
        QVBoxLayout* layout = columnLayout(card, 3);
        layout->setContentsMargins(7, 3, 5, 7);
        QHBoxLayout* header = rowLayout(nullptr, 0);
        fillHeader(*header, index);
        if (!binding().field->length) {
            QToolButton* remove = flatButton("✕", "Remove " + qString(item.key));
            connect(remove, &QToolButton::clicked, this, [item] { item.set({}); });
            header->addWidget(remove);
        }
        layout->addLayout(header);
        layout->addWidget(makeRow(item));
        return card;
    }

    QVBoxLayout* layout_;
    QToolButton* add_;
    QWidget* cards_ = nullptr;
    std::vector<std::string> names_;
};

class ListEditor : public CardsEditor {
public:
    using CardsEditor::CardsEditor;

protected:
    [[nodiscard]] std::vector<std::string> itemNames() const override
    {
        const Value value = binding().value();
        if (value.isTable()) {
            return {""};
        }
        std::vector<std::string> names;
        while (names.size() < value.list().size()) {
            names.push_back(std::to_string(names.size()));
        }
        return names;
    }

    void fillHeader(QHBoxLayout& header, std::size_t index) override
    {
        const QString name = nounOf(*binding().field) + ' ' + QString::number(index + 1);
        header.addWidget(plainLabel(capitalised(name), "muted"), 1);
        if (index > 0) {
            QToolButton* up = flatButton("↑", "Move " + name + " up");
            connect(up, &QToolButton::clicked, this, [this, index] {
                Value::List moved = items();
                std::swap(moved[index - 1], moved[index]);
                binding().set(moved);
            });
            header.addWidget(up);
        }
    }

    void add() override
    {
        Value::List longer = items();
        const Value item =
            longer.empty() ? binding().document().suggestion(binding().key + ".0") : longer.back();
        longer.push_back(item.isNull() ? Value(Value::Table{}) : item);
        binding().set(longer);
    }

private:
    [[nodiscard]] Value::List items() const
    {
        const Value value = binding().value();
        if (value.isTable()) {
            return {value};
        }
        return value.isList() ? value.list() : Value::List{};
    }
};

class MapEditor : public CardsEditor {
public:
    using CardsEditor::CardsEditor;

protected:
    [[nodiscard]] std::vector<std::string> itemNames() const override
    {
        std::vector<std::string> names;
        std::ranges::transform(entries(), std::back_inserter(names),
                               &Value::Table::value_type::first);
        return names;
    }

    void fillHeader(QHBoxLayout& header, std::size_t index) override
    {
        auto* name = new QLineEdit(qString(itemNames()[index]));
        name->setAccessibleName("Name");
        connect(name, &QLineEdit::editingFinished, this, [this, name, index] {
            if (name->isModified() && index < entries().size()) {
                name->setText(qString(rename(index, name->text())));
            }
        });
        header.addWidget(name, 1);
    }

    void add() override
    {
        Value::Table longer = entries();
        const Field& item = binding().field->children.front();
        const Value blank = item.type == FieldType::Table ? Value(Value::Table{}) : Value("");
        longer.emplace_back(unusedName("new"), longer.empty() ? blank : longer.back().second);
        binding().set(longer);
    }

private:
    [[nodiscard]] Value::Table entries() const
    {
        const Value value = binding().value();
        return value.isTable() ? value.table() : Value::Table{};
    }

    [[nodiscard]] std::string unusedName(const std::string& wanted) const
    {
        std::string name = wanted;
        for (int copy = 2; !binding().value()[name].isNull(); ++copy) {
            name = wanted + '_' + std::to_string(copy);
        }
        return name;
    }

    /// Returns the name that the entry has afterwards.
    std::string rename(std::size_t index, const QString& typed)
    {
        Value::Table renamed = entries();
        std::string& name = renamed[index].first;
        const std::string wanted = typed.trimmed().replace('.', '_').toStdString();
        if (!wanted.empty() && wanted != name) {
            name = unusedName(wanted);
            binding().set(renamed);
        }
        return name;
    }
};

} // namespace

bool isCompound(const Field& field)
{
    return field.type == FieldType::Table || field.type == FieldType::Map ||
           (field.type == FieldType::List && field.children.front().type == FieldType::Table);
}

Editor* makeCompoundEditor(const Binding& binding)
{
    if (binding.field->type == FieldType::Table) {
        return new TableEditor(binding);
    }
    if (binding.field->type == FieldType::Map) {
        return new MapEditor(binding);
    }
    return new ListEditor(binding);
}

} // namespace trigon::app
