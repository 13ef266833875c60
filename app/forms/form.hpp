#pragma once

#include "app/forms/editor.hpp"

#include <QPointer>
#include <QScrollArea>

#include <map>

namespace trigon::app {

class EngineClient;
class FieldRow;

/// The editors for a document's job, generated from its declaration when the form is first shown.
/// Each row's object name is its dotted key.
class Form : public QScrollArea {
    Q_OBJECT
public:
    /// The object name of the widget that holds all rows.
    static constexpr const char* contentName = "form content";

    struct Range {
        double lowest = 0;
        double highest = 0;
    };

    Form(JobDocument& document, EngineClient& engine);

    [[nodiscard]] JobDocument& document() const { return document_; }
    [[nodiscard]] EngineClient& engine() const { return engine_; }

    void registerEditor(const std::string& name, EditorFactory factory);
    /// The hand-made editor for a key if there is one, else the generated one.
    [[nodiscard]] Editor* makeEditor(const Binding& binding) const;
    /// `key` has no list indices.
    void setSliderRange(const std::string& key, Range range) { sliders_[key] = range; }
    [[nodiscard]] std::optional<Range> sliderRange(const Binding& binding) const;

    /// Switching the optional table `key` on switches those in `rivals` off.
    void setRivals(const std::string& key, QStringList rivals) { rivals_[key] = std::move(rivals); }
    [[nodiscard]] QStringList rivalsOf(const std::string& key) const;

    /// Shows only the rows whose label, key or help holds `text`.
    void search(const QString& text);
    /// Takes text that is still being typed into the job.
    void commitTyping();
    /// Whether a row shows the document's problem. Some problems belong to no key.
    [[nodiscard]] bool showsProblem() const { return !faultyRow_.isNull(); }
    void scrollToProblem();
    /// Editors are showing the document's values, so what they emit meanwhile is no edit.
    [[nodiscard]] bool refreshing() const { return refreshing_; }

signals:
    void refreshed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void build();
    bool refreshInside(QWidget& widget, bool matched);
    bool refreshRow(FieldRow& row, bool matched);
    void showProblem();

    JobDocument& document_;
    EngineClient& engine_;
    std::map<std::string, EditorFactory> editors_;
    std::map<std::string, Range> sliders_;
    std::map<std::string, QStringList> rivals_;
    const JobKind* builtKind_ = nullptr;
    QString search_;
    QPointer<QWidget> faultyRow_;
    std::vector<FieldRow*> shownRows_; ///< during a refresh
    bool refreshing_ = false;
};

} // namespace trigon::app
