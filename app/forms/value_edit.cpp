#include "app/forms/value_edit.hpp"

#include "app/strings.hpp"
#include "core/toml.hpp"
#include "views/theme.hpp"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace trigon::app {
namespace {

constexpr int suffixMargin = 6;

bool isNumeric(const Field& field)
{
    return field.type == FieldType::Integer || field.type == FieldType::Real;
}

/// Whether the field is a list that reads well without brackets and quotes.
bool isPlainList(const Field& field)
{
    if (field.type != FieldType::List) {
        return false;
    }
    const FieldType item = field.children.front().type;
    return item != FieldType::List && item != FieldType::Custom;
}

/// File names may hold commas.
QChar separatorOf(const Field& list)
{
    return list.children.front().type == FieldType::Path ? ';' : ',';
}

Value parse(const Field& field, const QString& text);

Value parseList(const Field& field, const QString& text)
{
    const Field& item = field.children.front();
    QStringList parts = text.split(separatorOf(field), Qt::SkipEmptyParts);
    if (parts.size() == 1 && isNumeric(item) && !parse(item, text).isNumber()) {
        parts = text.simplified().split(' ');
    }
    Value::List items;
    for (const QString& part : parts) {
        if (!part.trimmed().isEmpty()) {
            items.push_back(parse(item, part.trimmed()));
        }
    }
    return items.size() == 1 && field.acceptsSingle ? items.front() : Value(items);
}

Value parse(const Field& field, const QString& text)
{
    const std::string typed = text.toStdString();
    if (typed.empty()) {
        return {};
    }
    if (isPlainList(field)) {
        return parseList(field, text);
    }
    if (field.type == FieldType::Text || field.type == FieldType::Path) {
        return typed;
    }
    const std::optional<double> number =
        isNumeric(field) ? parseQuantity(typed, field.unit) : std::nullopt;
    Value literal = parseTomlValue(typed);
    if (!number || (field.type == FieldType::Integer && literal.isInteger())) {
        return literal;
    }
    const bool whole = *number == std::floor(*number) && std::abs(*number) < 0x1p53;
    return field.type == FieldType::Integer && whole ? Value(static_cast<std::int64_t>(*number))
                                                     : Value(*number);
}

QString format(const Field& field, const Value& value)
{
    if (value.isNull()) {
        return {};
    }
    if (value.isList() && isPlainList(field)) {
        QStringList items;
        for (const Value& item : value.list()) {
            items.append(format(field.children.front(), item));
        }
        return items.join(separatorOf(field) + QString(' '));
    }
    if (value.isNumber() && !value.isInteger()) {
        return QString::number(value.number(), 'g', 12);
    }
    const bool bare = value.isText() &&
                      (field.type != FieldType::Custom || parseTomlValue(value.text()) == value);
    return qString(bare ? value.text() : toTomlValue(value));
}

} // namespace

ValueEdit::ValueEdit(Field field) : field_(std::move(field))
{
    setMinimumWidth(40);
    setMaxLength(std::numeric_limits<int>::max());
    setSuffix(qString(symbol(field_.unit)));
    connect(this, &QLineEdit::editingFinished, this, &ValueEdit::commit);
}

void ValueEdit::setValue(const Value& value)
{
    const bool typing = isModified() && value == value_;
    value_ = value;
    if (const QString shown = format(field_, value); !typing && shown != text()) {
        setText(shown);
        const Field& item = field_.type == FieldType::List ? field_.children.front() : field_;
        if (!hasFocus() && item.type != FieldType::Path) { // of a path, the end says most
            setCursorPosition(0);
        }
    }
}

void ValueEdit::setSuffix(const QString& suffix)
{
    suffix_ = suffix;
    setTextMargins(0, 0, fontMetrics().horizontalAdvance(suffix), 0);
}

/// Undo and Redo belong to the job, except while text is being typed.
bool ValueEdit::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            return false;
        }
    }
    return QLineEdit::event(event);
}

void ValueEdit::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    painter.setPen(views::themeOf(*this).mutedText);
    painter.drawText(rect().adjusted(0, 0, -suffixMargin, 0), Qt::AlignRight | Qt::AlignVCenter,
                     suffix_);
}

void ValueEdit::keyPressEvent(QKeyEvent* event)
{
    if (isNumeric(field_) && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        step(event->key() == Qt::Key_Up ? 1 : -1);
    } else if (event->key() == Qt::Key_Escape && isModified()) {
        setText(format(field_, value_));
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void ValueEdit::commit()
{
    if (isModified()) {
        setModified(false);
        emit committed(parse(field_, text().trimmed()));
        setValue(value_); // an edit that changed nothing brings no refresh
    }
}

/// By one in the second digit; a whole number by at least 1.
void ValueEdit::step(int direction)
{
    const double number = parse(field_, text().trimmed()).numberOr(0);
    double size = std::pow(10.0, number == 0 ? -1 : std::floor(std::log10(std::abs(number))) - 1);
    if (field_.type == FieldType::Integer) {
        size = std::abs(number) < 1000 ? 1 : size;
    }
    setText(format(field_, number + direction * size));
    setModified(true);
    commit();
}

} // namespace trigon::app
