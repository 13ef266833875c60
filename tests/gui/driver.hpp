#pragma once

#include "app/shell/main_window.hpp"
#include "support/scratch.hpp"

#include <QTest>

namespace trigon::test {

/// How long a test waits for the engine, in milliseconds. Only a failing test waits so long.
constexpr int patience = 60'000;

/// Waits until `condition` holds; false if it never does.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// The visible widget in `root` whose object name, accessible name or text is `name`. A form's row
/// is named by its dotted key. Null if there is none.
QWidget* findWidget(const QWidget& root, const QString& name);

/// The same of one type. Throws `Error` if there is none.
template <typename Widget>
Widget& onShow(const QWidget& root, const QString& name)
{
    for (Widget* widget : root.findChildren<Widget*>()) {
        if (widget->isVisible() &&
            (widget->objectName() == name || widget->accessibleName() == name)) {
            return *widget;
        }
    }
    throw Error("Nothing on show is called " + name.toStdString());
}

/// These act as a user does, through the mouse and the keyboard. They throw `Error`, which fails
/// the test, if there is no such control.
void click(const QWidget& root, const QString& button);
/// Replaces the text of the field so named, or of the one in the row so named, and presses Enter.
void type(const QWidget& root, const QString& name, const QString& text);
/// Picks the item with this text or data in a combo box.
void choose(const QWidget& root, const QString& name, const QString& item);
/// Drags the slider in a row to a share of its length, in several steps.
void dragSlider(const QWidget& root, const QString& name, double share);
void drop(QWidget& window, const std::filesystem::path& file);
/// Takes the entry of a menu in `root` that has this text.
void trigger(const QWidget& root, const QString& entry);
/// Types a name into the open file chooser, under `filter` if that is given, and accepts it.
void answerChooser(const QWidget& root, const std::filesystem::path& file,
                   const QString& filter = {});
/// Sends it to whatever has the focus.
void press(const QWidget& root, Qt::Key key);

/// The number of different colours in a widget's picture: a handful if it is blank.
int countColours(QWidget& widget);

/// The real window with the real engine, shown and with the focus. Settings start empty, and runs
/// that are still going at the end are cancelled.
class Driver {
public:
    explicit Driver(std::vector<app::WorkspaceKind> kinds = app::workspaceKinds());
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver();

    [[nodiscard]] app::MainWindow& window() const { return *window_; }
    /// The current one.
    [[nodiscard]] app::Workspace& workspace() const;
    [[nodiscard]] app::Run& lastRun() const;
    [[nodiscard]] Scratch& scratch() { return scratch_; }

    /// Writes NAME.toml into `scratch` and opens it.
    app::Workspace& openJob(std::string_view toml, std::string_view name = "job");
    /// Presses Run and waits for the end. Returns "done", or else what the job list says.
    QString runToEnd();
    /// Closes the window, leaving its runs going, and opens a new one with the same settings.
    void reopen();
    /// Saves NAME.png in the folder that TRIGON_SCREENSHOTS names, if it is set.
    void saveScreenshot(const QString& name) const;

private:
    void open();

    std::vector<app::WorkspaceKind> kinds_;
    Scratch scratch_;
    std::unique_ptr<app::MainWindow> window_;
};

} // namespace trigon::test
