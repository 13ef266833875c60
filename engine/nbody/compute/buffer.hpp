#pragma once

#include "core/context.hpp"

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace trigon::nbody {

/// Uninitialised bytes in the memory of the CPU or the GPU.
class Memory {
public:
    explicit Memory(Device device) : bytes_(nullptr, Release{device}) {}

    /// Loses the content if it has to grow. It never shrinks, so that a time step allocates
    /// nothing.
    void reserve(std::size_t bytes);
    [[nodiscard]] void* data() const { return bytes_.get(); }

    void zero(std::size_t bytes);
    /// Either end may be this device's memory or the host's.
    void copy(void* to, const void* from, std::size_t bytes) const;

private:
    struct Release {
        Device device;
        void operator()(void* bytes) const;
    };

    [[nodiscard]] Device device() const { return bytes_.get_deleter().device; }

    std::unique_ptr<void, Release> bytes_;
    std::size_t capacity_ = 0;
};

/// An array on the device that computes. Only steps run by an `Executor` may follow `data()`.
template <typename T>
class Buffer {
public:
    explicit Buffer(Device device, std::size_t size = 0) : memory_(device) { resize(size); }
    Buffer(Device device, std::span<const T> host) : memory_(device) { upload(host); }

    /// Afterwards the content is undefined.
    void resize(std::size_t size)
    {
        memory_.reserve(size * sizeof(T));
        size_ = size;
    }
    /// Keeps the front.
    void truncate(std::size_t size) { size_ = size; }

    [[nodiscard]] T* data() const { return static_cast<T*>(memory_.data()); }
    [[nodiscard]] std::size_t size() const { return size_; }

    void zero() { memory_.zero(size_ * sizeof(T)); }
    void assign(const Buffer& other) { upload({other.data(), other.size()}); }

    void upload(std::span<const T> host)
    {
        resize(host.size());
        memory_.copy(data(), host.data(), host.size_bytes());
    }

    /// Replaces the items from `first` on.
    void overwrite(std::size_t first, std::span<const T> host)
    {
        memory_.copy(data() + first, host.data(), host.size_bytes());
    }

    void copyTo(T* host) const { memory_.copy(host, data(), size_ * sizeof(T)); }

    /// As numbers of type `Part`, of which a `T` must consist.
    template <typename Part = T>
    [[nodiscard]] std::vector<Part> download() const
    {
        static_assert(sizeof(T) % sizeof(Part) == 0); // NOLINT(misc-redundant-expression): template
        std::vector<Part> host(size_ * sizeof(T) / sizeof(Part));
        memory_.copy(host.data(), data(), size_ * sizeof(T));
        return host;
    }

private:
    Memory memory_;
    std::size_t size_ = 0;
};

} // namespace trigon::nbody
