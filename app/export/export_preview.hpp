#pragma once

#include "app/export/settings.hpp"

#include <QLabel>

namespace trigon::app {

/// A small picture of a figure, or a few words on a file of data.
class ExportPreview : public QLabel {
public:
    ExportPreview();

    void draw(const Views& views, const ExportSettings& settings);
};

} // namespace trigon::app
