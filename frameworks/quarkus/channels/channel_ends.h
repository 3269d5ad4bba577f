#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "frameworks/quarkus/catalog/catalog.h"
#include "languages/jvm/evaluator.h"
#include "languages/jvm/jakarta_container.h"

namespace kafkalint::quarkus {

/// Code with one of these has to do with channels, whether or not it names Kafka.
inline constexpr std::string_view kMessagingWords[] = {"reactive.messaging."};

/// A place where code reads a channel or writes to it.
struct ChannelEnd {
  Direction direction = Direction::kIncoming;
  Value name;
  /// Its annotation.
  Span span;
  ClassRef owner;
  /// One of these two is set: a method with @Incoming or @Outgoing, or a field or a parameter with @Channel.
  const Function* method = nullptr;
  const Variable* point = nullptr;
  /// What passes for each record or batch, such as `Message<Order>`. It has full names, and none where it cannot be
  /// told.
  TypeName carried;
  /// It merges several writers, or broadcasts to several readers.
  bool takes_several = false;
  /// Its class may be no bean.
  bool is_doubtful = false;

  bool IsEmitter() const { return point != nullptr && direction == Direction::kOutgoing; }
};

/// Whether @Channel gives a field of this type something to send with, and not a stream to read.
bool IsEmitterType(std::string_view name);
/// Whether its result, or the stream that it returns, comes later than it returns.
bool IsAsynchronous(const Function& method);
std::vector<ChannelEnd> FindChannelEnds(jvm::JvmEvaluator& run,
                                        const std::function<jvm::Presence(ClassRef)>& presence_of);

}  // namespace kafkalint::quarkus
