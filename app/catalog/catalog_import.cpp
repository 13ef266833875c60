#include "app/catalog/catalog_import.hpp"

#include "app/jobs/job_document.hpp"
#include "app/strings.hpp"
#include "core/error.hpp"
#include "core/toml.hpp"

#include <QCryptographicHash>
#include <QSettings>

namespace trigon::app {
namespace {

QString settingFor(const Value& inspection)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const Value& column : inspection["columns"].list()) {
        hash.addData(column["name"].textOr("") + '\n');
    }
    return "imports/" + hash.result().toHex().left(16);
}

/// A list in place of the table names the coordinates in order.
Value columnsByRole(const Value& columns, bool angular)
{
    if (!columns.isList()) {
        return columns;
    }
    const auto roles = angular ? std::vector{"ra", "dec"} : std::vector{"x", "y", "z"};
    Value table;
    for (std::size_t i = 0; i < std::min(roles.size(), columns.list().size()); ++i) {
        table.set(roles[i], columns.list()[i]);
    }
    return table;
}

bool accepts(const JobDocument& document, const Value& values)
{
    try {
        static_cast<void>(document.kind().accept(applicablePart(document.kind().schema, values),
                                                 document.directory()));
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

std::vector<const Field*> catalogFields(const Field& schema)
{
    std::vector<const Field*> fields;
    for (const Field& field : schema.children) {
        if (field.editor == "catalog") {
            fields.push_back(&field);
        }
    }
    return fields;
}

CatalogImport importOf(const Value& values, const std::string& key)
{
    const Value& table = values[key];
    return {table["file"],
            columnsByRole(table["columns"], values["mode"] == "theta"),
            table["angle_unit"],
            table.at("subsample.count"),
            values.at("cosmology.omega_m"),
            values["box"]};
}

Value withCatalog(Value values, const std::string& key, const CatalogImport& catalog)
{
    const Value& old = values[key];
    const bool sameFile = old["file"] == catalog.file;
    Value table = Value::Table{{"file", catalog.file}};
    table.set("columns", catalog.columns);
    table.set("angle_unit",
              catalog.onSky() && catalog.angleUnit != "deg" ? catalog.angleUnit : Value());
    table.set("cuts", sameFile ? old["cuts"] : Value());
    if (!catalog.subsampleCount.isNull()) {
        table.setAt("subsample.count", catalog.subsampleCount);
        table.setAt("subsample.seed", old.at("subsample.seed"));
    }
    table.set("split", old["split"]);
    table.set("seed", sameFile ? old["seed"] : Value());
    values.set(key, table);

    if (catalog.needsCosmology() && !catalog.omegaM.isNull()) {
        values.set("cosmology", Value::Table{{"omega_m", catalog.omegaM}});
    }
    values.set("box", catalog.onSky() ? Value() : catalog.box);
    if (values["box"].isNull()) {
        for (const char* randoms : {"randoms", "randoms2"}) {
            if (values[randoms]["file"].isNull()) {
                values.set(randoms, {});
            }
        }
        if (values["randoms"].isNull()) {
            values.setAt("bins.xi_r", {});
        }
    }
    return values;
}

Value withCatalog(const JobDocument& document, const std::string& key, const CatalogImport& catalog)
{
    Value values = withCatalog(document.values(), key, catalog);
    if (key != "randoms" || !document.values()["randoms"].isNull() ||
        !values.at("bins.xi_r").isNull()) {
        return values;
    }
    const Value bins = document.suggestion("bins.xi_r");
    Value withBins = values;
    withBins.setAt("bins.xi_r", bins);
    return !bins.isNull() && accepts(document, withBins) ? withBins : values;
}

CatalogImport guessImport(const Value& inspection)
{
    CatalogImport catalog;
    const QString saved = QSettings().value(settingFor(inspection)).toString();
    const Value remembered = parseTomlValue(saved.toStdString());
    catalog.columns = remembered["columns"].isTable() ? remembered["columns"] : inspection["roles"];
    catalog.angleUnit = remembered["angle_unit"];
    catalog.omegaM = remembered["omega_m"];
    catalog.box = inspection["box"]; // never an earlier file's, which would wrap this one unseen
    return catalog;
}

void rememberImport(const Value& inspection, const CatalogImport& catalog)
{
    Value entry = Value::Table{};
    entry.set("columns", catalog.columns);
    entry.set("angle_unit", catalog.angleUnit);
    entry.set("omega_m", catalog.omegaM);
    QSettings().setValue(settingFor(inspection), qString(toTomlValue(entry)));
}

} // namespace trigon::app
