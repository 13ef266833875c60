#include "scattering/plain_scattering.hpp"

namespace trigon::test {
namespace {

using namespace scattering;
using namespace std::complex_literals;
using Complex = std::complex<double>;

Complex squaredIndex(const GisaxsJob& job, const std::string& name)
{
    if (name == "vacuum") {
        return 1;
    }
    const Complex n(1 - *job.materials.at(name).delta, *job.materials.at(name).beta);
    return n * n;
}

struct PlainWave {
    Complex kappa;
    Complex t;
    Complex r;
};

std::vector<PlainWave> plainWaves(const GisaxsJob& job, double alpha)
{
    const double k = 2 * pi / *job.beam.wavelength;
    std::vector<PlainWave> waves;
    for (const std::string& name : job.media()) {
        waves.push_back(
            {k * std::sqrt(std::pow(std::sin(alpha), 2) + (squaredIndex(job, name) - 1.0)), 1});
    }
    std::vector<Complex> ratio(waves.size());
    std::vector<Complex> passed(waves.size());
    for (std::size_t j = waves.size() - 1; j-- > 0;) {
        const double sigma =
            j < job.layers.size() ? job.layers[j].roughness : job.substrate.roughness;
        const auto m = [&](double sign) {
            const Complex gap = waves[j + 1].kappa - sign * waves[j].kappa;
            return (1.0 + sign * waves[j + 1].kappa / waves[j].kappa) / 2.0 *
                   std::exp(-gap * gap * sigma * sigma / 2.0);
        };
        const Complex p =
            std::exp(1i * waves[j].kappa * (j == 0 ? 0 : job.layers[j - 1].thickness));
        passed[j] = p / (m(1) + m(-1) * ratio[j + 1]);
        ratio[j] = p * passed[j] * (m(-1) + m(1) * ratio[j + 1]);
    }
    for (std::size_t j = 0; j < waves.size(); ++j) {
        waves[j].t = j == 0 ? 1 : waves[j - 1].t * passed[j - 1];
        waves[j].r = ratio[j] * waves[j].t;
    }
    return waves;
}

struct Ray {
    std::vector<PlainWave> in;
    std::vector<PlainWave> out;
    Vec3d q;
};

Complex plainAmplitude(const GisaxsJob& job, const Particle& particle, Vec3d shift, const Ray& ray)
{
    const Shape& shape = particle.shape;
    const Vec3d foot = toVector(particle.position) + shift;
    const std::vector<double> faces = job.interfaces();
    Complex sum;
    for (std::size_t j = 0; j < ray.in.size(); ++j) {
        const double top = j == 0 ? 0 : faces[j - 1];
        Bounds part{foot - Vec3d{shape.length / 2, shape.width / 2, top},
                    foot + Vec3d{shape.length / 2, shape.width / 2, shape.height - top}};
        part.high.z = j == 0 ? part.high.z : std::min(part.high.z, 0.0);
        part.low.z = j == faces.size() ? part.low.z : std::max(part.low.z, faces[j] - top);
        if (part.extent().z <= 0) {
            continue;
        }
        const auto& [in, out] = std::pair(ray.in[j], ray.out[j]);
        const auto f = [&](Complex qz) { return plainBox(part, {ray.q.x, ray.q.y, qz}); };
        sum += (squaredIndex(job, particle.material) - squaredIndex(job, job.media()[j])) *
               (in.t * out.t * f(-in.kappa - out.kappa) + in.r * out.t * f(in.kappa - out.kappa) +
                in.t * out.r * f(out.kappa - in.kappa) + in.r * out.r * f(in.kappa + out.kappa));
    }
    return sum * pi / std::pow(*job.beam.wavelength, 2);
}

double plainStructure(const Structure& s, Vec3d q)
{
    const auto chain = [&](double phase, double spacing, int count) {
        const double sigma = s.type == StructureType::Lattice ? 0 : s.sigma;
        const Complex f = std::exp(1i * phase - dot(q, q) * sigma * sigma / 2 -
                                   spacing / s.dampingLength.value_or(Bounds::endless));
        double sum = 1;
        for (int m = 1; m < count; ++m) {
            sum += 2 * (1 - 1.0 * m / count) * std::pow(f, m).real();
        }
        return count > 0 ? sum : ((1.0 + f) / (1.0 - f)).real();
    };
    double mean = 0;
    for (int m = 0; m < s.orientations; ++m) {
        double product =
            s.vectors.empty() ? chain(length(q) * s.distance, s.distance, s.count.value_or(0)) : 1;
        for (std::size_t i = 0; i < std::min<std::size_t>(s.vectors.size(), 2); ++i) {
            const Vec3d a =
                Matrix::rotation(0, 0, 360.0 * m / s.orientations) * toVector(s.vectors[i]);
            product *= chain(dot(q, a), length(a), s.counts.empty() ? 0 : s.counts[i]);
        }
        mean += product / s.orientations;
    }
    return 1 + std::exp(-dot(q, q) * s.jitter * s.jitter) * (mean - 1);
}

double plainLayout(const GisaxsJob& job, const Layout& layout, const Ray& ray)
{
    double total = 0;
    double square = 0;
    Complex mean;
    for (const Particle& particle : layout.particles) {
        Complex amplitude;
        for (const Vec3d& shift : layout.column()) {
            amplitude += plainAmplitude(job, particle, shift, ray);
        }
        total += particle.abundance;
        mean += particle.abundance * amplitude;
        square += particle.abundance * std::norm(amplitude);
    }
    const double structure = layout.structure ? plainStructure(*layout.structure, ray.q) : 1;
    return layout.areaDensity() * (square / total + std::norm(mean / total) * (structure - 1));
}

} // namespace

Complex plainBox(const Bounds& box, const ComplexVector& q)
{
    Complex product = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const Complex half = q.at(axis) * box.extent()[axis] / 2.0;
        product *= box.extent()[axis] * (half == 0.0 ? 1 : std::sin(half) / half) *
                   std::exp(1i * q.at(axis) * box.centre()[axis]);
    }
    return product;
}

Complex plainCentroidSum(const Mesh& mesh, const ComplexVector& q)
{
    const auto along = [&](Vec3d r) { return q[0] * r.x + q[1] * r.y + q[2] * r.z; };
    Complex sum;
    for (const Mesh::Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = mesh.corners(triangle);
        sum += along(0.5 * cross(b - a, c - a)) * std::exp(1i * along((1.0 / 3) * (a + b + c)));
    }
    return -1i * sum / (q[0] * q[0] + q[1] * q[1] + q[2] * q[2]);
}

std::vector<double> plainIntensities(const GisaxsJob& job)
{
    const double k = 2 * pi / *job.beam.wavelength;
    const double alphaI = *job.beam.alphaI * degree;
    std::vector<double> image;
    for (int row = 0; row < job.detector.alphaF->size(); ++row) {
        const double alpha = job.detector.alphaF->centre(row) * degree;
        Ray ray{plainWaves(job, alphaI), plainWaves(job, std::abs(alpha))};
        for (int column = 0; column < job.detector.phiF->size(); ++column) {
            const double phi = job.detector.phiF->centre(column) * degree;
            ray.q = k * Vec3d{std::cos(alphaI) - std::cos(alpha) * std::cos(phi),
                              -std::cos(alpha) * std::sin(phi), 0};
            double& value = image.emplace_back();
            for (const Layout& layout : job.layouts) {
                value += alpha > 0 ? plainLayout(job, layout, ray) : 0;
            }
        }
    }
    return image;
}

} // namespace trigon::test
