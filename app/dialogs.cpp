#include "app/dialogs.hpp"

#include "app/widgets.hpp"

#include <QPushButton>

namespace trigon::app {

QVBoxLayout* setUpDialog(QDialog& dialog, const QString& name, const QString& title, QSize size)
{
    dialog.setObjectName(name);
    dialog.setWindowTitle(title);
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    dialog.resize(size);
    QVBoxLayout* layout = columnLayout(&dialog, 10);
    layout->setContentsMargins(16, 14, 16, 14);
    return layout;
}

QPushButton* addDialogButtons(QDialog& dialog, const QString& action, QPushButton* alternative)
{
    auto* cancel = new QPushButton("Cancel");
    auto* primary = new QPushButton(action);
    setLook(*primary, "primary");
    QHBoxLayout* row = rowLayout(nullptr, 8);
    if (alternative != nullptr) {
        alternative->setAutoDefault(false);
        row->addWidget(alternative);
    }
    row->addStretch();
    row->addWidget(cancel);
    row->addWidget(primary);
    static_cast<QBoxLayout*>(dialog.layout())->addLayout(row);
    cancel->setAutoDefault(false);
    primary->setDefault(true);
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
    return primary;
}

} // namespace trigon::app
