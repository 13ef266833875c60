#include "views/table_dialog.hpp"

#include "views/number_text.hpp"
#include "views/view.hpp"

#include <QAbstractTableModel>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

namespace trigon::views {
namespace {

/// Qt's views keep a few bytes for each row, and screen readers count them.
constexpr std::size_t mostRows = 1'000'000;

class TableModel : public QAbstractTableModel {
public:
    TableModel(Table table, QObject* parent) : QAbstractTableModel(parent), table_(std::move(table))
    {
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(std::min(table_.rows, mostRows));
    }

    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::TextAlignmentRole) {
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        }
        if (role != Qt::DisplayRole) {
            return {};
        }
        return std::visit(
            []<typename T>(const T& entry) {
                if constexpr (std::is_floating_point_v<T>) {
                    return numberText(entry, 6);
                } else {
                    return QVariant::fromValue(entry).toString();
                }
            },
            table_.columns.at(index.column()).at(index.row()));
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override
    {
        if (orientation == Qt::Vertical || role != Qt::DisplayRole) {
            return QAbstractTableModel::headerData(section, orientation, role);
        }
        const Column& column = table_.columns.at(section);
        return axisTitle(column.name, column.unit);
    }

private:
    Table table_;
};

} // namespace

void showTableOf(View& view)
{
    auto* dialog = new QDialog(&view);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(view.title() + " as a table");

    Table table = view.table();
    const QString rows = table.rows > mostRows
                             ? QString("The first %L1 of %L2 rows; a CSV export has them all")
                                   .arg(mostRows)
                                   .arg(table.rows)
                             : QString("%L1 rows").arg(table.rows);
    auto* caption = new QLabel;
    caption->setTextFormat(Qt::PlainText);
    caption->setText(view.detail().isEmpty() ? rows : view.detail() + "  ·  " + rows);
    const int columns = static_cast<int>(table.columns.size());

    auto* grid = new QTableView;
    grid->setAccessibleName(dialog->windowTitle());
    grid->setAccessibleDescription(caption->text());
    grid->setModel(new TableModel(std::move(table), grid));
    grid->setTabKeyNavigation(false);
    grid->setCornerButtonEnabled(false);
    grid->setSelectionMode(QAbstractItemView::SingleSelection);
    grid->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    grid->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    grid->verticalHeader()->setDefaultSectionSize(grid->fontMetrics().height() + 8);
    grid->setCurrentIndex(grid->model()->index(0, 0));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(caption);
    layout->addWidget(grid, 1);
    layout->addWidget(buttons);
    dialog->resize(std::clamp(90 + 125 * columns, 380, 1100), 480);
    dialog->show();
    grid->setFocus();
}

} // namespace trigon::views
