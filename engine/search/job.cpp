#include "search/job.hpp"

namespace trigon::search {

Choices<Shape> choices(Shape /*tag*/)
{
    return {{Shape::Box, "box", "Box"}, {Shape::Ball, "ball", "Ball"}};
}

Choices<Boundary> choices(Boundary /*tag*/)
{
    return {{Boundary::Closed, "closed", "Closed"},
            {Boundary::Open, "open", "Open"},
            {Boundary::HalfOpen, "half_open", "Half-open"}};
}

Choices<Output> choices(Output /*tag*/)
{
    return {{Output::Indices, "indices", "Counts and lists"}, {Output::Counts, "counts", "Counts"}};
}

Choices<Strategy> choices(Strategy /*tag*/)
{
    return {{Strategy::Auto, "auto", "Automatic"},
            {Strategy::PerQuery, "per_query", "A thread for each query"},
            {Strategy::Branch, "branch", "A branch for each thread"},
            {Strategy::Adaptive, "adaptive", "Rebalanced queues"},
            {Strategy::Forest, "forest", "Forest"},
            {Strategy::SharedStack, "shared_stack", "Shared stack"}};
}

void describe(Schema<QueryJob>& schema)
{
    using Keys = QueryJob;
    schema.add("shape", &Keys::shape, "Shape").required().help("Boxes are parallel to the axes.");
    schema.add("half_width", &Keys::halfWidth, "Half width")
        .atLeast(0)
        .when("shape", {"box"})
        .help("Of a box round each centre. Without it, each query gives its lower and then its "
              "upper bounds.");
    schema.add("radius", &Keys::radius, "Radius")
        .atLeast(0)
        .when("shape", {"ball"})
        .help("Of every ball, not squared. Without it, each query gives its centre and radius.");
    schema.add("boundary", &Keys::boundary, "Boundary")
        .help("Whether points on the surface count. A half-open box has only its lower faces, so "
              "that tiles share no point; a half-open ball is open.");
    schema.add("box", &Keys::box, "Periodic box")
        .above(0)
        .help("The side of a periodic square or cube, into which points and centres are wrapped.");
    schema.add("output", &Keys::output, "Output").help("Counts alone are faster, and small.");
    schema.add("strategy", &Keys::strategy, "GPU strategy")
        .help("How the work is divided among a GPU's threads. It changes only the time.");
    schema.add("rebalance_steps", &Keys::rebalanceSteps, "Steps between rebalancing")
        .atLeast(1)
        .advanced()
        .help("For the strategy adaptive.");
    schema.add("trees", &Keys::trees, "Trees")
        .atLeast(1)
        .advanced()
        .help("The most trees of the strategy forest.");
    schema.add("data", &Keys::data, "Points")
        .required()
        .help("Two or three columns; by default x, y, and z if there is one.");
    schema.add("queries", &Keys::queries, "Queries")
        .help("By default all columns, in the file's order. Without this table, every point is the "
              "centre of a query.");
    schema.check([](const Keys& job) {
        if (!job.queries && !job.size()) {
            throw InputError(job.shape == Shape::Box ? "half_width" : "radius",
                             "is required, unless [queries] gives each query its size.");
        }
    });
}

const JobKind& queryKind()
{
    static const JobKind kind = declareJob<QueryJob>("query", "The points in boxes or balls", R"(
shape = "ball"
radius = 5.0
output = "counts"

[data]
file = "points.csv"
)");
    return kind;
}

} // namespace trigon::search
