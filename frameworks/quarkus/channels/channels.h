#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frameworks/quarkus/channels/channel_ends.h"
#include "frameworks/quarkus/settings/config.h"

namespace kafkalint::quarkus {

/// One direction of a channel that has settings, or that Quarkus attaches to its only connector.
struct Channel {
  std::string name;
  Direction direction = Direction::kIncoming;
  /// Its own lines, without their prefix.
  Settings lines;
  /// Its `connector`, else its first line, else its first end.
  Span span;
  /// Absent where it has none, which SmallRye refuses.
  std::optional<Value> connector;
  /// The code that reads what comes in, or writes what goes out.
  std::vector<const ChannelEnd*> ends;
  /// Nothing where that is not known.
  std::optional<bool> is_enabled = true;
  /// The channel that a variable was meant for, whose name SmallRye has cut short to this one.
  std::string cut_from;
  /// Set once its client is made: what SmallRye itself reads, from every level, and the client's index.
  Settings attributes;
  std::optional<std::size_t> client;
  /// Numbers for Kafka that do not pass the connector.
  std::vector<Setting> too_large;

  bool IsKafkas() const;
  /// An unknown for one that is not set.
  Value Attribute(std::string_view key) const;
  bool Has(std::string_view key) const { return attributes.Find(key) != nullptr; }
};

/// What an application has of channels, in its code and in its settings.
struct Messaging {
  std::vector<ChannelEnd> ends;
  std::vector<Channel> channels;
  bool has_kafka_connector = false;
  /// The module has code, and all of it is in a language that is read.
  bool sources_at_hand = false;
  /// A library that is not in view may have further ends.
  bool may_have_other_ends = false;

  const Channel* Find(std::string_view name, Direction direction) const;
};

/// Moving the result keeps its pointers valid.
Messaging FindChannels(Config& config, std::vector<ChannelEnd> ends);

}  // namespace kafkalint::quarkus
