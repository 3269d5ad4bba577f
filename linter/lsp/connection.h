#pragma once

#include <cstddef>
#include <iosfwd>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace kafkalint {

using LspJson = nlohmann::json;

inline constexpr std::size_t kLargestMessage = std::size_t{128} << 20U;

struct FramedMessage {
  std::string body;
  /// Why there is no body. The next frame can still be read.
  std::string problem;
};

/// The next message after its `Content-Length` header, skipping whatever stands before that. Absent at the end.
std::optional<FramedMessage> ReadFrame(std::istream& in);

/// Writes whole messages, from any thread.
class Sender {
 public:
  explicit Sender(std::ostream& out) : out_(out) {}

  void Send(LspJson message);
  void Notify(std::string_view method, LspJson params);
  /// To the editor's log.
  void LogError(std::string_view message);

 private:
  std::ostream& out_;
  std::mutex mutex_;
};

}  // namespace kafkalint
