#include "app/catalog/column_mapper.hpp"

#include "app/forms/value_edit.hpp"
#include "app/strings.hpp"
#include "core/toml.hpp"

#include <QComboBox>
#include <QFormLayout>

namespace trigon::app {
namespace {

constexpr double usualOmegaM = 0.31;

struct CoordinateSystem {
    const char* label;
    std::vector<std::string> roles;
};

const std::vector<CoordinateSystem>& coordinateSystems()
{
    static const std::vector<CoordinateSystem> systems{
        {"x, y, z", {"x", "y", "z"}},         {"RA, Dec, redshift", {"ra", "dec", "redshift"}},
        {"RA, Dec, cz", {"ra", "dec", "cz"}}, {"RA, Dec, distance", {"ra", "dec", "distance"}},
        {"RA, Dec alone", {"ra", "dec"}},
    };
    return systems;
}

bool isOptional(const std::string& role)
{
    return role == "weight" || role == "region";
}

Field numberField(FieldType type, Unit unit = Unit::None)
{
    Field field;
    field.type = type;
    field.unit = unit;
    return field;
}

Field boxField()
{
    Field field = numberField(FieldType::List, Unit::MpcOverH);
    field.children.push_back(numberField(FieldType::Real, Unit::MpcOverH));
    field.acceptsSingle = true;
    return field;
}

/// A list of factors reads as their product.
QString formulaOf(const Value& column)
{
    if (!column.isList()) {
        return qString(column.isText() ? column.text() : toTomlValue(column));
    }
    QStringList factors;
    std::ranges::transform(column.list(), std::back_inserter(factors), formulaOf);
    return factors.join(" * ");
}

} // namespace

ColumnMapper::ColumnMapper()
    : layout_(new QFormLayout(this)), system_(new QComboBox), angleUnit_(new QComboBox)
{
    layout_->setContentsMargins({});
    layout_->setVerticalSpacing(5);
    layout_->setHorizontalSpacing(12);
    for (const CoordinateSystem& system : coordinateSystems()) {
        system_->addItem(system.label);
    }
    system_->setAccessibleName("Coordinates");
    layout_->addRow("Coordinates", system_);
    for (const auto& [role, label] : {std::pair{"x", "x (Mpc/h)"},
                                      {"y", "y (Mpc/h)"},
                                      {"z", "z (Mpc/h)"},
                                      {"ra", "RA"},
                                      {"dec", "Dec"},
                                      {"redshift", "Redshift"},
                                      {"cz", "cz (km/s)"},
                                      {"distance", "Distance (Mpc/h)"},
                                      {"weight", "Weight"},
                                      {"region", "Region"}}) {
        addRole(role, label);
    }
    QComboBox* weight = roles_["weight"];
    weight->setEditable(true);
    weight->setInsertPolicy(QComboBox::NoInsert);
    weight->setCompleter(nullptr);
    weight->lineEdit()->setPlaceholderText("1, a column, or W1 * W2");
    connect(weight->lineEdit(), &QLineEdit::editingFinished, this, &ColumnMapper::changed);
    roles_["region"]->setToolTip("For jackknife errors");

    angleUnit_->addItem("Degrees", "deg");
    angleUnit_->addItem("Arcminutes", "arcmin");
    angleUnit_->addItem("Radians", "rad");
    angleUnit_->setAccessibleName("Unit of angles");
    layout_->addRow("Unit of angles", angleUnit_);
    omegaM_ = addNumber("Matter density Ωm", numberField(FieldType::Real), &CatalogImport::omegaM);
    omegaM_->setToolTip("Turns redshifts into distances in a flat universe.");
    box_ = addNumber("Periodic box", boxField(), &CatalogImport::box);
    box_->setPlaceholderText("none");
    subsample_ =
        addNumber("Rows to use", numberField(FieldType::Integer), &CatalogImport::subsampleCount);
    subsample_->setPlaceholderText("all");

    connect(system_, &QComboBox::currentIndexChanged, this, &ColumnMapper::showRows);
    connect(system_, &QComboBox::activated, this, &ColumnMapper::changed);
    connect(angleUnit_, &QComboBox::activated, this, &ColumnMapper::changed);
    showRows();
}

void ColumnMapper::load(const Value& columns, CatalogImport catalog)
{
    catalog_ = std::move(catalog);
    references_.clear();
    QStringList names;
    for (const Value& column : columns.list()) {
        const Value& name = column["name"];
        const bool named =
            name != "" && std::ranges::count(columns.list(), name,
                                             [](const Value& other) { return other["name"]; }) == 1;
        names.append(named ? qString(name.text()) : QString("Column %1").arg(names.size()));
        references_.push_back(named ? name : Value(references_.size()));
    }
    for (const auto& [role, box] : roles_) {
        box->clear();
        box->addItem(role == "weight" ? "" : (isOptional(role) ? "None" : "Choose…"));
        box->addItems(names);
        select(*box, catalog_.columns[role]);
    }
    const auto system = std::ranges::find_if(coordinateSystems(), [&](const auto& candidate) {
        return !catalog_.columns[candidate.roles.front()].isNull() &&
               !catalog_.columns[candidate.roles.back()].isNull();
    });
    const auto index = static_cast<int>(system - coordinateSystems().begin());
    system_->setCurrentIndex(index % system_->count());
    angleUnit_->setCurrentIndex(
        std::max(0, angleUnit_->findData(qString(catalog_.angleUnit.textOr("")))));
    catalog_.omegaM = catalog_.omegaM.numberOr(usualOmegaM);
    omegaM_->setValue(catalog_.omegaM);
    box_->setValue(catalog_.box);
    subsample_->setValue(catalog_.subsampleCount);
}

CatalogImport ColumnMapper::catalog() const
{
    CatalogImport catalog = catalog_;
    catalog.columns = {};
    for (const std::string& role : rolesInUse()) {
        catalog.columns.set(role, selection(*roles_.at(role)));
    }
    catalog.angleUnit = angleUnit_->currentData().toString().toStdString();
    return catalog;
}

QString ColumnMapper::missingRole() const
{
    for (const std::string& role : rolesInUse()) {
        if (!isOptional(role) && selection(*roles_.at(role)).isNull()) {
            return roles_.at(role)->accessibleName();
        }
    }
    return {};
}

QString ColumnMapper::roleOf(int index) const
{
    for (const std::string& role : rolesInUse()) {
        if (selection(*roles_.at(role)) == references_.at(static_cast<std::size_t>(index))) {
            return roles_.at(role)->accessibleName();
        }
    }
    return {};
}

int ColumnMapper::depthColumn() const
{
    const std::string& role = coordinateSystems().at(system_->currentIndex()).roles.back();
    const auto found = std::ranges::find(references_, selection(*roles_.at(role)));
    return found == references_.end() ? -1 : static_cast<int>(found - references_.begin());
}

void ColumnMapper::addRole(const std::string& role, const QString& label)
{
    auto* box = roles_[role] = new QComboBox;
    box->setObjectName(qString(role));
    box->setAccessibleName(label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    layout_->addRow(label, box);
    connect(box, &QComboBox::activated, this, &ColumnMapper::changed);
}

ValueEdit* ColumnMapper::addNumber(const QString& label, const Field& field,
                                   Value CatalogImport::* member)
{
    auto* edit = new ValueEdit(field);
    edit->setAccessibleName(label);
    layout_->addRow(label, edit);
    connect(edit, &ValueEdit::committed, this, [this, edit, member](const Value& value) {
        catalog_.*member = value;
        edit->setValue(value);
        emit changed();
    });
    return edit;
}

/// Item 0 is no column. Arithmetic on columns becomes a last item.
void ColumnMapper::select(QComboBox& box, const Value& column) const
{
    if (column.isNull()) {
        return;
    }
    if (column.isInteger() && column.integer() < std::ssize(references_)) {
        box.setCurrentIndex(static_cast<int>(column.integer()) + 1);
        return;
    }
    const QString formula = formulaOf(column);
    if (box.findText(formula, Qt::MatchFixedString) < 0) {
        box.addItem(formula, qString(toTomlValue(column)));
    }
    const int exact = box.findText(formula);
    box.setCurrentIndex(exact >= 0 ? exact : box.findText(formula, Qt::MatchFixedString));
}

Value ColumnMapper::selection(const QComboBox& box) const
{
    const QString text = box.currentText().trimmed();
    const int item = box.isEditable() ? box.findText(text) : box.currentIndex();
    if (item < 0) {
        return text.isEmpty() || text == "1" ? Value() : Value(text.toStdString());
    }
    if (item > std::ssize(references_)) {
        return parseTomlValue(box.itemData(item).toString().toStdString());
    }
    return item == 0 ? Value() : references_[static_cast<std::size_t>(item) - 1];
}

std::vector<std::string> ColumnMapper::rolesInUse() const
{
    std::vector<std::string> roles =
        coordinateSystems().at(static_cast<std::size_t>(system_->currentIndex())).roles;
    roles.insert(roles.end(), {"weight", "region"});
    return roles;
}

void ColumnMapper::showRows()
{
    const std::vector<std::string> roles = rolesInUse();
    const auto uses = [&](const std::string& role) { return std::ranges::count(roles, role) > 0; };
    for (const auto& [role, box] : roles_) {
        layout_->setRowVisible(box, uses(role));
    }
    layout_->setRowVisible(angleUnit_, uses("ra"));
    layout_->setRowVisible(omegaM_, uses("redshift") || uses("cz"));
    layout_->setRowVisible(box_, uses("x"));
}

} // namespace trigon::app
