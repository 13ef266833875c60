#pragma once

#include "core/job.hpp"

#include <QObject>
#include <QUndoStack>

#include <filesystem>
#include <memory>
#include <optional>

namespace trigon::app {

/// What is wrong with a job.
struct Problem {
    std::string key; ///< dotted; empty if no one key is at fault
    QString reason;
};

/// Whether two jobs compute the same.
bool sameJob(const Job& a, const Job& b);

/// The content of a job file for `job`.
Value contentOf(const Job& job);

/// The job that a workspace edits. Every edit passes through here, is validated by the job's
/// declaration and can be undone. The values may be invalid, and they keep keys whose condition
/// fails, for when the user switches back.
class JobDocument : public QObject {
    Q_OBJECT
public:
    /// It starts as the starter of the first kind. The kinds must outlive it.
    explicit JobDocument(std::vector<const JobKind*> kinds, QObject* parent = nullptr);

    [[nodiscard]] const std::vector<const JobKind*>& kinds() const { return kinds_; }
    [[nodiscard]] const JobKind& kind() const { return *state_.kind; }
    /// As given: without defaults and without `kind`.
    [[nodiscard]] const Value& values() const { return state_.values; }
    /// The value at a dotted key as given, or else its default.
    [[nodiscard]] Value value(std::string_view key) const;
    /// Against which the job's paths resolve.
    [[nodiscard]] const std::filesystem::path& directory() const { return state_.directory; }
    /// Whether the job differs from its file, or has none.
    [[nodiscard]] bool unsaved() const;
    /// The job file; empty if there is none yet.
    [[nodiscard]] const std::filesystem::path& file() const { return state_.origin->file; }
    /// Names the job and its results: the stem of its file or example, else its kind.
    [[nodiscard]] QString title() const;
    /// A job file with the keys that apply.
    [[nodiscard]] std::string toml() const;

    /// The accepted job; nothing while the declaration refuses the values.
    [[nodiscard]] const std::optional<Job>& job() const { return job_; }
    /// Why the declaration or the engine refused the job. The next edit clears the engine's.
    [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }
    void reportProblem(Problem problem);
    /// Forgets the engine's refusal before another try: a file may have been mended.
    void dismissProblem();

    /// Sets a dotted key; null removes it, so that its default holds.
    void set(std::string_view key, Value value);
    /// Replaces all values in one step, which the Edit menu calls `action`.
    void setValues(Value values, const QString& action);
    /// Goes back to the values that were last loaded or saved, or to the starter.
    void reset();
    /// Keeps the keys that mean the same in both kinds, such as the catalog.
    void setKind(const JobKind& kind);
    /// Replaces the job by the content of a job file. Throws `InputError` if its `kind` is foreign
    /// or its format too new; other faults become the `problem`.
    void load(const Value& content, std::filesystem::path directory, QString title = {},
              std::filesystem::path file = {});
    /// Writes the job file, with paths made relative to it, and moves there. Throws `Error`.
    void save(const std::filesystem::path& file);

    /// All edits between these two are one step of undo.
    void beginDrag();
    void endDrag();
    [[nodiscard]] bool dragging() const { return dragging_; }
    /// Changes of display belong on it too.
    [[nodiscard]] QUndoStack& undoStack() { return undoStack_; }

    /// Values, laid out like a job, for keys that come into use without one: the axes of a newly
    /// chosen mode, an optional table that is switched on, a new item of a list (from item 0).
    /// The kind's starter supplies what they lack.
    void setSuggestions(Value suggestions) { suggestions_ = std::move(suggestions); }
    /// Null if there is none.
    [[nodiscard]] Value suggestion(std::string_view key) const;

signals:
    /// After every edit, undo and load. `job` and `problem` are up to date.
    void changed();
    /// The engine has refused the job.
    void problemChanged();

private:
    /// Where a job came from. Its states share it, so that undo does not forget a save.
    struct Origin {
        std::filesystem::path directory;
        std::filesystem::path file;
        QString title;
        Value values; ///< which `reset` restores
    };
    struct State {
        const JobKind* kind = nullptr;
        Value values;
        std::filesystem::path directory; ///< against which `values` were written
        std::shared_ptr<Origin> origin;
    };
    class Edit;

    static State freshState(const JobKind& kind, Origin origin);
    void apply(State state);
    void suggestNewKeys(const Field& table, const std::string& key, Value& values) const;

    std::vector<const JobKind*> kinds_;
    State state_;
    Value suggestions_;
    std::optional<Job> job_;
    std::optional<Problem> problem_;
    QUndoStack undoStack_;
    int drags_ = 0;
    bool dragging_ = false;
};

} // namespace trigon::app
