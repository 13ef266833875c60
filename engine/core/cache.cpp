#include "core/cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace trigon {

std::shared_ptr<const void> Cache::findAny(const std::string& key)
{
    const std::scoped_lock lock(mutex_);
    const auto entry = std::ranges::find(entries_, key, &Entry::key);
    if (entry == entries_.end()) {
        return nullptr;
    }
    entries_.splice(entries_.begin(), entries_, entry);
    return entry->value;
}

void Cache::keepAny(Entry entry)
{
    constexpr std::size_t mostEntries = 256;
    if (entry.bytes >= budget_) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const Entry& old) { return old.key == entry.key; });
    entries_.push_front(std::move(entry));
    double bytes = 0;
    std::size_t count = 0;
    const auto overBudget = [&](const Entry& kept) {
        bytes += kept.bytes;
        return bytes > budget_ || ++count > mostEntries;
    };
    entries_.erase(std::ranges::find_if(entries_, overBudget), entries_.end());
}

std::string fileStamp(const std::filesystem::path& file)
{
    std::error_code ignored; // reading a missing file is what reports it
    return fmt::format("{}|{}|{}", std::filesystem::absolute(file, ignored).string(),
                       std::filesystem::file_size(file, ignored),
                       std::filesystem::last_write_time(file, ignored).time_since_epoch().count());
}

} // namespace trigon
