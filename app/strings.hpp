#pragma once

#include <QDir>
#include <QString>

#include <filesystem>
#include <string_view>

namespace trigon::app {

/// The engine's text and file names are UTF-8.
inline QString qString(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline std::filesystem::path toPath(const QString& name)
{
    return name.toStdString();
}

inline QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

/// A path to show, with "~" for the user's folder.
inline QString withTilde(QString path)
{
    const QString home = QDir::homePath();
    return (path + '/').startsWith(home + '/') ? path.replace(0, home.size(), "~") : path;
}

/// Tooltips guess whether they hold markup. This one wraps, and shows `text` as it is.
inline QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace trigon::app
