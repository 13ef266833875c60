#pragma once

#include "app/export/settings.hpp"

namespace trigon::views {
class Setting;
}

/// Shell commands that repeat what the window does.
namespace trigon::app {

class EngineClient;
class JobDocument;
class Workspace;

/// Runs the document's job, once that is saved, with the chosen device and launcher. For a host, it
/// is what to type there.
QString commandFor(const JobDocument& document, const EngineClient& engine);
/// The same for the job as it is now. If it is unsaved, this keeps a copy in the user's folder and
/// names that. Throws `Error`.
QString runnableCommandFor(const JobDocument& document, const EngineClient& engine);

/// Exports `views`, which the command line calls `name`, as they are now. Throws `Error`.
QString exportCommand(const Workspace& workspace, const QString& name, const Views& views,
                      const ExportSettings& settings);

/// Whether a setting decides what is on show, and not just how the window or one view is arranged.
bool isChoice(const views::Setting& setting);

} // namespace trigon::app
