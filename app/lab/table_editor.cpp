#include "app/lab/table_editor.hpp"

#include "app/forms/form.hpp"
#include "app/forms/section.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "histogram/job.hpp"

#include <QComboBox>
#include <QPointer>

namespace trigon::app::lab {
namespace {

constexpr std::array<const char*, histogram::mostAxes> roles{"x", "y", "z"};

Value unitAxis(int bins)
{
    return Value::Table{{"min", 0.0}, {"max", 1.0}, {"count", bins}};
}

Value::List axesOf(const Value& values)
{
    return values["axes"].isList() ? values["axes"].list() : Value::List();
}

/// The name, index or arithmetic that the job bins on an axis.
Value columnOf(const Value& values, std::size_t axis)
{
    const Value& columns = values.at("data.columns");
    const Value& given = columns.isTable()  ? columns[roles.at(axis)]
                         : columns.isList() ? columns.at(std::to_string(axis))
                                            : columns;
    return given.isNull() ? Value(axis) : given;
}

class TableEditor : public Editor {
public:
    explicit TableEditor(const Binding& key) : Editor(key)
    {
        QVBoxLayout* layout = columnLayout(this);
        layout->addWidget(makeRow(key.member("file")));
        for (std::size_t axis = 0; axis < roles.size(); ++axis) {
            const QString name = QString("Column on %1").arg(roles.at(axis));
            QComboBox* box = boxes_.at(axis) = formComboBox(name);
            layout->addWidget(makeLine(plainLabel(name), box));
            connect(box, &QComboBox::activated, this, [this, axis] { choose(axis); });
        }
        QToolButton* fit = flatButton("Fit the axes to the data");
        connect(fit, &QToolButton::clicked, this,
                [this] { apply(binding().document().values(), {0, 1, 2}, "Fit Axes"); });
        layout->addWidget(fit, 0, Qt::AlignRight);
        auto* more = new Section("Arithmetic, subsample and more", Section::Folded);
        for (const Field& field : key.field->children) {
            if (field.key != "file") {
                more->add(makeRow(key.member(field.key)));
            }
        }
        layout->addWidget(more);
    }

    void refresh() override
    {
        const Value files = binding().value()["file"];
        const std::string first = (files.isList() ? files.at("0") : files).textOr("");
        if (const auto file = binding().document().directory() / first; file != file_) {
            inspect(file_ = file);
        }
        const Value& values = binding().document().values();
        const std::size_t axes = axesOf(values).size();
        for (std::size_t axis = 0; axis < boxes_.size(); ++axis) {
            fill(*boxes_.at(axis), axis < axes ? columnOf(values, axis) : Value(), axis > 0);
            boxes_.at(axis)->setEnabled(axis <= axes && !columns_.empty());
        }
    }

    [[nodiscard]] bool wide() const override { return true; }

private:
    void inspect(const std::filesystem::path& file)
    {
        columns_.clear();
        delete request_;
        request_ = binding().form->engine().inspect(file, this);
        connect(request_, &Request::done, this, [this](const Frame&, const Value& header) {
            columns_ = header.at("file.columns").list();
            refresh();
        });
    }

    /// An item's data is its column's index, or -1 for no axis. What is no column has none.
    void fill(QComboBox& box, const Value& chosen, bool optional) const
    {
        box.clear();
        if (optional) {
            box.addItem("None", -1);
        }
        int current = chosen.isNull() ? 0 : -1;
        for (int index = 0; index < std::ssize(columns_); ++index) {
            const std::string name = columns_[index]["name"].textOr("");
            if (columns_[index]["type"] != "text") {
                current = chosen == Value(index) || chosen == Value(name) ? box.count() : current;
                box.addItem(name.empty() ? QString("Column %1").arg(index) : qString(name), index);
            }
        }
        if (current < 0 && !columns_.empty()) {
            current = box.count();
            box.addItem(qString(chosen.textOr("As given below")));
        }
        box.setCurrentIndex(current);
    }

