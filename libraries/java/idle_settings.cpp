#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libraries/java/checks.h"

namespace kafkalint::java_client {
namespace {

void CheckSecurity(const Owner& owner, IdleSettings& idle) {
  const Protocol protocol = ProtocolOf(owner);
  // Confluent's registry client falls back on the same stores.
  const Effective registry = owner.Get("schema.registry.url");
  if (!protocol.ssl && (registry.setting == nullptr || registry.value.text.starts_with("http:"))) {
    idle.cancellations.push_back(
        {{"ssl.truststore.location", "ssl.truststore.certificates", "ssl.keystore.location", "ssl.keystore.key"},
         protocol.setting,
         fmt::format("leaves {} without TLS", owner.Name()),
         fmt::format("set security.protocol to {}",
                     protocol.sasl || owner.settings->Find("sasl.jaas.config") != nullptr ? "SASL_SSL" : "SSL")});
  }
  if (!protocol.sasl) {
    idle.cancellations.push_back(
        {{"sasl.jaas.config", "sasl.mechanism"},
         protocol.setting,
         fmt::format("has {} connect without a login", owner.Name()),
         protocol.ssl ? "set security.protocol to SASL_SSL" : "set security.protocol to SASL_SSL or SASL_PLAINTEXT"});
  }
}

void CheckLevels(const Owner& owner, IdleSettings& idle) {
  const Effective codec = owner.Get("compression.type");
  if (owner.role == Role::kTopic && codec.setting == nullptr) return;
  static constexpr std::pair<std::string_view, std::string_view> kLevels[] = {
      {"gzip", "compression.gzip.level"}, {"lz4", "compression.lz4.level"}, {"zstd", "compression.zstd.level"}};
  for (const auto& [name, level] : kLevels) {
    if (codec.Is(name)) continue;
    idle.cancellations.push_back({{level},
                                  codec,
                                  fmt::format("is not {}", name),
                                  fmt::format("set compression.type to {}, or remove the level", name)});
  }
}

void CheckClient(const Owner& owner, IdleSettings& idle) {
  CheckSecurity(owner, idle);
  if (owner.release >= Version{3, 7}) {
    idle.backoffs.emplace_back("retry.backoff.ms", "retry.backoff.max.ms");
    // Without a maximum of its own, the reconnect backoff is used as it is.
    if (owner.settings->Find("reconnect.backoff.max.ms") != nullptr) {
      idle.backoffs.emplace_back("reconnect.backoff.ms", "reconnect.backoff.max.ms");
    }
  }
  if (const Effective partitioner = owner.Get("partitioner.class"); IsStated(partitioner)) {
    idle.cancellations.push_back(
        {{"partitioner.ignore.keys", "partitioner.adaptive.partitioning.enable", "partitioner.availability.timeout.ms"},
         partitioner,
         "replaces the built-in partitioner",
         "remove one of the two"});
  }
  if (const Effective commits = owner.Get("enable.auto.commit"); commits.Is("false") && owner.role == Role::kConsumer) {
    idle.cancellations.push_back(
        {{"auto.commit.interval.ms"}, commits, "turns those commits off", "remove it", Consequence::kHarmless});
  }
}

void CheckStreams(const Owner& owner, IdleSettings& idle) {
  for (const Setting& setting : *owner.settings) {
    const auto inner = WithoutStreamsPrefix(setting.key);
    const std::string_view key = inner ? inner->key : setting.key;
    if (setting.shared || !(key == "group.id" || (key == "enable.auto.commit" && setting.value.AsBool() == true)))
      continue;
    idle.lines.push_back({.line = &setting,
                          .problem = key == "group.id" ? "does nothing, as Streams names its group after application.id"
                                                       : "does nothing, as Streams commits by itself",
                          .remedy = "remove it",
                          .aim = {key == "group.id" ? "application.id" : ""}});
  }
}

void CheckCleanupPolicy(const Owner& owner, IdleSettings& idle) {
  // The default policy is the broker's, so only a stated one counts.
  const Effective policy = owner.Get("cleanup.policy");
  if (policy.setting == nullptr) return;
  const auto limits = [&](std::string_view key) { return owner.Get(key).Is("-1") ? "" : key; };
  if (policy.Is("compact")) {
    idle.cancellations.push_back({{limits("retention.ms"), limits("retention.bytes")},
                                  policy,
                                  "never deletes by age or size",
                                  "set cleanup.policy to compact,delete, or remove the limit"});
  } else if (policy.Is("delete")) {
    idle.cancellations.push_back(
        {{"min.compaction.lag.ms", "max.compaction.lag.ms", "min.cleanable.dirty.ratio", "delete.retention.ms"},
         policy,
         "never compacts",
         "add compact to cleanup.policy, or remove it; retention.ms sets how long records stay"});
  }
}

void CheckBroker(const Owner& owner, IdleSettings& idle) {
  static constexpr std::pair<std::string_view, double> kRetentions[] = {
      {"log.retention.ms", 1}, {"log.retention.minutes", 60'000}, {"log.retention.hours", 3'600'000}};
  const auto is_stated = [&](const auto& retention) { return IsStated(owner.Get(retention.first)); };
  const auto* first = std::ranges::find_if(kRetentions, is_stated);
  if (first == std::end(kRetentions)) return;
  const Effective winner = owner.Get(first->first);
  Cancellation cancellation = {{}, winner, "comes first", "keep one of them", Consequence::kHarmless};
  for (const auto* other = first + 1; other != std::end(kRetentions); ++other) {
    if (!is_stated(*other)) continue;
    cancellation.keys.push_back(other->first);
    const std::optional<double> ours = owner.Get(other->first).AsNumber();
    const std::optional<double> theirs = winner.AsNumber();
    // Any negative time keeps records for ever.
    if (!ours || !theirs || std::max(*ours * other->second, -1.0) != std::max(*theirs * first->second, -1.0))
      cancellation.consequence = Consequence::kHarmful;
  }
  idle.cancellations.push_back(std::move(cancellation));
}

}  // namespace

IdleSettings IdleSettingsOf(const Owner& owner) {
  IdleSettings idle;
  if (owner.client != nullptr) CheckClient(owner, idle);
  if (owner.role == Role::kStreams) CheckStreams(owner, idle);
  if (owner.role == Role::kProducer || owner.role == Role::kTopic) CheckLevels(owner, idle);
  if (owner.role == Role::kTopic) CheckCleanupPolicy(owner, idle);
  if (owner.role == Role::kBroker) CheckBroker(owner, idle);
  return idle;
}

}  // namespace kafkalint::java_client
