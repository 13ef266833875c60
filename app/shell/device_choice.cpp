#include "app/shell/device_choice.hpp"

#include <QStandardItemModel>

namespace trigon::app {
namespace {

enum Item : std::uint8_t { Automatic, Cpu, Gpu };

} // namespace

DeviceChoice::DeviceChoice(EngineClient& engine) : engine_(engine)
{
    setAccessibleName("Device");
    setToolTip("Where jobs are computed");
    setSizeAdjustPolicy(QComboBox::AdjustToContents);
    addItem("Automatic", "auto");
    addItem("CPU", "cpu");
    addItem("GPU", "cuda");
    connect(this, &QComboBox::currentIndexChanged, this,
            [this] { engine_.setDevice(currentData().toString().toStdString()); });
    connect(&engine, &EngineClient::ready, this, &DeviceChoice::refresh);
}

void DeviceChoice::refresh()
{
    const EngineInfo& info = *engine_.info();
    const bool hasGpu = !info.gpu.isEmpty();
    setItemText(Automatic, hasGpu ? "Automatic (GPU)" : "Automatic (CPU)");
    setItemText(
        Cpu, QString(info.threads == 1 ? "CPU, %1 thread" : "CPU, %1 threads").arg(info.threads));
    setItemText(Gpu, hasGpu ? "GPU, " + info.gpu : "GPU: none found");
    qobject_cast<QStandardItemModel*>(model())->item(Gpu)->setEnabled(hasGpu);
}

} // namespace trigon::app
