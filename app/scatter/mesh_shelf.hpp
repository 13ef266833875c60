#pragma once

#include "app/client/engine_client.hpp"
#include "app/scatter/sample_view.hpp"

#include <functional>

namespace trigon::app::scatter {

/// The mesh files of a job, as the engine has read and repaired them.
class MeshShelf : public QObject {
    Q_OBJECT
public:
    MeshShelf(EngineClient& engine, QObject* parent) : QObject(parent), engine_(engine) {}

    [[nodiscard]] const Meshes& meshes() const { return meshes_; }
    /// Fetches the files of these shapes that are new or have changed.
    void stock(const std::vector<scattering::Shape>& shapes);
    void fetch(const std::filesystem::path& file, const std::function<void(const Bounds&)>& done,
               const std::function<void(const QString&)>& failed);
    /// A line for each file: its triangles, its size and its repairs.
    [[nodiscard]] QString describe(const std::vector<scattering::Shape>& shapes) const;

signals:
    void changed();
    void asked(trigon::app::Request* request);

private:
    struct Entry {
        std::filesystem::file_time_type time;
        Value facts;
    };

    EngineClient& engine_;
    Meshes meshes_;
    std::map<std::filesystem::path, Entry> entries_;
};

} // namespace trigon::app::scatter
