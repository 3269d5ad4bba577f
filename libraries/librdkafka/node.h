#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "libraries/librdkafka/library.h"
#include "resolve/code/call.h"

// node-rdkafka, and Confluent's client for JavaScript, which has node-rdkafka's calls and KafkaJS's.
namespace kafkalint::librdkafka {

inline bool IsNode(Wrapper wrapper) {
  return wrapper == Wrapper::kNodeRdkafka || wrapper == Wrapper::kConfluentCallbacks ||
         wrapper == Wrapper::kConfluentPromises;
}

/// What sets these apart from a plain binding.
ClientLibrary ForNode(ClientLibrary binding, Wrapper wrapper);
/// Whether the JavaScript takes the key for itself.
bool IsNodeKey(const Client& client, const Setting& setting);

std::span<const ApiRow> NodeCallbackRows();
std::span<const ApiRow> NodePromiseRows();
/// A client whose version is that of the librdkafka in the pinned package.
Datum NewNodeClient(Call& call, std::string api, Role role, Wrapper wrapper, Settings settings, const Datum& source);

/// The key of an implied setting that stands for the topic conf which the constructor always sets.
inline constexpr std::string_view kNodeTopicConf = "default_topic_conf";

}  // namespace kafkalint::librdkafka
