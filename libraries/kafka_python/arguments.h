#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"
#include "libraries/kafka_python/library.h"
#include "model/client.h"

// The keyword arguments of kafka-python's and aiokafka's clients, by release. scripts/refresh-catalog generates them.
namespace kafkalint::kafka_python {

struct Argument {
  enum class Default : std::uint8_t {
    kPlain,
    kNone,
    kOpaque,   ///< An object, or a value that the patch releases differ on.
    kIgnored,  ///< The argument is still taken, and nothing reads it.
  };

  std::string_view name;
  Role role = Role::kProducer;
  Stretch releases;
  Default kind = Default::kPlain;
  std::string_view default_text;
};

/// Sorted by name, then by role and release.
std::span<const Argument> AllArguments(Package package);
/// Every row that has this name.
std::span<const Argument> ArgumentHistory(Package package, std::string_view name);
const Argument* FindArgument(Package package, Role role, std::string_view name, Version release);

/// The keyword that stands for a key of Java's or librdkafka's: "group_id" for "group.id".
std::string KeywordFor(std::string_view key);

/// The value of an argument, given by its keyword or by Kafka's key.
Effective ArgumentValue(const Client& client, std::string_view key, Version release);

}  // namespace kafkalint::kafka_python
