#include "app/jobs/job_document.hpp"

#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"

#include <QDir>

#include <fmt/format.h>

namespace trigon::app {
namespace {

Value withKind(const JobKind& kind, const Value& values)
{
    Value::Table content{{"kind", kind.name}};
    content.insert(content.end(), values.table().begin(), values.table().end());
    return content;
}

/// "layer.2.material" gives "layer.0.material".
std::string inFirstItem(std::string_view key)
{
    QStringList parts = qString(key).split('.');
    for (QString& part : parts) {
        if (!part.isEmpty() && part.front().isDigit()) {
            part = "0";
        }
    }
    return parts.join('.').toStdString();
}

bool sameMeaning(const Field& a, const Field& b)
{
    return a.type == b.type && a.type != FieldType::Choice && a.key == b.key &&
           std::ranges::equal(a.children, b.children, {}, &Field::key, &Field::key) &&
           std::ranges::none_of(a.children,
                                [](const Field& member) { return member.editor == "axis"; });
}

} // namespace

bool sameJob(const Job& a, const Job& b)
{
    const auto essence = [](const Job& job) {
        const Field& schema = job.kind->schema;
        return relocated(schema, essentialPart(schema, job.values), job.directory, "/");
    };
    return a.kind == b.kind && essence(a) == essence(b);
}

Value contentOf(const Job& job)
{
    return withKind(*job.kind, job.values);
}

class JobDocument::Edit : public QUndoCommand {
public:
    Edit(JobDocument& document, State after, const QString& action)
        : QUndoCommand(action), document_(document), before_(document.state_),
          after_(std::move(after)), drag_(document.dragging_ ? document.drags_ : 0)
    {
    }

