#include "core/message.hpp"

#include "core/error.hpp"
#include "core/memory.hpp"

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <utility>

namespace trigon {
namespace {

using Json = nlohmann::ordered_json;
static_assert(std::endian::native == std::endian::little);

struct Lengths {
    std::uint64_t description = 0;
    std::uint64_t arrays = 0;
};

Json toJson(const Value& value)
{
    if (value.isTable()) {
        Json object = Json::object();
        for (const auto& [key, item] : value.table()) {
            object[key] = toJson(item);
        }
        return object;
    }
    if (value.isList()) {
        Json array = Json::array();
        for (const Value& item : value.list()) {
            array.push_back(toJson(item));
        }
        return array;
    }
    if (value.isText()) {
        return value.text();
    }
    if (value.isNumber()) {
        return value.isInteger() ? Json(value.integer()) : Json(value.number());
    }
    return value.isFlag() ? Json(value.flag()) : Json();
}

Value fromJson(const Json& json)
{
    if (json.is_object()) {
        Value table = Value::Table{};
        for (const auto& [key, item] : json.items()) {
            table.set(key, fromJson(item));
        }
        return table;
    }
    if (json.is_array()) {
        Value::List list;
        std::ranges::transform(json, std::back_inserter(list), fromJson);
        return list;
    }
    if (json.is_string()) {
        return json.get<std::string>();
    }
    if (json.is_number()) {
        return json.is_number_integer() ? Value(json.get<std::int64_t>()) : json.get<double>();
    }
    return json.is_boolean() ? Value(json.get<bool>()) : Value();
}

/// Passes over one CBOR item of the kinds that `encode` writes. The library's parser recurses
/// without a limit, so damaged bytes must not reach it.
void skipItem(std::string_view& bytes, int depthLeft)
{
    const auto take = [&](std::uint64_t count) {
        if (count > bytes.size() || depthLeft == 0) {
            throw Error("A message is damaged: it is cut short or nested too deeply.");
        }
        return std::exchange(bytes, bytes.substr(count)).substr(0, count);
    };
    enum Major : std::uint8_t { Bytes = 2, Text, List, Table, Tag };
    constexpr unsigned firstWide = 24; // from here the argument follows, in 1, 2, 4 or 8 bytes

    const auto head = static_cast<std::uint8_t>(take(1).front());
    const unsigned major = head >> 5U;
    std::uint64_t argument = head & 31U;
    if (argument > firstWide + 3 || major == Bytes || major == Tag) {
        throw Error("A message is damaged: it holds an item of unknown type.");
    }
    if (argument >= firstWide) {
        for (const char digit : take(1U << (std::exchange(argument, 0) - firstWide))) {
            argument = argument << 8U | static_cast<std::uint8_t>(digit);
        }
    }
    take(major == Text ? argument : 0);
    for (; (major == List || major == Table) && argument > 0; --argument) {
        skipItem(bytes, depthLeft - 1);
        if (major == Table) {
            skipItem(bytes, depthLeft - 1);
        }
    }
}

/// Takes `count` numbers of the storage alternative `type` off the front of `bytes`.
template <std::size_t Alternative = 0>
Array::Storage takeNumbers(std::size_t type, std::size_t count, std::string_view& bytes)
{
    if constexpr (Alternative == std::variant_size_v<Array::Storage>) {
        throw Error("A message holds an array of unknown type.");
    } else {
        if (type != Alternative) {
            return takeNumbers<Alternative + 1>(type, count, bytes);
        }
        using Numbers = std::variant_alternative_t<Alternative, Array::Storage>;
        constexpr std::size_t width = sizeof(typename Numbers::value_type);
        if (count > bytes.size() / width) {
            throw Error("A message is shorter than its arrays.");
        }
        Numbers numbers(count);
        bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(numbers.data()), count * width));
        return numbers;
    }
}

Message decode(std::string_view description, std::string_view arrays)
{
    constexpr int deepest = 300; // beyond what a job file can nest
    std::string_view unchecked = description;
    skipItem(unchecked, deepest);
    const Json json = Json::from_cbor(description);
    Message message{fromJson(json.at("header")), {{}, fromJson(json.at("attributes"))}};
    for (const Json& entry : json.at("arrays")) {
        const auto shape = entry.at("shape").get<Array::Shape>();
        message.frame.put(
            entry.at("name"),
            {takeNumbers(entry.at("type"), elementCount(shape), arrays), shape, entry.at("units")});
    }
    return message;
}

} // namespace

std::string encodeHead(const Message& message)
{
    Json arrays = Json::array();
    for (const auto& [name, array] : message.frame.arrays) {
        arrays.push_back({{"name", name},
                          {"type", array.numbers().index()},
                          {"shape", array.shape()},
                          {"units", array.units()}});
    }
    std::string description;
    Json::to_cbor({{"header", toJson(message.header)},
                   {"attributes", toJson(message.frame.attributes)},
                   {"arrays", arrays}},
                  description);

    const Lengths lengths{description.size(), message.frame.bytes()};
    return std::string(reinterpret_cast<const char*>(&lengths), sizeof lengths) + description;
}

std::string encode(const Message& message)
{
    std::string bytes = encodeHead(message);
    bytes.reserve(bytes.size() + message.frame.bytes());
    for (const auto& [name, array] : message.frame.arrays) {
        bytes.append(reinterpret_cast<const char*>(array.bytes().data()), array.bytes().size());
    }
    return bytes;
}

Message decodeMessage(std::string_view bytes)
{
    Lengths lengths;
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&lengths), sizeof lengths));
    if (lengths.description > bytes.size() ||
        lengths.arrays != bytes.size() - lengths.description) {
        throw Error("A message is not as long as it says.");
    }
    try {
        return decode(bytes.substr(0, lengths.description), bytes.substr(lengths.description));
    } catch (const Json::exception& error) {
        throw Error(fmt::format("A message is damaged: {}", error.what()));
    }
}

std::optional<Message> MessageReader::next()
{
    Lengths lengths;
    if (pending_.size() < sizeof lengths) {
        return std::nullopt;
    }
    pending_.copy(reinterpret_cast<char*>(&lengths), sizeof lengths);
    requireMemory(static_cast<double>(lengths.description) + static_cast<double>(lengths.arrays),
                  "A message", "The stream is damaged.");
    const std::size_t total = sizeof lengths + lengths.description + lengths.arrays;
    if (pending_.size() < total) {
        return std::nullopt;
    }
    Message message = decodeMessage(std::string_view(pending_).substr(0, total));
    pending_.erase(0, total);
    return message;
}

} // namespace trigon
