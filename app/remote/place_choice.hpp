#pragma once

#include "app/client/engine_client.hpp"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace trigon::app {

/// The "On:" menu: this machine, this machine with several ranks, or a saved host.
class PlaceChoice : public QWidget {
public:
    explicit PlaceChoice(EngineClient& engine);

private:
    void fill();
    void choose(int index);
    void editHosts();

    EngineClient& engine_;
    QComboBox* places_;
    QSpinBox* ranks_;
};

} // namespace trigon::app
