#include "io/mesh_repair.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/mesh_shells.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <ranges>
#include <span>

namespace trigon::io {
namespace {

/// Merges vertices closer than `tolerance`. Sorted along a skew direction, these are neighbours.
void weld(Mesh& mesh, double tolerance)
{
    constexpr Vec3d skew{0.7236067977, 0.5257311121, 0.4472135955};
    std::vector<std::pair<double, int>> order;
    order.reserve(mesh.vertices.size());
    for (const Vec3d& vertex : mesh.vertices) {
        order.emplace_back(dot(skew, vertex), static_cast<int>(order.size()));
    }
    std::ranges::sort(order);

    std::vector<Vec3d> kept;
    std::vector<int> renumbered(mesh.vertices.size());
    for (const auto& [height, index] : order) {
        const Vec3d vertex = mesh.vertices[index];
        auto twin = static_cast<int>(kept.size());
        for (int i = twin - 1; i >= 0 && height - dot(skew, kept[i]) <= tolerance; --i) {
            if (const Vec3d gap = kept[i] - vertex; dot(gap, gap) <= tolerance * tolerance) {
                twin = i;
                break;
            }
        }
        if (twin == std::ssize(kept)) {
            kept.push_back(vertex);
        }
        renumbered[index] = twin;
    }
    mesh.vertices = std::move(kept);
    for (Mesh::Triangle& triangle : mesh.triangles) {
        triangle = {renumbered[triangle[0]], renumbered[triangle[1]], renumbered[triangle[2]]};
    }
}

void dropUnusedVertices(Mesh& mesh)
{
    std::vector<int> renumbered(mesh.vertices.size(), -1);
    std::vector<Vec3d> used;
    for (Mesh::Triangle& triangle : mesh.triangles) {
        for (int& corner : triangle) {
            if (renumbered[corner] < 0) {
                renumbered[corner] = static_cast<int>(used.size());
                used.push_back(mesh.vertices[corner]);
            }
            corner = renumbered[corner];
        }
    }
    mesh.vertices = std::move(used);
}

/// One triangle's use of an edge.
struct Side {
    std::uint64_t edge = 0;
    int triangle = 0;
    int direction = 0; ///< +1 if it runs towards the higher vertex, else -1
};

/// All edges, each with the sides that run along it.
class Edges {
public:
    explicit Edges(const Mesh& mesh)
    {
        sides_.reserve(3 * mesh.triangles.size());
        for (int t = 0; t < std::ssize(mesh.triangles); ++t) {
            for (int i = 0; i < 3; ++i) {
                const std::uint64_t from = mesh.triangles[t][i];
                const std::uint64_t to = mesh.triangles[t][(i + 1) % 3];
                sides_.push_back(
                    {std::min(from, to) << 32U | std::max(from, to), t, from < to ? 1 : -1});
            }
        }
        std::ranges::sort(sides_, {}, &Side::edge);
    }

    template <typename Visit>
    void forEach(Visit visit) const
    {
        for (auto first = sides_.begin(); first != sides_.end();) {
            const auto last = std::find_if(
                first, sides_.end(), [&](const Side& side) { return side.edge != first->edge; });
            visit(std::span(first, last));
            first = last;
        }
    }

    /// Edges along which more sides run one way than the other, once triangles have these signs.
    [[nodiscard]] long long unbalanced(const std::vector<int>& signs) const
    {
        long long count = 0;
        forEach([&](std::span<const Side> sides) {
            int net = 0;
            for (const Side& side : sides) {
                net += side.direction * signs[side.triangle];
            }
            count += net != 0 ? 1 : 0;
        });
        return count;
    }

private:
    std::vector<Side> sides_;
};

/// Disjoint sets of triangles, each with a sign relative to its set's root.
class SignedSets {
public:
    explicit SignedSets(std::size_t size) : parent_(size), sign_(size, 1)
    {
        std::iota(parent_.begin(), parent_.end(), 0);
    }

    std::pair<int, int> rootAndSign(int item)
    {
        int sign = 1;
        while (parent_[item] != item) {
            sign_[item] *= sign_[parent_[item]];
            parent_[item] = parent_[parent_[item]];
            sign *= sign_[item];
            item = parent_[item];
        }
        return {item, sign};
    }
    int root(int item) { return rootAndSign(item).first; }

