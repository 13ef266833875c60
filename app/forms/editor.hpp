#pragma once

#include "app/jobs/job_document.hpp"

#include <QWidget>

#include <functional>

namespace trigon::app {

class Form;

/// One key of the job in a form: what an editor shows and changes.
struct Binding {
    Form* form = nullptr;
    const Field* field = nullptr;
    std::string key; ///< dotted, with list indices: "layer.0.thickness"

    [[nodiscard]] JobDocument& document() const;
    /// As given, or else the default; null if there is neither.
    [[nodiscard]] Value value() const;
    /// Null goes back to the default. A drag belongs between the document's `beginDrag` and
    /// `endDrag`.
    void set(Value value) const;
    /// A key of this table, or an index (as text) into this list. It must be declared.
    [[nodiscard]] Binding member(std::string_view name) const;
};

/// The widget for one key. The form puts the label, the help and the engine's error around it.
/// A hand-made editor derives from this, and is registered under the name in `Field::editor`.
class Editor : public QWidget {
public:
    explicit Editor(Binding binding) : binding_(std::move(binding)) {}

    /// Shows the document's value. The form calls it at first and after every change to the job,
    /// the editor's own too. It must not edit the job.
    virtual void refresh() = 0;
    /// Whether it takes the form's whole width, under its label rather than beside it.
    [[nodiscard]] virtual bool wide() const { return false; }

    [[nodiscard]] const Binding& binding() const { return binding_; }

private:
    Binding binding_;
};

/// May return null, to get the generated editor.
using EditorFactory = std::function<Editor*(const Binding&)>;

/// The standard row for a key, for a hand-made editor to put in its layout: label, editor and
/// error. The form refreshes it, and hides it while its condition fails.
QWidget* makeRow(const Binding& binding);

/// A control of a hand-made editor beside its label, in line with the standard rows.
QWidget* makeLine(QWidget* label, QWidget* control);

/// The rows of a table but for the keys in `except`, with the advanced ones folded away.
QWidget* makeRows(const Binding& table, const std::vector<std::string>& except = {});

} // namespace trigon::app
