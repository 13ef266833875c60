#include "app/catalog/import_dialog.hpp"

#include "app/catalog/column_mapper.hpp"
#include "app/catalog/column_plot.hpp"
#include "app/catalog/table_preview.hpp"
#include "app/jobs/job_files.hpp"
#include "app/selection/selection_tool.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/toml.hpp"
#include "correlation/job.hpp"
#include "correlation/questions.hpp"
#include "views/panel.hpp"
#include "views/point_cloud.hpp"

#include <QComboBox>
#include <QPushButton>

namespace trigon::app {
namespace {

constexpr int previewBudget = 30'000;

std::filesystem::path firstOf(const Value& files)
{
    return (files.isList() ? files.at("0") : files).textOr("");
}

QString describeReading(const Status& status)
{
    return QString("Reading… %1%").arg(static_cast<int>(100 * status.progress));
}

/// The smallest job that holds the catalog. The user's own may be invalid for other reasons.
Value previewJob(const CatalogImport& catalog, const Value& cuts, bool directionsOnly)
{
    Value job = parseToml(directionsOnly ? "mode = 'theta'\nbins.theta.edges = [0, 1e-9]"
                                         : "mode = 'r'\nbins.r.edges = [0, 1e-9]");
    job = withCatalog(job, "data", catalog);
    job.set("kind", "pairs");
    job.setAt("data.cuts", cuts);
    return job;
}

} // namespace

void ImportDialog::start(JobDocument& document, EngineClient& engine, const Value& files,
                         std::string key, QWidget& parent)
{
    const Field& schema = document.kind().schema;
    if (key.empty()) {
        const bool random =
            qString(firstOf(files).filename().string()).contains("rand", Qt::CaseInsensitive);
        key = random && schema.find("randoms") != nullptr ? "randoms"
                                                          : catalogFields(schema).front()->key;
    }
    (new ImportDialog(document, engine, files, key, parent))->show();
}

ImportDialog::ImportDialog(JobDocument& document, EngineClient& engine, Value files,
                           const std::string& key, QWidget& parent)
    : QDialog(&parent), document_(document), engine_(engine), directory_(document.directory()),
      files_(std::move(files)), table_(new TablePreview), plot_(new ColumnPlot(engine)),
      badRows_(messageLabel("warning")), mapper_(new ColumnMapper), cloud_(new views::PointCloud),
      selection_(new SelectionTool(*cloud_, engine)), fault_(messageLabel("error"))
{
    setObjectName("import");
    setWindowTitle("Import a Catalog");
    setAttribute(Qt::WA_DeleteOnClose);
    badRows_->setObjectName("badRows");
    fault_->setObjectName("fault");
    mapper_->setFixedWidth(48 * fontMetrics().horizontalAdvance('x'));
    mapper_->setEnabled(false);
    auto* distribution = new views::Panel("Distribution", plot_);
    distribution->setTitle("Distribution", "click a column");
    distribution->setFixedSize(42 * fontMetrics().horizontalAdvance('x'), table_->maximumHeight());
    auto* points = new views::Panel("Points", cloud_);
    points->setTitle("Points", "as the job will see them");
    points->addControl(selection_->button());
    points->addFooter(selection_);

    QHBoxLayout* top = rowLayout(nullptr, 8);
    top->addWidget(table_, 1);
    top->addWidget(distribution);
    QHBoxLayout* middle = rowLayout(nullptr, 16);
    middle->addWidget(mapper_, 0, Qt::AlignTop);
    middle->addWidget(points, 1);

    QVBoxLayout* layout = columnLayout(this, 10);
    layout->setContentsMargins(16, 14, 16, 14);
    layout->addLayout(makeHeader(key));
    layout->addLayout(top);
    layout->addWidget(badRows_);
    layout->addLayout(middle, 1);
    layout->addWidget(fault_);
    layout->addLayout(makeFooter());
    resize(940, 650);

    connect(table_, &QTableWidget::currentCellChanged, this,
            [this](int /*row*/, int column, int /*rowBefore*/, int before) {
                if (column != before) {
                    plotColumn(column);
                }
            });
    connect(mapper_, &ColumnMapper::changed, this, &ImportDialog::requestPoints);
    connect(target_, &QComboBox::activated, this, &ImportDialog::requestPoints);
    inspect();
}

void ImportDialog::accept()
{
    import_->setFocus(); // which commits a number that is still being typed
    const Field* field = document_.kind().schema.find(key() + ".file");
    if (field == nullptr) {
        showFault("The job has changed, and no longer has this catalog.");
        return;
    }
    CatalogImport catalog = mapper_->catalog();
    if (directory_ != document_.directory()) {
        catalog.file = relocated(*field, catalog.file, directory_, document_.directory());
    }
    rememberImport(inspection_, catalog);
    document_.setValues(withCatalog(document_, key(), catalog), "Import Catalog");
    QDialog::accept();
}

QLayout* ImportDialog::makeHeader(const std::string& key)
{
    auto* name = new ElidedLabel("subtitle");
    const std::size_t more = files_.isList() ? files_.list().size() - 1 : 0;
    name->setText(qString(firstOf(files_).filename().string()) +
                  (more > 0 ? QString(" and %1 more").arg(more) : QString()));
    summary_ = new ElidedLabel("muted");
    target_ = new QComboBox;
    target_->setAccessibleName("Use as");
    for (const Field* field : catalogFields(document_.kind().schema)) {
        target_->addItem(qString(field->label), qString(field->key));
    }
    target_->setCurrentIndex(target_->findData(qString(key)));

    QVBoxLayout* words = columnLayout(nullptr, 1);
    words->addWidget(name);
    words->addWidget(summary_);
    QHBoxLayout* header = rowLayout(nullptr, 8);
    header->addLayout(words, 1);
    header->addWidget(plainLabel("Use as"));
    header->addWidget(target_);
    return header;
}

QLayout* ImportDialog::makeFooter()
{
    hint_ = new ElidedLabel("muted");
    auto* cancel = new QPushButton("Cancel");
    import_ = new QPushButton("Import");
    setLook(*import_, "primary");
    import_->setEnabled(false);
    // Enter commits a field; it must not also close the dialog.
    cancel->setAutoDefault(false);
    import_->setAutoDefault(false);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(import_, &QPushButton::clicked, this, &ImportDialog::accept);
    QHBoxLayout* footer = rowLayout(nullptr, 8);
    footer->addWidget(hint_, 1);
    footer->addWidget(cancel);
    footer->addWidget(import_);
    return footer;
}

std::string ImportDialog::key() const
{
    return target_->currentData().toString().toStdString();
}

void ImportDialog::inspect()
{
    summary_->setText("Reading…");
    cloud_->setPlaceholder("Reading…");
    const Request* request = engine_.inspect(directory_ / firstOf(files_), this);
    connect(request, &Request::statusChanged, this,
            [this](const Status& status) { summary_->setText(describeReading(status)); });
    connect(request, &Request::done, this, [this](const Frame&, const Value& header) {
        inspection_ = header["file"];
        loadMapping();
    });
    connect(request, &Request::failed, this, [this](const Failure& failure) {
        summary_->setText("The file cannot be read.");
        showFault(failure.message);
    });
}

/// A file that the job already names keeps the job's settings.
void ImportDialog::loadMapping()
{
    const CatalogImport current = importOf(document_.values(), key());
    CatalogImport catalog = guessImport(inspection_);
    if (current.file == files_) {
        const Value guessed = catalog.columns;
        catalog = current;
        catalog.columns = current.columns.isTable() ? current.columns : guessed;
    } else if (target_->currentIndex() > 0) {
        catalog.box = current.box; // it shares the data's space
    }
    catalog.file = files_;
    catalog.omegaM = current.omegaM.isNull() ? catalog.omegaM : current.omegaM;

    summary_->setText(describeTable(inspection_));
    setMessage(*badRows_, describeBadRows(inspection_));
    table_->load(inspection_);
    mapper_->load(inspection_["columns"], catalog);
    mapper_->setEnabled(true);
    requestPoints();
}

void ImportDialog::plotColumn(int column)
{
    if (column >= 0) {
        plot_->plot(directory_, files_, inspection_["columns"].list().at(column), column);
    }
}

void ImportDialog::requestPoints()
{
    if (inspection_.isNull()) {
        return;
    }
    delete pointsRequest_;
    table_->markRoles([this](int column) { return mapper_->roleOf(column); });
    showFault({});
    const QString missing = mapper_->missingRole();
    import_->setEnabled(missing.isEmpty());
    cloud_->setPlaceholder(missing.isEmpty() ? "Reading…" : "Choose the column for " + missing);
    if (!missing.isEmpty()) {
        cloud_->setPoints({});
        selection_->setCatalogs({});
        return;
    }
    const CatalogImport catalog = mapper_->catalog();
    const Value values = withCatalog(document_.values(), key(), catalog);
    const bool countsOnly = values["box"].isNull() && values["randoms"].isNull();
    hint_->setText(countsOnly ? "A correlation function also needs a periodic box, or randoms, "
                                "which you can import next."
                              : "");
    const bool directionsOnly =
        catalog.onSky() && !catalog.needsCosmology() && catalog.columns["distance"].isNull();
    const Value job = previewJob(catalog, values[key()]["cuts"], directionsOnly);
    pointsRequest_ =
        engine_.send(Value::Table{{"op", "ask"},
                                  {"job", job},
                                  {"directory", directory_.string()},
                                  {"device", "cpu"},
                                  {"question", correlation::questions::catalog},
                                  {"arguments", Value::Table{{"budget", previewBudget}}}},
                     this);
    connect(pointsRequest_, &Request::statusChanged, this,
            [this](const Status& status) { cloud_->setPlaceholder(describeReading(status)); });
    connect(pointsRequest_, &Request::done, this,
            [this, job](const Frame& answer) { showPoints(answer, job); });
    connect(pointsRequest_, &Request::failed, this,
            [this](const Failure& failure) { showFault(failure.message); });
}

void ImportDialog::showPoints(const Frame& answer, const Value& job)
{
    views::Points points;
    points.positions = answer.at("data/position");
    points.total = static_cast<std::size_t>(answer.at("data/rows").at(0));
    points.unit = job["mode"] == "theta" ? "" : "Mpc/h";
    cloud_->setPlaceholder("No rows");
    cloud_->setPoints(std::move(points));
    selection_->setCatalogs({{correlation::pairsKind().accept(job, directory_), "data"}});
    if (table_->currentColumn() < 0) {
        table_->setCurrentCell(0, mapper_->depthColumn());
    }
}

void ImportDialog::showFault(const QString& text)
{
    setMessage(*fault_, text.isEmpty() ? text : "⚠ " + text);
    if (!text.isEmpty()) {
        cloud_->setPlaceholder("No points to show");
        cloud_->setPoints({});
        selection_->setCatalogs({});
    }
}

} // namespace trigon::app
