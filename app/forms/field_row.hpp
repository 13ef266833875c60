#pragma once

#include "app/forms/editor.hpp"

class QCheckBox;
class QLabel;

namespace trigon::app {

/// One key in a form: its label and help, its editor, and beneath them what is wrong with it. An
/// optional table has a check box for a label.
class FieldRow : public QWidget {
public:
    explicit FieldRow(const Binding& binding);

    [[nodiscard]] const Binding& binding() const { return editor_->binding(); }
    [[nodiscard]] Editor& editor() const { return *editor_; }
    [[nodiscard]] bool matches(const QString& search) const;

    void refresh();
    /// Empty if there is none.
    void setProblem(const QString& reason);
    [[nodiscard]] QString problem() const;

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QWidget* makeLabel();
    void switchTable(bool on);

    Editor* editor_;
    QCheckBox* switch_ = nullptr; ///< of an optional table
    QLabel* problem_;
    Value switchedOff_; ///< what the optional table held
};

} // namespace trigon::app
