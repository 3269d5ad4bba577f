#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kafkalint::java_client {

/// A key of another client.
struct ForeignKey {
  std::string_view name;
  /// "librdkafka", or the clients that Kafka had before 2.0.
  std::string_view origin;
  /// What the Java client has in its place; empty where it has nothing.
  std::string_view java_key;
};

const ForeignKey* FindForeignKey(std::string_view key);
/// What librdkafka has in place of one of Java's keys.
std::vector<std::string> LibrdkafkaKeysFor(std::string_view java_key);

/// Whether a value that was written for one library's or role's key means the same under the other key.
bool TakesSameValue(std::string_view written, std::string_view counterpart);

}  // namespace kafkalint::java_client
