#include "scattering/samples.hpp"

#include "core/random.hpp"
#include "scattering/geometry.hpp"
#include "scattering/solvers.hpp"

#include <fmt/format.h>

namespace trigon::test {

using namespace scattering;

Mesh boxMesh(Vec3d low, Vec3d high)
{
    const Vec3d size = high - low;
    return placed(tessellate({.length = size.x, .width = size.y, .height = size.z}, 0),
                  {{}, low + Vec3d{size.x / 2, size.y / 2, 0}});
}

Mesh subdivided(Mesh mesh, int levels)
{
    for (int level = 0; level < levels; ++level) {
        for (const auto& [a, b, c] : std::exchange(mesh.triangles, {})) {
            const auto [u, v, w] = mesh.corners({a, b, c});
            const auto ab = static_cast<int>(mesh.vertices.size());
            const int bc = ab + 1;
            const int ca = ab + 2;
            mesh.vertices.insert(mesh.vertices.end(),
                                 {0.5 * (u + v), 0.5 * (v + w), 0.5 * (w + u)});
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
        }
    }
    return mesh;
}

Mesh ballMesh(int levels)
{
    constexpr double g = std::numbers::phi;
    Mesh mesh{{{-1, g, 0},
               {1, g, 0},
               {-1, -g, 0},
               {1, -g, 0},
               {0, -1, g},
               {0, 1, g},
               {0, -1, -g},
               {0, 1, -g},
               {g, 0, -1},
               {g, 0, 1},
               {-g, 0, -1},
               {-g, 0, 1}},
              {{0, 11, 5},  {0, 5, 1},  {0, 1, 7},  {0, 7, 10}, {0, 10, 11}, {1, 5, 9}, {5, 11, 4},
               {11, 10, 2}, {10, 7, 6}, {7, 1, 8},  {3, 9, 4},  {3, 4, 2},   {3, 2, 6}, {3, 6, 8},
               {3, 8, 9},   {4, 9, 5},  {2, 4, 11}, {6, 2, 10}, {8, 6, 7},   {9, 8, 1}}};
    mesh = subdivided(std::move(mesh), levels);
    for (Vec3d& vertex : mesh.vertices) {
        vertex = Matrix::scaling(25, 20, 15) * (1 / length(vertex) * vertex);
    }
    return mesh;
}

std::string objText(const std::vector<Mesh>& meshes)
{
    std::string text;
    int first = 1;
    for (const Mesh& mesh : meshes) {
        for (const Vec3d& vertex : mesh.vertices) {
            text += fmt::format("v {:.7f} {:.7f} {:.7f}\n", vertex.x, vertex.y, vertex.z);
        }
        for (const auto& [a, b, c] : mesh.triangles) {
            text += fmt::format("f {} {} {}\n", first + a, first + b, first + c);
        }
        first += static_cast<int>(mesh.vertices.size());
    }
    return text;
}

std::vector<std::complex<double>> formFactors(const std::string& toml,
                                              const std::filesystem::path& directory, Device device)
{
    const Frame result = solve(formFactorSolver(), toml, directory, device);
    const auto parts = result.at("form_factor").values<double>();
    std::vector<std::complex<double>> values;
    for (std::size_t i = 0; i < parts.size(); i += 2) {
        values.emplace_back(parts[i], parts[i + 1]);
    }
    values.emplace_back(result.at("volume").at(0));
    return values;
}

double formFactorError(const std::vector<std::complex<double>>& found,
                       const std::vector<std::complex<double>>& expected)
{
    double worst = found.size() == expected.size() ? 0 : Bounds::endless;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const double error = std::abs(found[i] - expected.at(i)) /
                             (1e-4 * std::abs(expected[i]) + 5e-6 * expected.back().real());
        worst = std::max(worst, std::isnan(error) ? Bounds::endless : error);
    }
    return worst;
}

std::string awkwardWaveVectors(bool complex)
{
    Random random(7);
    std::string re = "q = [[0, 0, 0]";
    std::string im = "q_imag = [[0, 0, 0]";
    for (int i = 0; i < 400; ++i) {
        const double size =
            std::pow(10, i < 40 ? random.uniform(-10, -2) : random.uniform(-2, 0.6));
        Vec3d q = size * Vec3d{random.normal(), random.normal(), random.normal()};
        for (int flat = 0; flat < i % 3; ++flat) {
            q[(i / 3 + flat) % 3] *= i % 2 == 0 ? 0 : std::pow(10, random.uniform(-8, -1));
        }
        const double loss = std::min(size, 0.05);
        re += fmt::format(", [{}, {}, {}]", q.x, q.y, q.z);
        im += fmt::format(", [{}, 0, {}]", i % 5 == 0 ? loss / 2 : 0, loss * random.uniform(-1, 1));
    }
    return complex ? re + ", [0.1, 0, 0]]\n" + im + ", [0, 0, 0.1]]\n" : re + "]\n";
}

std::string gisaxsJob(const std::string& rest, const std::string& top, double alphaI)
{
    return fmt::format("{}\n[materials]\n"
                       "si = {{ delta = 4.889e-6, beta = 7.788e-8 }}\n"
                       "au = {{ delta = 2.968e-5, beta = 2.249e-6 }}\n"
                       "polymer = {{ delta = 2.35e-6, beta = 2.3e-9 }}\n"
                       "[beam]\nwavelength = 0.124\nalpha_i = {}\n{}",
                       top, alphaI, rest);
}

Frame gisaxs(const std::string& toml, const std::filesystem::path& directory, Device device,
             Sink* sink)
{
    return solve(gisaxsSolver(), toml, directory, device, sink);
}

double intensityError(const std::vector<double>& found, const std::vector<double>& expected)
{
    double brightest = 0;
    for (const double value : expected) {
        brightest = std::fmax(brightest, value);
    }
    double worst = found.size() == expected.size() && brightest > 0 ? 0 : Bounds::endless;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const double error =
            std::abs(found[i] - expected.at(i)) / (1e-3 * expected[i] + 1e-9 * brightest);
        worst = std::isnan(found[i]) == std::isnan(expected[i]) ? std::fmax(worst, error)
                                                                : Bounds::endless;
    }
    return worst;
}

double intensityError(const Frame& found, const Frame& expected)
{
    return intensityError(found.at("intensity").toDoubles(), expected.at("intensity").toDoubles());
}

} // namespace trigon::test
