#include "app/forms/form.hpp"

#include "app/forms/compound_editors.hpp"
#include "app/forms/field_row.hpp"
#include "app/forms/scalar_editors.hpp"
#include "app/forms/section.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"

#include <QLineEdit>

namespace trigon::app {
namespace {

std::string withoutIndices(const std::string& key)
{
    QStringList parts = qString(key).split('.', Qt::SkipEmptyParts);
    parts.removeIf([](const QString& part) { return part.front().isDigit(); });
    return parts.join('.').toStdString();
}

bool hiddenOnPurpose(const QWidget& widget)
{
    return widget.isHidden() && widget.testAttribute(Qt::WA_WState_ExplicitShowHide);
}

} // namespace

JobDocument& Binding::document() const
{
    return form->document();
}

Value Binding::value() const
{
    const Value& given = document().values().at(key);
    return given.isNull() ? field->fallback : given;
}

void Binding::set(Value value) const
{
    if (!form->refreshing()) {
        document().set(key, std::move(value));
    }
}

Binding Binding::member(std::string_view name) const
{
    const Field* declared = field->find(name);
    if (declared == nullptr) {
        throw Error("The job declares no key " + joinKeys(key, name) + '.');
    }
    return {form, declared, joinKeys(key, name)};
}

Form::Form(JobDocument& document, EngineClient& engine) : document_(document), engine_(engine)
{
    setAccessibleName("Parameters");
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    registerEditor("axis", makeAxisEditor);
    connect(&document, &JobDocument::changed, this, &Form::refresh);
    connect(&document, &JobDocument::problemChanged, this, &Form::refresh);
}

void Form::registerEditor(const std::string& name, EditorFactory factory)
{
    editors_[name] = std::move(factory);
}

Editor* Form::makeEditor(const Binding& binding) const
{
    if (const auto custom = editors_.find(binding.field->editor); custom != editors_.end()) {
        if (Editor* editor = custom->second(binding)) {
            return editor;
        }
    }
    return isCompound(*binding.field) ? makeCompoundEditor(binding) : makeScalarEditor(binding);
}

std::optional<Form::Range> Form::sliderRange(const Binding& binding) const
{
    if (const auto given = sliders_.find(withoutIndices(binding.key)); given != sliders_.end()) {
        return given->second;
    }
    const Field& field = *binding.field;
    if (field.type == FieldType::Real && field.lower && field.upper) {
        return Range{field.lower->limit, field.upper->limit};
    }
    return std::nullopt;
}

QStringList Form::rivalsOf(const std::string& key) const
{
    const auto given = rivals_.find(key);
    return given == rivals_.end() ? QStringList() : given->second;
}

void Form::search(const QString& text)
{
    search_ = text.trimmed();
    refresh();
}

void Form::commitTyping()
{
    for (QLineEdit* edit : findChildren<QLineEdit*>()) {
        if (edit->isModified() && edit->isVisible()) {
            emit edit->editingFinished();
            return; // only the one with the focus can be unfinished
        }
    }
}

void Form::scrollToProblem()
{
    if (showsProblem()) {
        ensureWidgetVisible(faultyRow_);
    }
}

void Form::showEvent(QShowEvent* event)
{
    if (builtKind_ == nullptr) {
        build();
        refresh();
    }
    QScrollArea::showEvent(event);
}

void Form::refresh()
{
    if (builtKind_ == nullptr || refreshing_) {
        return;
    }
    refreshing_ = true;
    if (builtKind_ != &document_.kind()) {
        build();
    }
    refreshInside(*widget(), search_.isEmpty());
    showProblem();
    shownRows_.clear();
    refreshing_ = false;
    emit refreshed();
}

/// Plain keys gather under their group's heading, and every compound key has its own.
void Form::build()
{
    builtKind_ = &document_.kind();
    const Binding root{this, &builtKind_->schema, ""};
    auto* content = new QWidget;
    content->setObjectName(contentName);
    QVBoxLayout* layout = columnLayout(content, 14);
    layout->setContentsMargins(12, 4, 10, 12);
    auto* advanced = new Section("Advanced", Section::Folded);
    std::map<std::string, Section*> groups;
    for (const Field& field : root.field->children) {
        QWidget* row = makeRow(root.member(field.key));
        if (field.advanced) {
            advanced->add(row);
        } else if (isCompound(field) && field.group.empty()) {
            layout->addWidget(row);
            groups.erase(""); // later keys without a group keep their place after it
        } else {
            Section*& group = groups[field.group];
            if (group == nullptr) {
                group = new Section(qString(field.group), Section::Fixed);
                layout->addWidget(group);
            }
            group->add(row);
        }
    }
    layout->addWidget(advanced);
    layout->addStretch();
    discard(takeWidget());
    setWidget(content);
    tabBefore(*content, *this);
}

/// Returns whether any row inside shows. `matched` says that the search has found a row around it.
bool Form::refreshInside(QWidget& widget, bool matched)
{
    bool any = false;
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (auto* row = dynamic_cast<FieldRow*>(child)) {
            any = refreshRow(*row, matched) || any;
        } else if (auto* section = dynamic_cast<Section*>(child)) {
            const bool filled = refreshInside(section->body(), matched);
            section->setVisible(filled);
            section->setRevealed(!matched);
            any = any || filled;
        } else if (!child->isWindow() && !hiddenOnPurpose(*child)) {
            any = refreshInside(*child, matched) || any;
        }
    }
    return any;
}

bool Form::refreshRow(FieldRow& row, bool matched)
{
    bool shown = applies(builtKind_->schema, document_.values(), row.binding().key);
    if (shown) {
        row.refresh();
        matched = matched || row.matches(search_);
        shown = refreshInside(row, matched) || matched;
    }
    row.setVisible(shown);
    if (shown) {
        shownRows_.push_back(&row);
    }
    return shown;
}

/// The problem goes beneath the innermost row that holds its key.
void Form::showProblem()
{
    const std::optional<Problem>& problem = document_.problem();
    FieldRow* faulty = nullptr;
    for (FieldRow* row : shownRows_) { // inner rows come before those around them
        const std::string& key = row->binding().key;
        const bool holds = problem && (problem->key == key || problem->key.starts_with(key + '.'));
        if (holds && faulty == nullptr) {
            faulty = row;
            const QString rest = qString(problem->key).mid(std::ssize(key) + 1);
            row->setProblem(rest.isEmpty() ? problem->reason : rest + ": " + problem->reason);
        } else {
            row->setProblem({});
        }
    }
    faultyRow_ = faulty;
    for (QWidget* outer = faulty; outer != nullptr; outer = outer->parentWidget()) {
        if (auto* section = dynamic_cast<Section*>(outer)) {
            section->unfold();
        }
    }
}

} // namespace trigon::app
