#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kafka/library/client_library.h"

namespace kafkalint::kafka_python {

/// aiokafka began as a port of kafka-python, and has most of its arguments.
enum class Package : std::uint8_t { kKafkaPython, kAiokafka };

/// In the order of Package.
std::span<const ClientLibrary> Descriptions();

inline const ClientLibrary& Description(Package package) { return Descriptions()[static_cast<std::size_t>(package)]; }
inline Package PackageOf(const Client& client) {
  return static_cast<Package>(client.library.description - Descriptions().data());
}

}  // namespace kafkalint::kafka_python
