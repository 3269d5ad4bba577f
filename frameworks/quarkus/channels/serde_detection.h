#pragma once

#include "frameworks/quarkus/channels/channels.h"

namespace kafkalint::quarkus {

/// What the type that a channel carries says of its records. A type without a name is not stated.
struct RecordTypes {
  TypeName key;
  TypeName value;
  bool is_batch = false;
  /// The code handles SmallRye's Message, with its metadata and its acknowledgment.
  bool is_message = false;
};

RecordTypes RecordTypesOf(const TypeName& carried);
/// The defaults that Quarkus's build gives a channel for the code at its ends: serializers, batches and transactions.
Settings DetectedSettings(jvm::ClassPath& program, Config& config, const Channel& channel);

}  // namespace kafkalint::quarkus
