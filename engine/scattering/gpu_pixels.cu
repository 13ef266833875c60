#include "device/cuda.cuh"
#include "device/pinned.hpp"
#include "scattering/gpu_pixels.hpp"
#include "scattering/scalar_math.hpp"

namespace trigon::scattering {
namespace scalar {
namespace {

TRIGON_FORMULA Number wave(Number u)
{
    return expI(u, 0.0);
}

TRIGON_FORMULA double principalAngle(double angle)
{
    return fma(rint(angle * (std::numbers::inv_pi / 2)), -2 * pi, angle);
}

TRIGON_FORMULA double expMinusOne(double x)
{
    return expm1(x);
}

#include "scattering/wave_terms_inl.hpp"

struct TabulatedPiece {
    BandView table;
    int medium;
    Vec3d centre; ///< from the medium's upper face
};

/// These two own the pieces, or the variants, from the end of the one before up to `end`.
struct VariantEntry {
    double weight;
    int end;
};

struct PopulationEntry {
    double density;
    int end;
    Order order; ///< without turns if there is no structure
    const Chain* chains;
};

struct View {
    Optics optics;
    bool flat;
    int columns;
    const Vec3d* rowParts; ///< for each row of rays
    const Vec3d* columnParts;
    const Medium* media;
    int mediumCount;
    const TabulatedPiece* pieces;
    const VariantEntry* variants;
    const PopulationEntry* populations;
    int populationCount;
    float* image;
};

/// The recursion runs anew for each medium that is asked for, so that no thread needs an array.
__device__ void enter(int medium, double sine, const View& view, Passage<double>& ray)
{
    const double k = view.optics.wavenumber;
    Crossing<double> crossing = startIn(view.media[view.mediumCount - 1], k, sine);
    Number reflected;
    ray.kappa = crossing.kappa;
    ray.down = {1, 0};
    for (int j = view.mediumCount - 2; j >= 0; --j) {
        crossing = crossUpwards(crossing, view.media, j, k, sine);
        if (j == medium) {
            ray.kappa = crossing.kappa;
            reflected = crossing.reflected;
        } else if (j < medium) {
            ray.down = ray.down * crossing.transmitted;
        }
    }
    ray.up = view.optics.keepsUp ? ray.down * reflected : Number{};
    ray.down = view.optics.keepsDown ? ray.down : Number{};
}

__device__ Number amplitudeOfPiece(const TabulatedPiece& piece, const Passage<double>& ray,
                                   double thickness)
{
    const BandView& table = piece.table;
    const double y = (ray.qy - table.firstQy) * (1 / table.qyStep);
    const Number w = ray.kappa * (1 / table.kappaStep);
    const Number node{floor(w.re), rint(w.im)};
    const auto across = lagrangeWeights<float>(static_cast<float>(y - floor(y)));
    const auto along = lagrangeWeights<float>(
        Complex<float>{static_cast<float>(w.re - node.re), static_cast<float>(w.im - node.im)});
    const auto* corner = reinterpret_cast<const float4*>(table.corner(
        static_cast<int>(floor(y)), static_cast<int>(node.im), static_cast<int>(node.re)));
    const std::size_t rows = table.lineStarts[table.lines];
    Complex<float> atMinus;
    Complex<float> atPlus;
#pragma unroll
    for (int j = 0; j < BandView::taps; ++j) {
        Complex<float> minus;
        Complex<float> plus;
#pragma unroll
        for (int i = 0; i < BandView::taps; ++i) {
            const float4 entry = corner[i * rows + j];
            minus = mulAdd({entry.x, entry.y}, across[i], minus);
            plus = mulAdd({entry.z, entry.w}, across[i], plus);
        }
        atMinus = mulAdd(minus, along[j], atMinus);
        atPlus = mulAdd(plus, along[j], atPlus);
    }
    return amplitudeOf(ray, piece.centre, thickness, Number{atMinus.re, atMinus.im},
                       Number{atPlus.re, atPlus.im});
}

/// As `Illumination::addPopulation` has it, for all populations.
__device__ double intensityOf(Vec3d outgoing, const View& view)
{
    Passage<double> ray{view.optics.incidentKx - outgoing.x, -outgoing.y};
    int medium = -1;
    int variant = 0;
    int piece = 0;
    double intensity = 0;
    for (int p = 0; p < view.populationCount; ++p) {
        const PopulationEntry& population = view.populations[p];
        Number mean;
        double variance = 0;
        double weightSoFar = 0;
        for (; variant < population.end; ++variant) {
            Number amplitude;
            for (; piece < view.variants[variant].end; ++piece) {
                if (view.pieces[piece].medium != medium) {
                    medium = view.pieces[piece].medium;
                    enter(medium, outgoing.z, view, ray);
                }
                amplitude = amplitude +
                            amplitudeOfPiece(view.pieces[piece], ray, view.media[medium].thickness);
            }
            const double weight = view.variants[variant].weight;
            const double share = weight / (weightSoFar + weight);
            const Number deviation = amplitude - mean;
            mean = mulAdd(deviation, share, mean);
            variance += share * weightSoFar * norm(deviation);
            weightSoFar += weight;
        }
        const double structure =
            population.order.turns > 0
                ? interferenceOf(population.order, population.chains, ray.qx, ray.qy)
                : 1;
        intensity += population.density * (variance + norm(mean) * structure);
    }
    return intensity;
}

constexpr int pixelThreads = 128;

__global__ void __launch_bounds__(pixelThreads)
    pixelKernel(const __grid_constant__ View view, std::int64_t first, int count)
{
    const int own = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (own >= count) {
        return;
    }
    const std::int64_t pixel = first + own;
    const int rays = view.optics.oversample;
    const Vec3d* rowParts = view.rowParts + pixel / view.columns * rays;
    const Vec3d* columnParts = view.columnParts + pixel % view.columns * rays;
    const Matrix& map = view.optics.toWavevector;
    double sum = 0;
    for (int ray = 0; ray < rays * rays; ++ray) {
        const Vec3d direction = joinParts(view.flat, rowParts[ray / rays], columnParts[ray % rays]);
        const Vec3d outgoing{dot(map.x, direction), dot(map.y, direction), dot(map.z, direction)};
        sum += outgoing.z > 0 ? intensityOf(outgoing, view) : 0;
    }
    view.image[pixel] = static_cast<float>(sum / (rays * rays));
}

} // namespace
} // namespace scalar

struct GpuPixels {
    std::vector<DeviceBuffer<float>> tables; ///< the values of each piece's
    DeviceBuffer<std::byte> parcel;
    DeviceBuffer<float> image;
    scalar::View view{};
};

namespace {

/// Small arrays end to end, since each copy to the GPU costs more than all their bytes.
class Parcel {
public:
    /// Without a destination it only tells its size.
    explicit Parcel(const std::byte* destination) : destination_(destination) {}

