#pragma once

#include "app/client/engine_client.hpp"

#include <QComboBox>

namespace trigon::app {

/// Where jobs are computed: automatically, on the CPU, or on the GPU if the engine has one.
class DeviceChoice : public QComboBox {
public:
    explicit DeviceChoice(EngineClient& engine);

private:
    void refresh();

    EngineClient& engine_;
};

} // namespace trigon::app
