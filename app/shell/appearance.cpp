#include "app/shell/appearance.hpp"

#include "views/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QIcon>
#include <QSettings>
#include <QStyleHints>

namespace trigon::app {
namespace {

constexpr const char* themeSetting = "theme";

QString styleSheetFor(const views::Theme& theme)
{
    QFile file(":/window.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::map<QString, QColor> colours{
        {"@accent", theme.accent},   {"@alert", views::blend(theme.surface, theme.warning, 0.14)},
        {"@border", theme.border},   {"@error", theme.error},
        {"@muted", theme.mutedText}, {"@onAccent", theme.onAccent},
        {"@success", theme.success}, {"@surface", theme.surface},
        {"@text", theme.text},       {"@tint", views::blend(theme.surface, theme.accent, 0.14)},
        {"@warning", theme.warning}, {"@window", theme.window},
    };
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

void applyTheme()
{
    const bool systemIsDark = QApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
    const ThemeChoice choice = chosenTheme();
    const bool dark = choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark;
    showTheme(dark ? views::darkTheme() : views::lightTheme());
}

} // namespace

void showTheme(const views::Theme& theme)
{
    // Widgets under a style sheet keep the palette that they had when it was set.
    qApp->setStyleSheet({});
    QApplication::setPalette(theme.palette());
    qApp->setStyleSheet(styleSheetFor(theme));
}

void applyAppearance()
{
    QApplication::setStyle("Fusion");
    QApplication::setFont(views::interfaceFont());
    QApplication::setWindowIcon(QIcon(":/icons/trigon.svg"));
    QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp,
                     applyTheme);
    applyTheme();
}

ThemeChoice chosenTheme()
{
    const QString name = QSettings().value(themeSetting).toString();
    return name == "light" ? ThemeChoice::Light
                           : (name == "dark" ? ThemeChoice::Dark : ThemeChoice::System);
}

void chooseTheme(ThemeChoice choice)
{
    constexpr std::array names{"system", "light", "dark"};
    QSettings().setValue(themeSetting, names.at(static_cast<std::size_t>(choice)));
    applyTheme();
}

} // namespace trigon::app
