#include "views/colour_editor.hpp"

#include "views/detail/colour_histogram.hpp"
#include "views/segments.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QTimer>

#include <cmath>

namespace trigon::views {
namespace {

constexpr const char* editorName = "colour editor";
constexpr const char* hint = "Drag a triangle to move a limit, and a circle to change the opacity. "
                             "A double click adds or removes a circle.";

/// In the order of their buttons.
enum Limits : std::uint8_t { FullRange, Percentiles, Locked };

class ColourEditor : public QDialog {
public:
    explicit ColourEditor(View& view)
        : QDialog(&view), view_(view), histogram_(new ColourHistogram(view))
    {
        setObjectName(editorName);
        setAttribute(Qt::WA_DeleteOnClose);
        layOut();
        connect(map_, &QComboBox::activated, this, [this](int index) {
            edit([&](ColourStyle& style) { style.map = static_cast<ColourMap>(index); });
        });
        connect(scale_, &Segments::chosen, this, [this](int index) {
            edit([&](ColourStyle& style) { style.scale = static_cast<Scale>(index); });
        });
        connect(limits_, &Segments::chosen, this, &ColourEditor::chooseLimits);
        connect(percent_, &QDoubleSpinBox::valueChanged, this,
                [this] { chooseLimits(Percentiles); });
        for (QLineEdit* end : ends_) {
            connect(end, &QLineEdit::editingFinished, this, [this, end] { takeTyped(*end); });
        }
        refreshing_.setSingleShot(true);
        connect(&refreshing_, &QTimer::timeout, this, &ColourEditor::refresh);
        connect(&view, &View::coloursFitted, &refreshing_, qOverload<>(&QTimer::start));
        refresh();
    }

protected:
    /// Enter ends the typing of a number, and must not close the editor.
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
            QDialog::keyPressEvent(event);
        }
    }

private:
    void layOut()
    {
        map_->addItems(colourMapNames());
        percent_->setRange(0.01, 49);
        percent_->setValue(1);
        percent_->setSuffix("% at each end");
        percent_->setKeyboardTracking(false);
        message_->setWordWrap(true);
        for (const auto& [control, name] : std::initializer_list<std::pair<QWidget*, const char*>>{
                 {map_, "Colour map"},
                 {scale_, "Scale"},
                 {limits_, "Limits"},
                 {percent_, "Share that saturates"},
                 {ends_[0], "Lower limit"},
                 {ends_[1], "Upper limit"}}) {
            control->setAccessibleName(name);
        }
        const auto row = [](std::initializer_list<QWidget*> controls) {
            auto* layout = new QHBoxLayout;
            std::ranges::for_each(controls, [&](QWidget* each) { layout->addWidget(each); });
            return layout;
        };
        auto* form = new QFormLayout;
        form->addRow("Map", row({map_, scale_}));
        form->addRow("Limits", row({limits_, percent_}));
        form->addRow("From", row({ends_[0], new QLabel("to"), ends_[1]}));

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons->addButton("Make opaque", QDialogButtonBox::ResetRole),
                &QPushButton::clicked, this,
                [this] { edit([](ColourStyle& style) { style.opacity.clear(); }); });
        auto* column = new QVBoxLayout(this);
        column->addLayout(form);
        column->addWidget(histogram_, 1);
        column->addWidget(message_);
        column->addWidget(buttons);
    }

    void edit(const std::function<void(ColourStyle&)>& change)
    {
        ColourStyle style = view_.colourStyle();
        change(style);
        view_.chooseColourStyle(style);
        refresh();
    }

    void chooseLimits(int choice)
    {
        edit([&](ColourStyle& style) {
            style.limits.reset();
            if (choice == Locked) {
                style.limits = view_.colourScale().scaling().range();
            } else {
                style.clipped = choice == Percentiles ? percent_->value() / 100 : 0;
            }
        });
    }

    void takeTyped(QLineEdit& end)
    {
        if (!end.isModified()) {
            return;
        }
        end.setModified(false);
        bool isNumber = false;
        Range limits = view_.colourScale().scaling().range();
        (&end == ends_[0] ? limits.min : limits.max) =
            end.text().replace("−", "-").replace(',', '.').toDouble(&isNumber);
        const char* fault = nullptr;
        if (!isNumber || !std::isfinite(limits.span())) {
            fault = "A limit is a number, such as 0.5 or 1e-3.";
        } else if (limits.span() <= 0) {
            fault = "The lower limit must lie below the upper one.";
        } else if (limits.min <= 0 && view_.colourStyle().scale == Scale::Log) {
            fault = "The limits of a logarithmic scale must be above zero.";
        }
        if (fault == nullptr) {
            edit([&](ColourStyle& style) { style.limits = limits; });
        } else {
            refresh();
            message_->setText(QString("⚠ ") + fault);
        }
    }

    void refresh()
    {
        const ColourStyle& style = view_.colourStyle();
        const Range shown = view_.colourScale().scaling().range();
        const Limits limits = style.limits ? Locked : (style.clipped > 0 ? Percentiles : FullRange);
        const QSignalBlocker quiet(percent_);
        setWindowTitle("Colours of " + view_.title());
        map_->setCurrentIndex(static_cast<int>(style.map));
        scale_->setCurrent(static_cast<int>(style.scale));
        limits_->setCurrent(limits);
        percent_->setEnabled(limits == Percentiles);
        if (style.clipped > 0) {
            percent_->setValue(100 * style.clipped);
        }
        for (QLineEdit* end : ends_) {
            if (!end->isModified()) {
                end->setText(QString::number(end == ends_[0] ? shown.min : shown.max, 'g', 4));
            }
        }
        message_->setText(hint);
        histogram_->refresh();
    }

    View& view_;
    ColourHistogram* histogram_;
    QComboBox* map_ = new QComboBox;
    Segments* scale_ = new Segments(scaleNames());
    Segments* limits_ = new Segments({"Full range", "Percentiles", "Locked"});
    QDoubleSpinBox* percent_ = new QDoubleSpinBox;
    std::array<QLineEdit*, 2> ends_{new QLineEdit, new QLineEdit};
    QLabel* message_ = new QLabel;
    QTimer refreshing_; ///< once for many changes of the view
};

/// So that it does not cover the colours that it changes.
void placeBeside(QWidget& editor, const View& view)
{
    constexpr int gap = 16;
    editor.adjustSize();
    const QRect room = view.screen()->availableGeometry();
    const QRect covered(view.mapToGlobal(QPoint()), view.size());
    const bool toTheLeft = covered.left() - room.left() > room.right() - covered.right();
    const QPoint corner(toTheLeft ? covered.left() - gap - editor.width() : covered.right() + gap,
                        covered.top());
    editor.move(
        std::max(room.left(), std::min(corner.x(), room.right() - editor.width())),
        std::max(room.top(), std::min(corner.y(), room.bottom() - editor.height() - 2 * gap)));
}

} // namespace

QStringList colourMapNames()
{
    return {"Viridis", "Inferno", "Cividis", "Diverging about zero"};
}

QStringList scaleNames()
{
    return {"Linear", "Logarithmic", "Symmetric log"};
}

void editColoursOf(View& view)
{
    auto* editor = view.findChild<QDialog*>(editorName);
    if (editor == nullptr || !editor->isVisible()) {
        editor = new ColourEditor(view);
        placeBeside(*editor, view);
    }
    editor->show();
    editor->raise();
    editor->activateWindow();
}

} // namespace trigon::views
