#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/catalog/serializations.h"
#include "model/system.h"

namespace kafkalint {

/// The system, with the ways to run each folder's programs at hand.
struct Programs {
  const System& system;
  std::map<std::string_view, std::vector<const Application*>> by_folder;
};

Programs ProgramsOf(const System& system);

/// The class that a key names, where a line or a default that is sure to apply gives it. Null for any other.
const Value* ClassInForce(const Programs& programs, const Application& application, const Client& client,
                          const std::string& key);
/// Whether a value of the type cannot pass it.
bool Rejects(const Serialization& serializer, const PayloadType& type);
/// Without its package and its outer classes.
std::string ShortName(std::string_view class_name);

/// How one end of a topic turns keys or values into bytes, or back.
struct TopicEncoding {
  const Value* class_name = nullptr;
  /// Null where the class is not known.
  const Serialization* serialization = nullptr;
  /// Those that configure the class.
  const Settings* settings = nullptr;
};

TopicEncoding ReadingEnd(const Programs& programs, const FedTopic& topic, RecordPart part);
/// Empty for a send that has no such part.
TopicEncoding SendingEnd(const Programs& programs, const Feed& feed, RecordPart part);
/// By the settings of a plain producer or consumer alone.
TopicEncoding EndOfClient(const Programs& programs, const Application& application, const Client& client,
                          RecordPart part);

}  // namespace kafkalint
