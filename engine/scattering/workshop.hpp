#pragma once

#include "core/context.hpp"
#include "core/ranks.hpp"
#include "io/mesh_file.hpp"
#include "scattering/solid.hpp"

#include <set>
#include <span>
#include <string>
#include <vector>

namespace trigon::scattering {

/// The piece of a solid that lies in one medium; medium 0 is above the first interface.
struct Part {
    int medium = 0;
    Solid solid;
};

/// Makes the solids of a job. It reads each file once, shares bodies among the solids that can,
/// and says each thing only once, however many frames and samples there are.
class Workshop {
public:
    explicit Workshop(Context& context) : context_(&context) {}

    [[nodiscard]] Context& context() const { return *context_; }
    /// Those who share the frame at hand: all ranks, unless this one works alone.
    [[nodiscard]] Ranks& ranks() { return worksAlone_ ? alone_ : context_->ranks(); }
    void workAlone(bool alone) { worksAlone_ = alone; }

    void log(const std::string& line);
    /// Only the first warning on a topic is passed on.
    void warn(const std::string& topic, const std::string& text);
    /// The lines and warnings so far, for the leader to `repeat`: nobody hears the other ranks.
    [[nodiscard]] const Value& remarks() const { return remarks_; }
    void repeat(const Value& remarks);

    std::shared_ptr<const io::MeshFile> meshFile(const std::filesystem::path& file);
    Solid whole(const Shape& shape, Method method, const Placement& placement);
    /// `interfaces` are heights, falling. Parts thinner than 1e-6 nm are left out.
    std::vector<Part> cut(const Shape& shape, Method method, const Placement& placement,
                          std::span<const double> interfaces);

    /// Like `Cache::obtain`, but it lasts for this job even if the worker keeps nothing.
    template <typename T, typename Make>
    std::shared_ptr<const T> obtain(const std::string& key, Make make)
    {
        auto value = recent_.find<T>(key);
        if (!value) {
            value = context_->cache().obtain<T>(key, make);
            recent_.keep(key, value);
        }
        return value;
    }

private:
    /// The solid between two heights, for a placement without a shift.
    Solid slice(const Shape& shape, const Solid& uncut, const Matrix& map, double low, double high);
    Solid polyhedron(const Mesh& mesh, Method method, std::string identity);
    std::string identify(const Shape& shape, Method method);

    Context* context_;
    Ranks alone_;
    bool worksAlone_ = false;
    Cache recent_{1e9};
    std::map<std::filesystem::path, std::shared_ptr<const io::MeshFile>> meshes_;
    std::map<std::filesystem::path, std::string> stamps_;
    std::set<std::string> said_;
    Value remarks_;
};

} // namespace trigon::scattering
