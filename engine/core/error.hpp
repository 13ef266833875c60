#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace trigon {

/// Base of everything Trigon throws. By itself: a failure that is not the input's fault.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The job or one of its files is refused. The message says where, what, and what to do next.
class InputError : public Error {
public:
    explicit InputError(const std::string& reason);
    /// `key` is the dotted job key at fault, such as "bins.r.max" or "layer.0.thickness".
    InputError(const std::string& key, const std::string& reason);

    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] const std::string& reason() const { return reason_; }
    /// The same error as seen from the table that holds `parent`.
    [[nodiscard]] InputError under(std::string_view parent) const;

private:
    std::string key_;
    std::string reason_;
};

/// The user stopped the job.
class Cancelled : public Error {
public:
    Cancelled() : Error("Cancelled.") {}
};

/// A sentence for an error about the unknown name `typed`: the nearest of `known`, or all of them.
std::string suggestName(std::string_view typed, const std::vector<std::string>& known);

} // namespace trigon
