#pragma once

#include <cstddef>
#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <typeinfo>

namespace trigon {

/// Loaded inputs and intermediates that a warm worker reuses between jobs. The least recently
/// used entries go when the budget is spent. Safe to share between threads.
class Cache {
public:
    /// The default keeps nothing.
    explicit Cache(double budgetBytes = 0) : budget_(budgetBytes) {}

    /// The `T` kept under `key`, or else the one that `make()` returns. `key` must spell out
    /// everything that the value depends on, and `T::bytes()` must give its size.
    template <typename T, typename Make>
    std::shared_ptr<const T> obtain(const std::string& key, Make make)
    {
        if (auto kept = find<T>(key)) {
            return kept;
        }
        auto made = std::make_shared<const T>(make());
        keep(key, made);
        return made;
    }

    template <typename T>
    std::shared_ptr<const T> find(const std::string& key)
    {
        return std::static_pointer_cast<const T>(findAny(typeid(T).name() + key));
    }

    template <typename T>
    void keep(const std::string& key, const std::shared_ptr<const T>& value)
    {
        keepAny({typeid(T).name() + key, value, static_cast<double>(value->bytes())});
    }

private:
    struct Entry {
        std::string key;
        std::shared_ptr<const void> value;
        double bytes = 0;
    };

    std::shared_ptr<const void> findAny(const std::string& key);
    void keepAny(Entry entry);

    double budget_;
    std::mutex mutex_;
    std::list<Entry> entries_; ///< most recently used first
};

/// Path, size and time of last change: the part of a cache key that stands for a file.
std::string fileStamp(const std::filesystem::path& file);

} // namespace trigon
