#include "scattering/form_factor_job.hpp"

namespace trigon::scattering {

Choices<Evaluation> choices(Evaluation /*tag*/)
{
    return {{Evaluation::Auto, "auto", "Automatic"}, {Evaluation::Direct, "direct", "Direct sum"}};
}

void describe(Schema<QGrid>& schema)
{
    schema.add("qx", &QGrid::qx, "qx").unit(Unit::PerNanometre).required();
    schema.add("qy", &QGrid::qy, "qy").unit(Unit::PerNanometre).required();
    schema.add("qz", &QGrid::qz, "qz").unit(Unit::PerNanometre).required();
    schema.add("qz_imag", &QGrid::qzImag, "Imaginary part of qz").unit(Unit::PerNanometre);
}

void describe(Schema<FormFactorJob>& schema)
{
    using Keys = FormFactorJob;
    schema.add("shape", &Keys::shape, "Shape").required();
    schema.add("rotation", &Keys::rotation, "Rotation")
        .editor("rotation")
        .unit(Unit::Degree)
        .help("About the fixed x, then y, then z axis.");
    schema.add("position", &Keys::position, "Position").unit(Unit::Nanometre);
    schema.add("method", &Keys::method, "Method");
    schema.add("q", &Keys::q, "Wave vectors").unit(Unit::PerNanometre).help("In place of a grid.");
    schema.add("q_imag", &Keys::qImag, "Their imaginary parts").unit(Unit::PerNanometre);
    schema.add("grid", &Keys::grid, "Grid");
    schema.add("evaluation", &Keys::evaluation, "Evaluation")
        .advanced()
        .help("Automatic interpolates a fine grid where that is faster, and checks the result.");
    schema.check([](const Keys& job) {
        checkMethod(job.shape, job.method);
        if (job.q.empty() != job.grid.has_value()) {
            throw InputError("q", "give either a list q or a [grid].");
        }
        if (!job.qImag.empty() && job.qImag.size() != job.q.size()) {
            throw InputError("q_imag", "must have the same shape as q.");
        }
    });
}

const JobKind& formFactorKind()
{
    static const JobKind kind =
        declareJob<FormFactorJob>("formfactor", "The Fourier transform of a solid", R"(
shape = { type = "pyramid", length = 20.0, width = 20.0, height = 8.0, angle = 54.73 }

[grid]
qx = { min = -0.5, max = 0.5, count = 1 }
qy = { min = -2.0, max = 2.0, count = 400 }
qz = { min = -2.0, max = 2.0, count = 400 }
)");
    return kind;
}

} // namespace trigon::scattering
