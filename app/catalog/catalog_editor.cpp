#include "app/catalog/catalog_editor.hpp"

#include "app/catalog/import_dialog.hpp"
#include "app/file_chooser.hpp"
#include "app/forms/form.hpp"
#include "app/forms/section.hpp"
#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QComboBox>

namespace trigon::app {
namespace {

constexpr int usualCount = 20'000;

/// The row for `main`, and folded away all other keys but those in `except`.
QWidget* makePage(const Binding& catalog, const std::string& main, std::vector<std::string> except,
                  const QString& foldTitle)
{
    except.insert(except.end(), {main, "generate"});
    auto* more = new Section(foldTitle, Section::Folded);
    for (const Field& field : catalog.field->children) {
        if (std::ranges::count(except, field.key) == 0) {
            more->add(makeRow(catalog.member(field.key)));
        }
    }
    auto* page = new QWidget;
    QVBoxLayout* layout = columnLayout(page, 3);
    layout->addWidget(makeRow(catalog.member(main)));
    layout->addWidget(more);
    return page;
}

class CatalogEditor : public Editor {
public:
    explicit CatalogEditor(const Binding& key)
        : Editor(key), source_(new QComboBox),
          filePage_(
              makePage(key, "file", {"count", "smoothing", "contrast"}, "Columns, cuts and more")),
          generatedPage_(makePage(key, "count",
                                  {"file", "columns", "cuts", "subsample", "angle_unit"}, "More"))
    {
        const QString label = qString(key.field->label);
        source_->addItem("From a file", "file");
        for (const Field::Choice& choice : key.member("generate").field->choices) {
            source_->addItem("Generated: " + qString(choice.label).toLower(), qString(choice.name));
        }
        source_->setAccessibleName(label + ": source");
        ignoreWheel(*source_);
        QToolButton* import = flatButton("Import…", "Import " + label);
        import->setToolTip("See the file's rows and points, and say what its columns mean");

        QHBoxLayout* line = rowLayout();
        line->addWidget(source_, 1);
        line->addWidget(import);
        QVBoxLayout* layout = columnLayout(this);
        layout->addLayout(line);
        layout->addWidget(filePage_);
        layout->addWidget(generatedPage_);
        connect(source_, &QComboBox::activated, this, &CatalogEditor::switchSource);
        connect(import, &QToolButton::clicked, this, &CatalogEditor::startImport);
    }

    void refresh() override
    {
        const bool generated = isGenerated();
        source_->setCurrentIndex(source_->findData(
            generated ? qString(binding().value()["generate"].textOr("uniform")) : "file"));
        filePage_->setVisible(!generated);
        generatedPage_->setVisible(generated);
    }

    [[nodiscard]] bool wide() const override { return true; }

private:
    [[nodiscard]] bool isGenerated() const
    {
        const Value value = binding().value();
        return value["file"].isNull() && !(value["count"].isNull() && value["generate"].isNull());
    }

    /// Each source gets back what it last held.
    void switchSource()
    {
        const std::string source = source_->currentData().toString().toStdString();
        const Value current = binding().value();
        (isGenerated() ? lastGenerated_ : lastFile_) = current.isTable() ? current : Value::Table{};
        if (source == "file") {
            binding().set(lastFile_);
            return;
        }
        Value table = lastGenerated_;
        table.set("generate", source);
        if (table["count"].isNull()) {
            table.set("count", usualCount);
            // Uniform data and randoms of one seed would be the same points.
            table.set("seed", binding().key == "data" ? Value() : Value(2));
        }
        binding().set(table);
    }

    void startImport()
    {
        const auto start = [this](const Value& files) {
            ImportDialog::start(binding().document(), binding().form->engine(), files,
                                binding().key, *binding().form);
        };
        if (const Value files = binding().value()["file"];
            files.isText() || files.at("0").isText()) {
            start(files);
            return;
        }
        chooseFileToOpen(*this, {"Import a Catalog"},
                         [this, start](const std::filesystem::path& file) {
                             start(pathFrom(binding().document().directory(), file));
                         });
    }

    QComboBox* source_;
    QWidget* filePage_;
    QWidget* generatedPage_;
    Value lastFile_ = Value::Table{};
    Value lastGenerated_ = Value::Table{};
};

} // namespace

Editor* makeCatalogEditor(const Binding& binding)
{
    return new CatalogEditor(binding);
}

} // namespace trigon::app
