#include "app/forms/toml_view.hpp"

#include "app/export/commands.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/toml.hpp"

#include <QApplication>
#include <QClipboard>
#include <QFontDatabase>
#include <QPlainTextEdit>

namespace trigon::app {
namespace {

constexpr int pauseMilliseconds = 500;

} // namespace

TomlView::TomlView(JobDocument& document, EngineClient& engine)
    : document_(document), engine_(engine), text_(new QPlainTextEdit),
      syntaxError_(messageLabel("error")), command_(messageLabel("code")),
      hint_(messageLabel("muted"))
{
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF() - 0.5);
    text_->setFont(fixed);
    text_->setAccessibleName("Job as TOML");
    text_->setTabChangesFocus(true);
    command_->setFont(fixed);
    command_->setAccessibleName("Command line");

    QToolButton* copy = flatButton("Copy", "Copy the command");
    QHBoxLayout* heading = rowLayout();
    heading->addWidget(plainLabel("From a terminal", "heading"), 1);
    heading->addWidget(copy);
    QVBoxLayout* layout = columnLayout(this);
    layout->setContentsMargins(12, 4, 10, 8);
    layout->addWidget(text_, 1);
    layout->addWidget(syntaxError_);
    layout->addLayout(heading);
    layout->addWidget(command_);
    layout->addWidget(hint_);

    pause_.setSingleShot(true);
    pause_.setInterval(pauseMilliseconds);
    connect(&pause_, &QTimer::timeout, this, &TomlView::apply);
    connect(text_, &QPlainTextEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&document, &JobDocument::changed, this, &TomlView::refresh);
    connect(&engine, &EngineClient::deviceChanged, this, &TomlView::refresh);
    connect(copy, &QToolButton::clicked, this, [this] {
        try {
            setMessage(*command_, runnableCommandFor(document_, engine_));
            QApplication::clipboard()->setText(command_->text());
        } catch (const std::exception& error) {
            setMessage(*hint_, error.what());
        }
    });
}

void TomlView::commitTyping()
{
    if (pause_.isActive()) {
        apply();
    }
}

void TomlView::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void TomlView::refresh()
{
    if (!isVisible()) {
        return;
    }
    if (!applying_) {
        text_->setPlainText(qString(document_.toml()));
        pause_.stop();
        setMessage(*syntaxError_, {});
    }
    setMessage(*command_, commandFor(document_, engine_));
    QStringList hints;
    if (document_.unsaved()) {
        hints << "Save the job first (Ctrl+S), or press Copy, which keeps a copy of it for the "
                 "command.";
    }
    if (const QString& host = engine_.place().host; !host.isEmpty()) {
        hints << "It is for a shell on " + host + ", which must see the job and its inputs.";
    }
    setMessage(*hint_, hints.join(' '));
}

void TomlView::apply()
{
    pause_.stop();
    applying_ = true;
    try {
        Value content = parseToml(text_->toPlainText().toStdString(), "line");
        if (content["kind"] == document_.kind().name) {
            content.set("kind", {});
            document_.setValues(content, "Edit TOML");
        } else {
            document_.load(content, document_.directory());
        }
        setMessage(*syntaxError_, {});
    } catch (const InputError& error) {
        setMessage(*syntaxError_, "⚠ " + qString(error.what()));
    }
    applying_ = false;
}

} // namespace trigon::app
