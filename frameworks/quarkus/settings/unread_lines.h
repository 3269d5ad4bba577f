#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frameworks/quarkus/channels/channels.h"
#include "frameworks/quarkus/settings/naming.h"
#include "model/application.h"

namespace kafkalint::quarkus {

/// Finds the lines that are meant for Kafka and that Quarkus does not take as such. A slip in a key that does reach a
/// client is left to that client's library.
class UnreadLines {
 public:
  UnreadLines(Config& config, const Messaging& messaging, const Application& application)
      : config_(config), messaging_(messaging), application_(application) {}

  /// Whoever else may read it.
  std::optional<UnreadProperty> Judge(const Property& line) const;
  /// Where the text of the code names it.
  std::vector<Span> MentionsOf(const Property& line) const;

 private:
  std::optional<UnreadProperty> JudgeByPrefix(const Property& line) const;
  std::optional<UnreadProperty> JudgeSharedInYaml(const Property& line) const;
  std::optional<UnreadProperty> JudgeQuoted(const Property& line) const;
  std::optional<UnreadProperty> JudgeOfChannel(const Property& line, const ChannelKey& key) const;
  std::optional<UnreadProperty> JudgeOfMessaging(const Property& line) const;
  std::optional<UnreadProperty> JudgeOfStreams(const Property& line) const;
  std::optional<UnreadProperty> JudgeOutside(const Property& line) const;
  /// Whether each client that has Kafka's key has the line's value anyway. Only that of `channel`, if there is one.
  bool HoldsAnyway(const Property& line, const std::string& key, const Channel* channel = nullptr) const;
  bool IsInYaml(const Property& line) const;
  bool HasReadSibling(const Property& line) const;

  Config& config_;
  const Messaging& messaging_;
  const Application& application_;
};

}  // namespace kafkalint::quarkus
