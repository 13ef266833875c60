#pragma once

#include "core/frame.hpp"
#include "core/value.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace trigon {

/// The line with which `trigon-engine serve` greets, up to its protocol version.
constexpr std::string_view serveGreeting = "trigon-serve ";
constexpr int protocolVersion = 1;

/// What the window and the engine tell each other; docs/protocol.md lists the headers.
struct Message {
    Value header;
    Frame frame;
};

/// Two little-endian 64-bit lengths, a CBOR description, then the arrays' bytes.
std::string encode(const Message& message);
/// The same without the arrays' bytes, for a sender that spares itself their copy.
std::string encodeHead(const Message& message);

/// Throws `Error` unless `bytes` are one whole message.
Message decodeMessage(std::string_view bytes);

/// Cuts a byte stream into messages.
class MessageReader {
public:
    void feed(std::string_view bytes) { pending_.append(bytes); }
    /// Nothing until a whole message has arrived. Throws `Error` on bytes that are no message.
    std::optional<Message> next();

private:
    std::string pending_;
};

} // namespace trigon