    void choose(std::size_t axis)
    {
        const QVariant index = boxes_.at(axis)->currentData();
        if (!index.isValid()) {
            return;
        }
        Value values = binding().document().values();
        Value::List axes = axesOf(values);
        axes.resize(index == -1 ? std::min(axis, axes.size())
                                : std::clamp(axes.size(), axis + 1, roles.size()),
                    unitAxis(30));
        Value::List columns;
        for (std::size_t each = 0; each < axes.size(); ++each) {
            columns.push_back(columnOf(values, each));
        }
        if (index != -1) {
            const std::string name = columns_[index.toInt()]["name"].textOr("");
            columns[axis] = name.empty() ? Value(index.toInt()) : Value(name);
        }
        if (const Value weight = values.at("data.columns.weight"); !weight.isNull()) {
            values.set("weight", weight);
        }
        values.set("axes", axes);
        values.setAt("data.columns", columns);
        apply(values, {axis}, "Change Column");
    }

    void apply(const Value& values, const std::vector<std::size_t>& axes,
               const QString& action) const
    {
        setWithFittedAxes(binding().document(), binding().form->engine(), values, axes, action);
    }

    std::array<QComboBox*, histogram::mostAxes> boxes_{};
    std::filesystem::path file_;
    Value::List columns_; ///< of `file_`, as `inspect` lists them
    QPointer<Request> request_;
};

class AxesEditor : public Editor {
public:
    explicit AxesEditor(const Binding& key) : Editor(key)
    {
        QVBoxLayout* layout = columnLayout(this);
        for (std::size_t axis = 0; axis < roles.size(); ++axis) {
            Field& field = fields_.at(axis) = key.field->children.front();
            field.label = std::string("Bins on ") + roles.at(axis);
            layout->addWidget(holders_.at(axis) = new QWidget);
            columnLayout(holders_.at(axis))
                ->addWidget(makeRow({key.form, &field, key.key + '.' + std::to_string(axis)}));
        }
    }

    void refresh() override
    {
        const std::size_t axes = axesOf(binding().document().values()).size();
        for (std::size_t axis = 0; axis < holders_.size(); ++axis) {
            holders_.at(axis)->setVisible(axis < axes);
        }
    }

    [[nodiscard]] bool wide() const override { return true; }

private:
    std::array<Field, histogram::mostAxes> fields_;
    std::array<QWidget*, histogram::mostAxes> holders_{};
};

} // namespace

Editor* makeAxesEditor(const Binding& binding)
{
    return new AxesEditor(binding);
}

Editor* makeTableEditor(const Binding& binding)
{
    return new TableEditor(binding);
}

void setWithFittedAxes(JobDocument& document, EngineClient& engine, const Value& values,
                       const std::vector<std::size_t>& which, const QString& action)
{
    const Value::List axes = axesOf(values);
    Value probe = values; // whose axes are valid, whatever the job's are
    probe.set("axes", Value::List(axes.size(), unitAxis(1)));
    const auto commit = [&document, action, before = document.values()](const Value& edited) {
        if (document.values() == before) { // else the user has moved on
            document.setValues(edited, action);
        }
    };
    Job job;
    try {
        job = histogram::histogramKind().accept(probe, document.directory());
    } catch (const InputError&) {
        commit(values);
        return;
    }
    const Request* request =
        engine.ask(job, histogram::fittedQuestion, {}, &document, "histogram/fit");
    QObject::connect(request, &Request::failed, &document, [=] { commit(values); });
    QObject::connect(request, &Request::done, &document, [=](const Frame& answer) {
        Value::List fitted = axes;
        for (const std::size_t axis : which) {
            if (axis < axes.size()) {
                const Array& ends = answer.at("edges_" + std::to_string(axis));
                const Value& count = axes[axis]["count"];
                fitted[axis] = Value::Table{{"min", ends.at(0)},
                                            {"max", ends.at(1)},
                                            {"count", count.isNull() ? Value(30) : count}};
                fitted[axis].set("scale", ends.at(0) > 0 ? axes[axis]["scale"] : Value());
            }
        }
        Value edited = values;
        edited.set("axes", fitted);
        commit(edited);
    });
}

} // namespace trigon::app::lab