    void undo() override { document_.apply(before_); }
    void redo() override { document_.apply(after_); }
    [[nodiscard]] int id() const override { return drag_ > 0 ? 0x10b : -1; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* later = dynamic_cast<const Edit*>(other);
        if (later == nullptr || later->drag_ != drag_) {
            return false;
        }
        after_ = later->after_;
        return true;
    }

private:
    JobDocument& document_;
    State before_;
    State after_;
    int drag_; ///< the number of the drag that made it, or 0
};

JobDocument::JobDocument(std::vector<const JobKind*> kinds, QObject* parent)
    : QObject(parent), kinds_(std::move(kinds))
{
    const JobKind& first = *kinds_.front();
    apply(freshState(first, {toPath(QDir::currentPath()), {}, {}, parseToml(first.starter)}));
}

Value JobDocument::value(std::string_view key) const
{
    const Value& given = values().at(key);
    const Field* field = kind().schema.find(key);
    return given.isNull() && field != nullptr ? field->fallback : given;
}

bool JobDocument::unsaved() const
{
    return file().empty() || values() != state_.origin->values;
}

QString JobDocument::title() const
{
    return state_.origin->title.isEmpty() ? qString(kind().name) : state_.origin->title;
}

std::string JobDocument::toml() const
{
    return toToml(withKind(kind(), applicablePart(kind().schema, values())));
}

void JobDocument::reportProblem(Problem problem)
{
    problem_ = std::move(problem);
    emit problemChanged();
}

void JobDocument::dismissProblem()
{
    if (job_ && problem_) {
        problem_.reset();
        emit problemChanged();
    }
}

void JobDocument::set(std::string_view key, Value value)
{
    Value edited = values();
    try {
        edited.setAt(key, std::move(value));
    } catch (const InputError& error) { // a loaded job has something else where a table belongs
        reportProblem({std::string(key), qString(error.reason())});
        return;
    }
    suggestNewKeys(kind().schema, "", edited);
    const Field* field = kind().schema.find(key);
    const bool labelled = field != nullptr && !field->label.empty();
    setValues(std::move(edited), "Change " + qString(labelled ? field->label : key));
}

void JobDocument::setValues(Value values, const QString& action)
{
    if (values != state_.values) {
        State next = state_;
        next.values = std::move(values);
        undoStack_.push(new Edit(*this, std::move(next), action));
    }
}

void JobDocument::reset()
{
    setValues(state_.origin->values, "Reset");
}

void JobDocument::setKind(const JobKind& kind)
{
    if (&kind == state_.kind) {
        return;
    }
    Value values = parseToml(kind.starter);
    for (const Field& field : kind.schema.children) {
        const Field* old = state_.kind->schema.find(field.key);
        if (old != nullptr && sameMeaning(*old, field)) {
            values.set(field.key, state_.values[field.key]);
        }
    }
    undoStack_.push(
        new Edit(*this, freshState(kind, {directory(), {}, {}, values}), "Change Job Kind"));
}

void JobDocument::load(const Value& content, std::filesystem::path directory, QString title,
                       std::filesystem::path file)
{
    checkFormatVersion(content["trigon_format"]);
    const std::string name = content["kind"].textOr("");
    const auto kind = std::ranges::find(kinds_, name, &JobKind::name);
    if (kind == kinds_.end()) {
        throw InputError("kind", fmt::format("\"{}\" is no job of this workspace.", name));
    }
    Value values = content;
    values.set("kind", {});
    values.set("trigon_format", {});
    Origin origin{std::move(directory), std::move(file), std::move(title), values};
    undoStack_.push(new Edit(*this, freshState(**kind, std::move(origin)), "Open Job"));
}

void JobDocument::save(const std::filesystem::path& file)
{
    const Value moved = relocated(kind().schema, values(), directory(), file.parent_path());
    writeTextFile(file, toToml(withKind(kind(), applicablePart(kind().schema, moved))));
    *state_.origin = {file.parent_path(), file, qString(file.stem().string()), moved};
    apply(state_);
}

void JobDocument::beginDrag()
{
    ++drags_;
    dragging_ = true;
}

void JobDocument::endDrag()
{
    dragging_ = false;
}

Value JobDocument::suggestion(std::string_view key) const
{
    const std::string first = inFirstItem(key);
    const Value& suggested = suggestions_.at(first);
    return suggested.isNull() ? Value(parseToml(kind().starter).at(first)) : suggested;
}

JobDocument::State JobDocument::freshState(const JobKind& kind, Origin origin)
{
    const auto shared = std::make_shared<Origin>(std::move(origin));
    return {&kind, shared->values, shared->directory, shared};
}

void JobDocument::apply(State state)
{
    state_ = std::move(state);
    if (const std::filesystem::path& home = state_.origin->directory; home != directory()) {
        state_.values = relocated(kind().schema, values(), directory(), home);
        state_.directory = home;
    }
    job_.reset();
    problem_.reset();
    try {
        job_ = kind().accept(applicablePart(kind().schema, values()), directory());
    } catch (const InputError& error) {
        problem_ = {error.key(), qString(error.reason())};
    } catch (const std::exception& error) {
        problem_ = {"", error.what()};
    }
    emit changed();
}

/// Fills the keys of `table` whose condition the edit to `values` has made true.
void JobDocument::suggestNewKeys(const Field& table, const std::string& key, Value& values) const
{
    const Field& schema = kind().schema;
    const Value given = values.at(key);
    if (table.type == FieldType::List && given.isList()) {
        for (std::size_t i = 0; i < given.list().size(); ++i) {
            suggestNewKeys(table.children.front(), joinKeys(key, std::to_string(i)), values);
        }
    }
    if (table.type != FieldType::Table || !given.isTable()) {
        return;
    }
    for (const Field& member : table.children) {
        const std::string memberKey = joinKeys(key, member.key);
        const bool unlocked = member.condition && !applies(schema, state_.values, memberKey) &&
                              applies(schema, values, memberKey);
        if (unlocked && given[member.key].isNull()) {
            values.setAt(memberKey, suggestion(memberKey));
        }
        suggestNewKeys(member, memberKey, values);
    }
}

} // namespace trigon::app
