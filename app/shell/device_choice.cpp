#include "app/shell/device_choice.hpp"

#include "app/client/hosts.hpp"

#include <QStandardItemModel>

namespace trigon::app {
namespace {

enum Item : std::uint8_t { Automatic, Cpu, Gpu };

} // namespace

DeviceChoice::DeviceChoice(EngineClient& engine) : engine_(engine)
{
    setAccessibleName("Device");
    setToolTip("The processor that computes jobs");
    setSizeAdjustPolicy(QComboBox::AdjustToContents);
    addItem("Automatic", "auto");
    addItem("CPU", "cpu");
    addItem("GPU", "cuda");
    connect(this, &QComboBox::currentIndexChanged, this,
            [this] { engine_.setDevice(currentData().toString().toStdString()); });
    connect(&engine, &EngineClient::ready, this, &DeviceChoice::refresh);
    connect(&engine, &EngineClient::died, this, &DeviceChoice::refresh);
    connect(&engine, &EngineClient::deviceChanged, this, &DeviceChoice::refresh);
}

void DeviceChoice::refresh()
{
    const Connection& worker = engine_.connection();
    const std::optional<Host> host = savedHost(engine_.place().host);
    // What a launcher finds need not be what the worker has.
    const bool known = worker.greeted() && (!host || host->launcher.isEmpty());
    const EngineInfo info = worker.info().value_or(EngineInfo());
    const bool hasGpu = !info.gpu.isEmpty();
    QStringList labels{"Automatic", "CPU", "GPU"};
    if (known) {
        labels[Automatic] += hasGpu ? " (GPU)" : " (CPU)";
        labels[Cpu] +=
            QString(info.threads == 1 ? ", %1 thread" : ", %1 threads").arg(info.threads);
        labels[Gpu] += hasGpu ? ", " + info.gpu : ": none found";
    } else if (host && !worker.greeted()) {
        labels[currentIndex()] = worker.started() ? "Connecting…" : "Not connected";
    }
    for (const Item item : {Automatic, Cpu, Gpu}) {
        setItemText(item, labels[item]);
    }
    qobject_cast<QStandardItemModel*>(model())->item(Gpu)->setEnabled(hasGpu || !known);
    if (known && !hasGpu && currentIndex() == Gpu) {
        setCurrentIndex(Automatic);
    }
}

} // namespace trigon::app
