#include "app/forms/section.hpp"

#include "app/widgets.hpp"

namespace trigon::app {

Section::Section(const QString& title, Style style) : title_(title), body_(new QWidget)
{
    QVBoxLayout* layout = columnLayout(this);
    if (style == Folded) {
        toggle_ = flatButton(title);
        toggle_->setCheckable(true);
        setLook(*toggle_, "fold");
        connect(toggle_, &QToolButton::toggled, this, &Section::updateFold);
        layout->addWidget(toggle_, 0, Qt::AlignLeft);
    } else if (!title.isEmpty()) {
        layout->addWidget(plainLabel(title, "heading"));
    }
    layout->addWidget(body_);
    columnLayout(body_);
    updateFold();
}

void Section::add(QWidget* row)
{
    body_->layout()->addWidget(row);
}

void Section::unfold()
{
    if (toggle_ != nullptr) {
        toggle_->setChecked(true);
    }
}

void Section::setRevealed(bool revealed)
{
    if (std::exchange(revealed_, revealed) != revealed) {
        updateFold();
    }
}

void Section::updateFold()
{
    if (toggle_ != nullptr) {
        const bool open = toggle_->isChecked() || revealed_;
        toggle_->setText((open ? "▾ " : "▸ ") + title_);
        body_->setVisible(open);
    }
}

} // namespace trigon::app
