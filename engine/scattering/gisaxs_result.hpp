#pragma once

#include "core/frame.hpp"
#include "scattering/gisaxs_job.hpp"
#include "scattering/image.hpp"
#include "scattering/instrument.hpp"

#include <map>
#include <string>
#include <vector>

namespace trigon::scattering {

/// Collects a job's frames, and derives the other datasets from them.
class GisaxsResult {
public:
    /// Refuses a result that would not fit in memory.
    GisaxsResult(const GisaxsJob& job, const Instrument& instrument);

    static double bytes(const GisaxsJob& job, const Detector& detector);

    /// The next frame, with the detector aimed for its beam.
    void add(const Beam& beam, const Detector& detector, Image intensity);
    /// One frame by itself, with what the window needs to draw it.
    [[nodiscard]] Frame picture(std::int64_t step, const Beam& beam, Image intensity) const;
    Frame finish();

private:
    void blankGaps(Image& intensity) const;
    void addMaps(const Beam& beam, const Detector& detector, const Image& intensity);

    const GisaxsJob* job_;
    Frame fixed_; ///< what a scan does not change
    std::size_t frames_ = 0;
    Image intensity_;
    std::array<Image, 7> maps_;
    std::vector<double> reflectivity_;
    std::map<std::string, std::vector<double>> materials_;
};

} // namespace trigon::scattering
