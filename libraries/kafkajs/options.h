#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kafka/catalog/effective.h"
#include "kafka/library/releases.h"
#include "model/client.h"

// The options that KafkaJS reads, by release. scripts/refresh-catalog generates the table.
//
// A client's settings hold the options of all the calls that shape it. One that its call takes has its own name as its
// key: "groupId", or "retry.retries" inside an object. Any other has the name of its site in front:
// "run.fromBeginning".
namespace kafkalint::kafkajs {

/// Where an object of options is given.
enum class Site : std::uint8_t { kClient, kProducer, kConsumer, kAdmin, kSubscribe, kRun, kSend, kRetry, kSasl };

struct Option {
  std::string_view name;
  Site site = Site::kClient;
  Stretch releases;
  /// Empty where the table has none.
  std::string_view default_text;
};

/// The key of a setting that stands for a commit of `message.offset + 1`.
inline constexpr std::string_view kJoinedOffset = "commitOffsets.offset";

/// Oldest first.
std::span<const Version> Releases();
/// Sorted by name.
std::span<const Option> AllOptions();
/// Its first row, or that of the release.
const Option* FindOption(Site site, std::string_view name, std::optional<Version> release = std::nullopt);

/// "subscribe"
std::string_view WordOf(Site site);
Site SiteOf(Role role);
/// Whether the options given there reach a client of that role.
bool Shapes(Site site, Role role);

std::string KeyOf(const Option& option);
/// The option that a setting's key stands for; null for any other key.
const Option* OptionAt(std::string_view key, Role role, std::optional<Version> release = std::nullopt);

/// An option that its site does not read.
struct Stray {
  Site site = Site::kClient;
  std::string_view name;
};
std::optional<Stray> StrayAt(std::string_view key, Role role);
/// The option of any site that a name is most likely meant for: itself, a near spelling, or another client's word.
const Option* MeantOption(Site site, std::string_view name);

/// Adds what `ssl` and `sasl` come to, under Kafka's key for it.
void AddSecurityProtocol(Settings& settings);

/// The key is an option's, or Kafka's name for it. A value is the option's own, unless Kafka's key has other words.
Effective OptionValue(const Client& client, std::string_view key, Version release);

}  // namespace kafkalint::kafkajs
