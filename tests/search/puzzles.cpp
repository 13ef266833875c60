#include "search/puzzles.hpp"

#include "core/random.hpp"
#include "search/solver.hpp"
#include "support/jobs.hpp"

#include <fmt/ranges.h>

namespace trigon::test {
namespace {

using Row = std::vector<double>;

constexpr double side = 6.4;
constexpr double endless = std::numeric_limits<double>::infinity();

double nearGrid(Random& random, double low, double high)
{
    const double value = 0.1 * std::round(10 * random.uniform(low, high));
    const std::array towards{-endless, endless};
    return value == 0 || random.below(4) > 0 ? value
                                             : std::nextafter(value, towards.at(random.below(2)));
}

Row randomPoint(Random& random, int dimensions)
{
    const bool inClump = random.below(3) == 0;
    Row point(dimensions);
    std::ranges::generate(
        point, [&] { return inClump ? nearGrid(random, 0, 0.2) : nearGrid(random, -1, 7); });
    return point;
}

Row randomQuery(Random& random, const Puzzle& puzzle)
{
    Row query = randomPoint(random, puzzle.dimensions);
    const double reach = random.below(3) == 0 ? 5.5 : 1;
    if (puzzle.size) {
        return query;
    }
    if (puzzle.ball) {
        query.push_back(nearGrid(random, 0, reach));
        return query;
    }
    for (int axis = 0; axis < puzzle.dimensions; ++axis) {
        const bool unbounded = !puzzle.box && random.below(10) == 0;
        query.push_back(
            unbounded ? endless
                      : std::max(query[axis], nearGrid(random, query[axis], query[axis] + reach)));
        query[axis] = !puzzle.box && random.below(10) == 0 ? -endless : query[axis];
    }
    return query;
}

std::string csv(const NumberRows& rows, std::size_t columns)
{
    std::string text = std::string("a,b,c,d,e,f").substr(0, 2 * columns - 1) + '\n';
    for (const Row& row : rows) {
        text += fmt::format("{}\n", fmt::join(row, ","));
    }
    return text;
}

double wrapped(const Puzzle& puzzle, double x)
{
    if (!puzzle.box) {
        return x;
    }
    double w = std::fmod(x, *puzzle.box);
    w += w < 0 ? *puzzle.box : 0;
    return w == *puzzle.box ? 0 : w;
}

bool inBall(const Puzzle& puzzle, const Row& query, const Row& point)
{
    double sum = 0;
    for (int axis = 0; axis < puzzle.dimensions; ++axis) {
        double d = std::abs(wrapped(puzzle, point[axis]) - wrapped(puzzle, query[axis]));
        d = puzzle.box ? std::min(d, *puzzle.box - d) : d;
        sum += d * d;
    }
    const double r = puzzle.size.value_or(query.back());
    return puzzle.boundary == "closed" ? sum <= r * r : sum < r * r;
}

bool inBox(const Puzzle& puzzle, const Row& query, const Row& point)
{
    for (int axis = 0; axis < puzzle.dimensions; ++axis) {
        const double lo = puzzle.size ? wrapped(puzzle, query[axis]) - *puzzle.size : query[axis];
        const double hi = puzzle.size ? wrapped(puzzle, query[axis]) + *puzzle.size
                                      : query[axis + puzzle.dimensions];
        const auto passes = [&](double x) {
            return (lo < x || (lo == x && puzzle.boundary != "open")) &&
                   (x < hi || (x == hi && puzzle.boundary == "closed"));
        };
        const double w = wrapped(puzzle, point[axis]);
        if (!passes(w) && !(puzzle.box && (passes(w - *puzzle.box) || passes(w + *puzzle.box)))) {
            return false;
        }
    }
    return true;
}

} // namespace

Puzzle Puzzle::random(int seed, int points, int queries)
{
    Random random(seed);
    Puzzle puzzle{.dimensions = 2 + seed % 2,
                  .ball = seed / 2 % 2 == 1,
                  .boundary = std::array{"closed", "open", "half_open"}.at(seed % 3)};
    if (seed / 4 % 2 == 1) {
        puzzle.box = side;
    }
    const std::uint64_t form = random.below(4);
    if (form < 2) {
        puzzle.size = nearGrid(random, 0, form == 0 ? 0.6 : 4);
    }
    for (int i = 0; i < points; ++i) {
        puzzle.points.push_back(randomPoint(random, puzzle.dimensions));
    }
    if (form > 0 || points > 20 * queries) {
        puzzle.queries.emplace(queries);
        std::ranges::generate(*puzzle.queries, [&] { return randomQuery(random, puzzle); });
    }
    return puzzle;
}

std::string Puzzle::job(Scratch& folder, const std::string& keys) const
{
    std::string text = fmt::format("kind = 'query'\nshape = '{}'\nboundary = '{}'\n{}\n",
                                   ball ? "ball" : "box", boundary, keys);
    text += size ? fmt::format("{} = {}\n", ball ? "radius" : "half_width", *size) : "";
    text += box ? fmt::format("box = {}\n", *box) : "";
    folder.write("points.csv", csv(points, dimensions));
    text += "data.file = 'points.csv'\n";
    if (queries) {
        const int sizes = ball ? 1 : dimensions;
        folder.write("queries.csv", csv(*queries, dimensions + (size ? 0 : sizes)));
        text += "queries.file = 'queries.csv'\n";
    }
    return text;
}

Lists Puzzle::plainAnswer() const
{
    Lists lists;
    for (const Row& query : queries ? *queries : points) {
        lists.emplace_back();
        for (std::int64_t row = 0; row < std::ssize(points); ++row) {
            if ((ball ? inBall : inBox)(*this, query, points[row])) {
                lists.back().push_back(row);
            }
        }
    }
    return lists;
}

Lists listsOf(const Frame& result)
{
    const auto offsets = result.at("offsets").values<std::int64_t>();
    const auto indices = result.at("indices").values<std::int64_t>();
    Lists lists;
    for (std::size_t query = 0; query + 1 < offsets.size(); ++query) {
        lists.emplace_back(indices.begin() + offsets[query], indices.begin() + offsets[query + 1]);
    }
    return lists;
}

QString differenceFrom(const Lists& expected, const Puzzle& puzzle, Device device,
                       const std::string& keys)
{
    Scratch folder;
    const std::string job = puzzle.job(folder, keys);
    const Frame result = solve(search::querySolver(), job, folder.path(), device);
    const Lists lists = listsOf(result);
    if (lists.size() != expected.size()) {
        return QString("%1 lists from\n%2").arg(lists.size()).arg(job.c_str());
    }
    for (std::size_t query = 0; query < lists.size(); ++query) {
        const std::int64_t count = result.at("counts").values<std::int64_t>()[query];
        if (lists[query] != expected[query] || count != std::ssize(expected[query])) {
            return QString::fromStdString(fmt::format("Query {} has {} matches, not the {} of\n{}",
                                                      query, count, expected[query].size(), job));
        }
    }
    return {};
}

} // namespace trigon::test
