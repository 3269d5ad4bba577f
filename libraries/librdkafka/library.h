#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kafka/library/client_library.h"

namespace kafkalint::librdkafka {

/// What stands between a program and librdkafka. Each takes some keys for itself.
enum class Wrapper : std::uint8_t {
  kNone,  ///< The C API or RdKafka::Conf.
  kCppkafka,
  kModernCpp,
  kPython,
  kGo,
  kNodeRdkafka,
  kConfluentCallbacks,  ///< Confluent's client for JavaScript, with the calls of node-rdkafka.
  kConfluentPromises,   ///< The same with those of KafkaJS.
  kDotnet,
  kRust,
  kUnknown,  ///< A settings file that any program may load.
};

/// In the order of Wrapper.
std::span<const ClientLibrary> Descriptions();

inline const ClientLibrary& Description(Wrapper wrapper) { return Descriptions()[static_cast<std::size_t>(wrapper)]; }
inline Wrapper WrapperOf(const Client& client) {
  return static_cast<Wrapper>(client.library.description - Descriptions().data());
}

}  // namespace kafkalint::librdkafka
