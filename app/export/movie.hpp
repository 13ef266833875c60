#pragma once

#include "app/export/export_task.hpp"

namespace trigon::app {

class Workspace;

/// Steps through the workspace's timeline, with colour limits held, and saves a PNG of the views
/// for each frame. For `Format::Movie`, ffmpeg then encodes them; if it is missing or fails, the
/// frames stay. A folder of frames never replaces another. Throws `Error` if there is no timeline.
ExportTask& recordMovie(Workspace& workspace, const Views& views, const ExportSettings& settings,
                        std::string job, QObject& owner);

/// The program, from the PATH or from beside Qt; empty if there is none.
QString findFfmpeg();

} // namespace trigon::app
