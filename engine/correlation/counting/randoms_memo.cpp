#include "correlation/counting/randoms_memo.hpp"

#include "io/frame_file.hpp"

#include <fmt/format.h>

#include <utility>

namespace trigon::correlation {

RandomsMemo::RandomsMemo(std::string identity, Context& context)
    : identity_(std::move(identity)), context_(&context)
{
    if (!context.resultPath().empty()) {
        file_ = context.resultPath().replace_filename(
            fmt::format("randoms-{:016x}.counts", std::hash<std::string>()(identity_)));
    }
}

std::shared_ptr<const Histogram> RandomsMemo::recall() const
{
    if (auto kept = context_->cache().find<Histogram>(identity_); kept || !exists(file_)) {
        return kept;
    }
    try {
        const Frame saved = context_->fileIo([&] { return io::readFrameFile(file_); });
        if (saved.attributes["identity"] == identity_) {
            return std::make_shared<Histogram>(getHistogram(saved, "term"));
        }
    } catch (const Error& error) {
        context_->sink().log(fmt::format("Counting the randoms afresh: {}", error.what()));
    }
    return nullptr;
}

void RandomsMemo::remember(Histogram term, double secondsSpent) const
{
    const auto kept = std::make_shared<const Histogram>(std::move(term));
    context_->cache().keep(identity_, kept);
    if (file_.empty() || secondsSpent < secondsWorthAFile) {
        return;
    }
    Frame saved{{}, Value::Table{{"identity", identity_}}};
    putHistogram(saved, "term", *kept);
    try {
        context_->fileIo([&] {
            io::FrameFileWriter writer(file_);
            writer.write(saved);
            writer.commit();
        });
    } catch (const Error& error) {
        context_->sink().log(fmt::format("The randoms' counts are not kept: {}", error.what()));
    }
}

void putHistogram(Frame& frame, const std::string& name, const Histogram& histogram)
{
    frame.put(name + "/counts", Array(histogram.counts));
    frame.put(name + "/sums", Array(histogram.sums));
}

Histogram getHistogram(const Frame& frame, const std::string& name)
{
    const auto counts = frame.at(name + "/counts").values<std::int64_t>();
    Histogram histogram;
    histogram.counts.assign(counts.begin(), counts.end());
    histogram.sums = frame.at(name + "/sums").toDoubles();
    return histogram;
}

} // namespace trigon::correlation
