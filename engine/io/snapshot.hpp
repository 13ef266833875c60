#pragma once

#include "core/schema.hpp"
#include "core/vec3.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

/// Dark-matter snapshots in the HDF5 layouts of GADGET and SWIFT. Whatever a file holds, callers
/// see comoving Mpc/h, Msun/h and peculiar km/s.
namespace trigon::io {

/// For a snapshot that does not state its own.
enum class LengthUnit : std::uint8_t { KpcOverH, MpcOverH };
Choices<LengthUnit> choices(LengthUnit tag);

struct SnapshotHeader {
    std::size_t count = 0; ///< in all files together
    double box = 0;
    double scaleFactor = 1;
    std::optional<double> omegaMatter;
    std::optional<double> omegaBaryon;
    std::optional<double> hubble; ///< h
};

/// The units of Trigon's own snapshots, and the ones to which a file's are snapped.
constexpr double kiloparsecInCm = 3.085678e21;
constexpr double tenBillionSunsInGrams = 1.98841e43;

/// Whether this is an HDF5 file with a snapshot's header.
bool isSnapshot(const std::filesystem::path& file);

/// Reads the particles of type 1 by row range. Refuses any other type, and numbers that are not
/// finite. NAME.0.hdf5 implies its siblings, whose rows follow its own.
class SnapshotReader {
public:
    explicit SnapshotReader(const std::filesystem::path& file,
                            std::optional<LengthUnit> lengthUnit = std::nullopt);

    [[nodiscard]] const SnapshotHeader& header() const { return header_; }
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

    /// In [0, box).
    void readPositions(std::size_t first, std::span<Vec3d> positions) const;
    void readVelocities(std::size_t first, std::span<Vec3d> velocities) const;
    void readMasses(std::size_t first, std::span<double> masses) const;
    void readIds(std::size_t first, std::span<std::uint64_t> ids) const;

private:
    struct Part {
        std::filesystem::path file;
        std::size_t count = 0;
    };

    template <typename T>
    void readRows(const char* dataset, std::size_t first, std::span<T> rows) const;

    SnapshotHeader header_;
    std::vector<Part> parts_;
    double lengthFactor_ = 1; ///< from the file's numbers to ours, as are the next two
    double massFactor_ = 1;
    double velocityFactor_ = 1;
    double commonMass_ = 0; ///< 0 if each particle has its own
};

struct SnapshotParticles {
    std::span<const std::uint64_t> ids;
    std::span<const double> positions; ///< x, y, z of each
    std::span<const float> velocities; ///< likewise
    std::span<const double> masses;
};

/// Writes GADGET's layout by row range, in kpc/h since yt assumes that whatever a file says. The
/// file grows under another name until `commit`.
class SnapshotWriter {
public:
    /// The header must state `omegaMatter` and `hubble`. `commonMass` is 0 if masses will follow.
    SnapshotWriter(std::filesystem::path file, const SnapshotHeader& header, double commonMass);
    SnapshotWriter(const SnapshotWriter&) = delete;
    SnapshotWriter& operator=(const SnapshotWriter&) = delete;
    ~SnapshotWriter();

    /// Each column from row `first` on. Any may be empty.
    void write(std::size_t first, const SnapshotParticles& particles);
    void commit();

private:
    struct OpenFile;

    template <typename Write>
    void guarded(Write write);

    std::filesystem::path path_;
    SnapshotHeader header_;
    std::unique_ptr<OpenFile> file_;
};

} // namespace trigon::io
