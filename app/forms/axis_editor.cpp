#include "app/forms/compound_editors.hpp"
#include "app/forms/value_edit.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/axis_codec.hpp"
#include "views/theme.hpp"

#include <QComboBox>
#include <QPainter>

namespace trigon::app {
namespace {

/// The bins, side by side and to scale.
class Ruler : public QWidget {
public:
    Ruler() { setFixedHeight(5); }

    void setAxis(std::optional<Axis> axis)
    {
        axis_ = std::move(axis);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const views::Theme& theme = views::themeOf(*this);
        QPainter painter(this);
        painter.fillRect(rect(),
                         axis_ ? views::blend(theme.window, theme.accent, 0.3) : theme.grid);
        if (!axis_ || axis_->size() > width()) {
            return;
        }
        const double scale = width() / (axis_->max() - axis_->min());
        for (int bin = 0; bin < axis_->size(); bin += 2) {
            painter.fillRect(QRectF((axis_->lower(bin) - axis_->min()) * scale, 0,
                                    axis_->width(bin) * scale, height()),
                             views::blend(theme.window, theme.accent, 0.65));
        }
    }

private:
    std::optional<Axis> axis_;
};

class AxisEditor : public Editor {
public:
    explicit AxisEditor(const Binding& key)
        : Editor(key), spacing_(new QComboBox), ruler_(new Ruler)
    {
        QHBoxLayout* line = rowLayout(nullptr, 4);
        for (const auto& [name, stretch] :
             {std::pair{"min", 3}, {"max", 5}, {"count", 4}, {"edges", 12}}) {
            line->addWidget(edits_[name] = makeEdit(name), stretch);
        }
        edits_["min"]->setSuffix("to");
        edits_["count"]->setSuffix("bins");
        spacing_->addItem("Lin", "linear");
        spacing_->addItem("Log", "log");
        spacing_->addItem("List", "edges");
        spacing_->setAccessibleName(qString(key.field->label) + ": spacing");
        spacing_->setToolTip("Linear or logarithmic bins, or a list of edges");
        ignoreWheel(*spacing_);
        line->addWidget(spacing_);
        connect(spacing_, &QComboBox::currentIndexChanged, this, &AxisEditor::respace);

        QVBoxLayout* layout = columnLayout(this, 3);
        layout->setContentsMargins(0, 0, 0, 3);
        layout->addLayout(line);
        layout->addWidget(ruler_);
    }

    void refresh() override
    {
        const Value value = binding().value();
        const bool listed = !value["edges"].isNull();
        for (const auto& [name, edit] : edits_) {
            edit->setValue(value[name]);
            edit->setVisible(listed == (name == "edges"));
        }
        spacing_->setCurrentIndex(
            spacing_->findData(qString(listed ? "edges" : value["scale"].textOr("linear"))));
        ruler_->setAxis(axis());
    }

    [[nodiscard]] bool wide() const override { return true; }

private:
    ValueEdit* makeEdit(const std::string& name)
    {
        const Binding member = binding().member(name);
        Field field = *member.field;
        if (name != "count") {
            FieldBuilder(field).unit(binding().field->unit);
        }
        auto* edit = new ValueEdit(field);
        const QString title = qString(binding().field->label + ": " + field.label);
        edit->setObjectName(qString(member.key));
        edit->setAccessibleName(title);
        edit->setToolTip(plainTip(title));
        connect(edit, &ValueEdit::committed, this,
                [member](const Value& value) { member.set(value); });
        return edit;
    }

    [[nodiscard]] std::optional<Axis> axis() const
    {
        try {
            return Codec<Axis>::read(binding().value(), {});
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    /// Keeps the range and the number of bins.
    void respace()
    {
        const std::string spacing = spacing_->currentData().toString().toStdString();
        const std::optional<Axis> valid = axis();
        Value value = binding().value();
        if (spacing == "edges") {
            const std::vector<double> edges = valid.value_or(Axis()).edges();
            binding().set(Value::Table{{"edges", Value::List(edges.begin(), edges.end())}});
            return;
        }
        if (!value.isTable() || !value["edges"].isNull()) {
            const Axis kept = valid.value_or(Axis());
            value = Value::Table{{"min", kept.min()}, {"max", kept.max()}, {"count", kept.size()}};
        }
        value.set("scale", spacing == "log" ? Value(spacing) : Value());
        binding().set(value);
    }

    std::map<std::string, ValueEdit*> edits_;
    QComboBox* spacing_;
    Ruler* ruler_;
};

} // namespace

Editor* makeAxisEditor(const Binding& binding)
{
    return new AxisEditor(binding);
}

} // namespace trigon::app