    /// Returns where the values will lie.
    template <typename Values>
    auto add(const Values& values) -> decltype(values.data())
    {
        constexpr std::size_t alignment = 16;
        const std::size_t start = (bytes_.size() + alignment - 1) / alignment * alignment;
        const auto more = std::as_bytes(std::span(values));
        bytes_.resize(start);
        bytes_.insert(bytes_.end(), more.begin(), more.end());
        return reinterpret_cast<decltype(values.data())>(destination_ ? destination_ + start
                                                                      : nullptr);
    }
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

private:
    const std::byte* destination_;
    std::vector<std::byte> bytes_;
};

scalar::View pack(const Illumination& illumination, const GpuPixels& pixels, Parcel& parcel)
{
    const Scene& scene = illumination.scene();
    std::vector<scalar::TabulatedPiece> pieces;
    std::vector<scalar::VariantEntry> variants;
    std::vector<scalar::PopulationEntry> populations;
    for (const Population& population : scene.populations) {
        for (const Variant& variant : population.variants) {
            for (const Piece& piece : variant.pieces) {
                BandView table = piece.table->view();
                table.lineStarts = parcel.add(piece.table->lineStarts);
                table.values = pixels.tables[pieces.size()].data();
                pieces.push_back(
                    {table, piece.medium,
                     piece.solid.bounds.centre() - Vec3d{0, 0, scene.media[piece.medium].top}});
            }
            variants.push_back({variant.weight, static_cast<int>(pieces.size())});
        }
        populations.push_back({population.density, static_cast<int>(variants.size())});
        if (population.structure) {
            const auto [order, chains] = chainsOf(*population.structure);
            populations.back().order = order;
            populations.back().chains = parcel.add(chains);
        }
    }
    return {.optics = illumination.optics(),
            .flat = illumination.detector().plane().has_value(),
            .columns = illumination.detector().columns(),
            .rowParts = parcel.add(illumination.rowParts()),
            .columnParts = parcel.add(illumination.columnParts()),
            .media = parcel.add(scene.media),
            .mediumCount = static_cast<int>(scene.media.size()),
            .pieces = parcel.add(pieces),
            .variants = parcel.add(variants),
            .populations = parcel.add(populations),
            .populationCount = static_cast<int>(populations.size()),
            .image = pixels.image.data()};
}

} // namespace

std::shared_ptr<const GpuPixels> uploadPixels(const Illumination& illumination)
{
    auto pixels = std::make_shared<GpuPixels>();
    pixels->image = DeviceBuffer<float>(illumination.detector().pixels());
    Scene::forEachPiece(illumination.scene(), [&](const Piece& piece) {
        const DeviceBuffer<float>& table = pixels->tables.emplace_back(piece.table->values.size());
        uploadThroughBlocks(table.data(), piece.table->values.data(), table.bytes());
    });
    Parcel measure(nullptr);
    pack(illumination, *pixels, measure);
    pixels->parcel = DeviceBuffer<std::byte>(measure.bytes().size());
    Parcel parcel(pixels->parcel.data());
    pixels->view = pack(illumination, *pixels, parcel);
    pixels->parcel.upload(parcel.bytes());
    checkCuda(cudaStreamSynchronize(nullptr), "receiving a scene");
    return pixels;
}

void interpolatePixels(const GpuPixels& pixels, std::int64_t first, std::span<float> values)
{
    using namespace scalar;
    constexpr const char* doing = "interpolating pixels";
    pixelKernel<<<blocksFor(values.size(), pixelThreads), pixelThreads, 0, cudaStreamPerThread>>>(
        pixels.view, first, static_cast<int>(values.size()));
    checkLaunch(doing);
    const PinnedBlock staging(values.size_bytes());
    checkCuda(cudaMemcpyAsync(staging.data(), pixels.view.image + first, values.size_bytes(),
                              cudaMemcpyDeviceToHost, cudaStreamPerThread),
              doing);
    checkCuda(cudaStreamSynchronize(cudaStreamPerThread), doing);
    std::copy_n(staging.data(), values.size_bytes(), std::as_writable_bytes(values).data());
}

} // namespace trigon::scattering