    void join(int a, int b, int relativeSign)
    {
        const auto [rootA, signA] = rootAndSign(a);
        const auto [rootB, signB] = rootAndSign(b);
        if (rootA != rootB) {
            parent_[rootB] = rootA;
            sign_[rootB] = signA * signB * relativeSign;
        }
    }

private:
    std::vector<int> parent_;
    std::vector<int> sign_;
};

/// -1 for each triangle that is wound against the majority of its patch.
std::vector<int> consistentSigns(SignedSets& patches, std::size_t triangles)
{
    std::vector<int> votes(triangles);
    std::vector<int> signs(triangles);
    for (int t = 0; t < std::ssize(signs); ++t) {
        const auto [root, sign] = patches.rootAndSign(t);
        votes[root] += signs[t] = sign;
    }
    for (int t = 0; t < std::ssize(signs); ++t) {
        signs[t] *= votes[patches.root(t)] < 0 ? -1 : 1;
    }
    return signs;
}

/// Where more than two triangles meet, joins the patches that are not closed by themselves.
void joinOpenPatches(std::span<const Side> sides, const std::vector<int>& signs,
                     SignedSets& patches)
{
    std::map<int, int> net;
    for (const Side& side : sides) {
        net[patches.root(side.triangle)] += side.direction * signs[side.triangle];
    }
    std::erase_if(net, [](const auto& patch) { return patch.second == 0; });
    for (const int patch : std::views::keys(net)) {
        patches.join(net.begin()->first, patch, 1);
    }
}

/// Returns how many triangles it flipped, and fills `shells` with the closed surfaces.
long long windConsistently(Mesh& mesh, std::vector<Shell>& shells)
{
    const Edges edges(mesh);
    long long boundary = 0;
    SignedSets patches(mesh.triangles.size());
    edges.forEach([&](std::span<const Side> sides) {
        boundary += std::ssize(sides) % 2;
        if (sides.size() == 2) {
            patches.join(sides[0].triangle, sides[1].triangle,
                         -sides[0].direction * sides[1].direction);
        }
    });
    if (boundary > 0) {
        throw InputError(fmt::format(
            "mesh is not closed: {} boundary edges. Fill its holes in a mesh editor.", boundary));
    }
    const std::vector<int> signs = consistentSigns(patches, mesh.triangles.size());
    if (const long long count = edges.unbalanced(signs); count > 0) {
        throw InputError(fmt::format("mesh cannot be oriented: the winding is inconsistent at {} "
                                     "edges. Remove doubled and inner faces.",
                                     count));
    }
    edges.forEach([&](std::span<const Side> sides) {
        if (sides.size() > 2) {
            joinOpenPatches(sides, signs, patches);
        }
    });

    std::vector<int> shellOfRoot(mesh.triangles.size(), -1);
    for (int t = 0; t < std::ssize(mesh.triangles); ++t) {
        int& shell = shellOfRoot[patches.root(t)];
        if (shell < 0) {
            shell = static_cast<int>(shells.size());
            shells.emplace_back();
        }
        const auto [a, b, c] = mesh.triangles[t];
        shells[shell].push_back(signs[t] > 0 ? Mesh::Triangle{a, b, c} : Mesh::Triangle{a, c, b});
    }
    return std::ranges::count(signs, -1);
}

} // namespace

std::vector<std::string> repairMesh(Mesh& mesh, const std::function<void(double)>& progress)
{
    std::vector<std::string> repairs;
    const auto report = [&](long long count, std::string_view done, std::string_view what) {
        if (count > 0) {
            repairs.push_back(fmt::format("{}: {} {}", what, formatCount(count), done));
        }
    };
    dropUnusedVertices(mesh);
    weld(mesh, 1e-7 * mesh.bounds().diagonal());
    progress(0.45);
    const auto repeatsVertex = [](const Mesh::Triangle& t) {
        return t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
    };
    report(static_cast<long long>(std::erase_if(mesh.triangles, repeatsVertex)), "dropped",
           "degenerate triangles");
    std::vector<Shell> shells;
    report(windConsistently(mesh, shells), "flipped", "triangles wound against their neighbours");
    progress(0.9);
    const ShellReport oriented = assembleShells(mesh, std::move(shells));
    report(oriented.flat, "ignored", "shells without volume");
    report(oriented.turned, "flipped", "shells that were inside out");
    report(oriented.cavities, "found", "cavities");
    if (mesh.triangles.empty()) {
        throw InputError("mesh encloses no volume.");
    }
    dropUnusedVertices(mesh);
    return repairs;
}

} // namespace trigon::io
