#pragma once

#include "app/catalog/catalog_import.hpp"

#include <QWidget>

#include <map>

class QComboBox;
class QFormLayout;

namespace trigon::app {

class ValueEdit;

/// The import dialog's choices: which column plays which role, and the units and space that go with
/// them.
class ColumnMapper : public QWidget {
    Q_OBJECT
public:
    ColumnMapper();

    /// `columns` is the list in the engine's inspection of the file.
    void load(const Value& columns, CatalogImport catalog);
    [[nodiscard]] CatalogImport catalog() const;
    /// The first role that still needs a column, by its label; empty if there is none.
    [[nodiscard]] QString missingRole() const;
    /// The label of the role that the column at `index` plays; empty if it is not used.
    [[nodiscard]] QString roleOf(int index) const;

    /// The index of the column with the last coordinate, such as the redshift; −1 if there is none.
    [[nodiscard]] int depthColumn() const;

signals:
    /// By the user.
    void changed();

private:
    void addRole(const std::string& role, const QString& label);
    ValueEdit* addNumber(const QString& label, const Field& field, Value CatalogImport::* member);
    void select(QComboBox& box, const Value& column) const;
    [[nodiscard]] Value selection(const QComboBox& box) const;
    [[nodiscard]] std::vector<std::string> rolesInUse() const;
    void showRows();

    QFormLayout* layout_;
    QComboBox* system_;
    QComboBox* angleUnit_;
    std::map<std::string, QComboBox*> roles_;
    ValueEdit* omegaM_ = nullptr;
    ValueEdit* box_ = nullptr;
    ValueEdit* subsample_ = nullptr;
    std::vector<Value> references_; ///< how a job names each column
    CatalogImport catalog_;         ///< but for what the combo boxes say
};

} // namespace trigon::app
