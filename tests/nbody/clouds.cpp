#include "nbody/clouds.hpp"

#include "core/random.hpp"
#include "io/snapshot.hpp"
#include "support/jobs.hpp"
#include "support/scratch.hpp"

#include <numeric>

namespace trigon::test {

void Cloud::add(Vec3d position, double mass, Vec3d velocity)
{
    for (int axis = 0; axis < 3; ++axis) {
        position[axis] -= box * std::floor(position[axis] / box);
    }
    positions.push_back(position);
    velocities.push_back(velocity);
    masses.push_back(mass);
}

Vec3d Cloud::separation(std::size_t from, std::size_t to) const
{
    Vec3d offset = positions[to] - positions[from];
    for (int axis = 0; axis < 3; ++axis) {
        offset[axis] -= box * std::round(offset[axis] / box);
    }
    return offset;
}

void Cloud::save(const std::filesystem::path& file, double scaleFactor) const
{
    std::vector<std::size_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    Random(5).shuffle(order);
    std::vector<std::uint64_t> ids;
    std::vector<double> coordinates;
    std::vector<float> speeds;
    std::vector<double> weights;
    for (const std::size_t i : order) {
        ids.push_back(1 + i * (UINT64_MAX / size()));
        weights.push_back(masses[i]);
        for (int axis = 0; axis < 3; ++axis) {
            coordinates.push_back(positions[i][axis]);
            speeds.push_back(static_cast<float>(velocities[i][axis]));
        }
    }
    const double commonMass = size() == 1 ? weights.front() : 0;
    io::SnapshotWriter writer(file, {size(), box, scaleFactor, 0.3, 0.05, 0.7}, commonMass);
    weights.resize(commonMass > 0 ? 0 : size());
    writer.write(0, {ids, coordinates, speeds, weights});
    writer.commit();
}

Frame Cloud::solve(const Solver& solver, const std::string& toml, Device device) const
{
    const Scratch scratch;
    save(scratch / "cloud.hdf5");
    return test::solve(solver, "snapshot = 'cloud.hdf5'\n" + toml, scratch.path(), device);
}

Cloud clumpyCloud(std::size_t count, std::uint64_t seed)
{
    Cloud cloud;
    Random random(seed);
    const auto gaussian = [&] { return Vec3d{random.normal(), random.normal(), random.normal()}; };
    for (std::size_t i = 0; i + 1 < count; ++i) {
        const auto clump = static_cast<double>(i / 2 % 4);
        const Vec3d position = i % 2 == 0
                                   ? cloud.box * gaussian()
                                   : clump * Vec3d{3, 5, 2} + (0.1 + 0.1 * clump) * gaussian();
        cloud.add(position, 1e10 * static_cast<double>(1 + i % 3), 300.0 * gaussian());
    }
    cloud.add(cloud.positions.front());
    return cloud;
}

std::vector<nbody::Body> bodiesOf(const Cloud& cloud)
{
    std::vector<nbody::Body> bodies(cloud.size());
    std::ranges::transform(cloud.positions, bodies.begin(), [&](Vec3d position) {
        return nbody::Body{nbody::moved({}, (nbody::ticksPerBox / cloud.box) * position), 1};
    });
    return bodies;
}

std::vector<Vec3d> vectorsOf(const Array& array)
{
    std::vector<Vec3d> vectors;
    for (std::size_t i = 0; i < array.size(); i += 3) {
        vectors.push_back({array.at(i), array.at(i + 1), array.at(i + 2)});
    }
    return vectors;
}

double relativeError(const std::vector<double>& found, const std::vector<double>& expected)
{
    if (found.size() != expected.size()) {
        return HUGE_VAL;
    }
    double errors = 0;
    double squares = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        errors += std::pow(found[i] - expected[i], 2);
        squares += std::pow(expected[i], 2);
    }
    return std::sqrt(errors / squares);
}

double relativeError(const std::vector<Vec3d>& found, const std::vector<Vec3d>& expected)
{
    const auto flat = [](const std::vector<Vec3d>& vectors) {
        std::vector<double> numbers;
        for (const Vec3d& v : vectors) {
            numbers.insert(numbers.end(), {v.x, v.y, v.z});
        }
        return numbers;
    };
    return relativeError(flat(found), flat(expected));
}

} // namespace trigon::test
