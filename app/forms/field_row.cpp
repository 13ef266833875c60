#include "app/forms/field_row.hpp"

#include "app/forms/form.hpp"
#include "app/forms/section.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/toml.hpp"

#include <QCheckBox>
#include <QContextMenuEvent>
#include <QMenu>

namespace trigon::app {
namespace {

constexpr int labelWidthInLetters = 16;

/// However deeply it is nested, its control starts in the form's one column for them.
class Line : public QWidget {
public:
    Line(QWidget* label, QWidget* control) : label_(label)
    {
        QHBoxLayout* row = rowLayout(this);
        row->addWidget(label);
        row->addWidget(control, 1);
        if (auto* text = qobject_cast<QLabel*>(label);
            text != nullptr && control->sizeHint().height() > 3 * fontMetrics().height()) {
            text->setAlignment(Qt::AlignTop);
            text->setContentsMargins(0, 5, 0, 0);
        }
        indentBy(0);
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override
    {
        QWidget* content = this;
        while (content->parentWidget() != nullptr && content->objectName() != Form::contentName) {
            content = content->parentWidget();
        }
        if (content->objectName() == Form::contentName) {
            indentBy(mapTo(content, QPoint()).x() - content->layout()->contentsMargins().left());
        }
    }

private:
    void indentBy(int pixels)
    {
        const int full = labelWidthInLetters * fontMetrics().horizontalAdvance('x');
        label_->setFixedWidth(full - std::clamp(pixels, 0, full / 4));
    }

    QWidget* label_;
};

bool isOptionalTable(const Field& field)
{
    return field.type == FieldType::Table && !field.key.empty() && !field.required &&
           field.fallback.isNull();
}

/// The help, then the key with its range and default.
QString helpOf(const Binding& binding)
{
    const Field& field = *binding.field;
    std::string facts = binding.key;
    if (const std::string range = describeRange(field); !range.empty()) {
        facts += ": " + range;
    }
    if (!field.fallback.isNull() && !field.fallback.isTable()) {
        facts += " (default " + toTomlValue(field.fallback) + ')';
    }
    return qString(field.help.empty() ? facts : field.help + "\n\n" + facts);
}

} // namespace

QWidget* makeRow(const Binding& binding)
{
    return new FieldRow(binding);
}

QWidget* makeLine(QWidget* label, QWidget* control)
{
    return new Line(label, control);
}

QWidget* makeRows(const Binding& table, const std::vector<std::string>& except)
{
    auto* rows = new QWidget;
    QVBoxLayout* layout = columnLayout(rows);
    auto* advanced = new Section("More", Section::Folded);
    for (const Field& field : table.field->children) {
        if (std::ranges::count(except, field.key) > 0) {
            continue;
        }
        QWidget* row = makeRow(table.member(field.key));
        if (field.advanced) {
            advanced->add(row);
        } else {
            layout->addWidget(row);
        }
    }
    layout->addWidget(advanced);
    return rows;
}

FieldRow::FieldRow(const Binding& binding)
    : editor_(binding.form->makeEditor(binding)), problem_(messageLabel("error"))
{
    const QString label = qString(binding.field->label);
    setObjectName(qString(binding.key));
    if (QWidget* input = editor_->focusProxy(); input != nullptr && !editor_->wide()) {
        while (input->focusProxy() != nullptr) {
            input = input->focusProxy();
        }
        input->setAccessibleName(label.isEmpty() ? objectName() : label);
        input->setAccessibleDescription(helpOf(binding));
        editor_->setToolTip(plainTip(helpOf(binding)));
    }
    QVBoxLayout* layout = columnLayout(this, 4);
    if (label.isEmpty()) {
        layout->addWidget(editor_);
    } else if (editor_->wide() || isOptionalTable(*binding.field)) {
        layout->addWidget(makeLabel());
        layout->addWidget(editor_);
    } else {
        layout->addWidget(makeLine(makeLabel(), editor_));
    }
    layout->addWidget(problem_);
}

QWidget* FieldRow::makeLabel()
{
    const Field& field = *binding().field;
    QString text = qString(field.label);
    const bool heading = editor_->wide() && field.group.empty() && !field.advanced &&
                         binding().key.find('.') == std::string::npos;
    QWidget* label = nullptr;
    if (isOptionalTable(field)) {
        label = switch_ = new QCheckBox(text.replace('&', "&&"));
        connect(switch_, &QCheckBox::clicked, this, &FieldRow::switchTable);
    } else {
        QLabel* plain = plainLabel(text);
        plain->setWordWrap(true);
        label = plain;
    }
    setLook(*label, heading ? "heading" : "");
    label->setToolTip(plainTip(helpOf(binding())));
    return label;
}

bool FieldRow::matches(const QString& search) const
{
    const Field& field = *binding().field;
    return qString(field.label + '\n' + binding().key + '\n' + field.help)
        .contains(search, Qt::CaseInsensitive);
}

void FieldRow::refresh()
{
    const bool present = switch_ == nullptr || !binding().value().isNull();
    if (switch_ != nullptr) {
        switch_->setChecked(present);
        editor_->setVisible(present);
    }
    try {
        if (present) {
            editor_->refresh();
        }
    } catch (const InputError&) {
        // A loaded job holds a value of the wrong type, which the document reports.
        editor_->update();
    }
}

void FieldRow::setProblem(const QString& reason)
{
    setMessage(*problem_, reason.isEmpty() ? reason : "⚠ " + reason);
}

QString FieldRow::problem() const
{
    return problem_->text();
}

void FieldRow::contextMenuEvent(QContextMenuEvent* event)
{
    const Field& field = *binding().field;
    if (field.key.empty()) {
        event->ignore();
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Value initial = field.required ? binding().document().suggestion(binding().key) : Value();
    menu->addAction("Reset " + qString(field.label), this,
                    [this, initial] { binding().set(initial); })
        ->setEnabled(!field.required || !initial.isNull());
    menu->popup(event->globalPos());
}

void FieldRow::switchTable(bool on)
{
    if (!on) {
        switchedOff_ = binding().value();
        binding().set({});
        return;
    }
    const Value table =
        switchedOff_.isNull() ? binding().document().suggestion(binding().key) : switchedOff_;
    binding().document().beginDrag(); // one step of undo
    binding().set(table.isNull() ? Value(Value::Table{}) : table);
    for (const QString& key : binding().form->rivalsOf(binding().key)) {
        auto* rival = dynamic_cast<FieldRow*>(binding().form->widget()->findChild<QWidget*>(key));
        if (rival != nullptr && !rival->binding().value().isNull()) {
            rival->switchTable(false);
        }
    }
    binding().document().endDrag();
}

} // namespace trigon::app
