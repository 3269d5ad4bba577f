#include "linter/lsp/connection.h"

#include <fmt/core.h>

#include <istream>
#include <nlohmann/json.hpp>
#include <ostream>

#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kLongestHeader = 1024;
constexpr std::string_view kLengthHeader = "content-length:";

/// Of a longer line than any header, only the end: a body of the wrong length leaves its rest before the next header.
std::optional<std::string> ReadLine(std::istream& in) {
  std::string line;
  for (char c = 0; in.get(c);) {
    if (c == '\n') return line;
    if (line.size() == 2 * kLongestHeader) line.erase(0, kLongestHeader);
    line += c;
  }
  return std::nullopt;
}

/// The value of the last `Content-Length` before a blank line.
std::optional<std::string> ReadLengthHeader(std::istream& in) {
  std::optional<std::string> length;
  while (const std::optional<std::string> line = ReadLine(in)) {
    if (length && Trim(*line).empty()) return length;
    const std::size_t at = Lower(*line).rfind(kLengthHeader);
    if (at != std::string::npos) length = Trim(std::string_view(*line).substr(at + kLengthHeader.size()));
  }
  return std::nullopt;
}

}  // namespace

std::optional<FramedMessage> ReadFrame(std::istream& in) {
  const std::optional<std::string> header = ReadLengthHeader(in);
  if (!header) return std::nullopt;
  const std::int64_t length = ParseInteger(*header).value_or(-1);
  if (length < 0) return FramedMessage{.problem = "Content-Length is not a count of bytes"};
  if (static_cast<std::size_t>(length) > kLargestMessage) {
    return FramedMessage{.problem =
                             fmt::format("the message is larger than the limit of {} MiB", kLargestMessage >> 20U)};
  }
  FramedMessage frame = {std::string(static_cast<std::size_t>(length), '\0')};
  if (!in.read(frame.body.data(), length)) return std::nullopt;
  return frame;
}

void Sender::Send(LspJson message) {
  message["jsonrpc"] = "2.0";
  const std::string body = message.dump(-1, ' ', false, LspJson::error_handler_t::replace);
  const std::lock_guard lock(mutex_);
  out_ << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

void Sender::Notify(std::string_view method, LspJson params) {
  Send({{"method", method}, {"params", std::move(params)}});
}

void Sender::LogError(std::string_view message) {
  constexpr int kError = 1;
  Notify("window/logMessage", {{"type", kError}, {"message", Printable(message)}});
}

}  // namespace kafkalint
