#pragma once

#include "app/correlate/study.hpp"

#include <QWidget>

class QComboBox;
class QLabel;
class QSplitter;

namespace trigon::app::correlate {

/// The right-hand side of the workspace: a bar with the choice of quantity, and the panes that suit
/// the kind of job.
class Board : public QWidget {
public:
    /// It takes ownership of the two widgets.
    Board(Study& study, QWidget* catalog, QWidget* compare);

private:
    using Row = std::vector<std::pair<QWidget*, int>>;

    void updateBar();
    void arrange();
    void place(Qt::Orientation direction, const Row& first, const Row& second);

    Study& study_;
    QComboBox* quantity_;
    QLabel* picked_;
    QLabel* slopReport_;
    std::vector<Quantity> offered_;

    QWidget* histogram_;
    QWidget* catalog_;
    QWidget* triangle_;
    QWidget* map_;
    QWidget* orders_;
    QWidget* curve_;
    QWidget* summary_;
    std::array<QSplitter*, 2> rows_;
    QSplitter* grid_;
    std::optional<std::pair<Subject, int>> arrangedFor_;
};

} // namespace trigon::app::correlate
