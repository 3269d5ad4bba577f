#include "libraries/kafkajs/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "kafka/library/key_spelling.h"
#include "model/text.h"

namespace kafkalint::kafkajs {
namespace {

using enum Site;

constexpr Option kOptions[] = {
#include "libraries/kafkajs/generated/kafkajs.inc"
};
constexpr Version kReleases[] = {
#include "libraries/kafkajs/generated/kafkajs_releases.inc"
};

constexpr auto kSiteWords = std::to_array<std::string_view>(
    {"client", "producer", "consumer", "admin", "subscribe", "run", "send", "retry", "sasl"});

struct Synonym {
  std::string_view theirs;
  std::string_view ours;
};

constexpr Synonym kKafkaKeys[] = {{"acks", "acks"},
                                  {"allow.auto.create.topics", "allowAutoTopicCreation"},
                                  {"auto.commit.interval.ms", "autoCommitInterval"},
                                  {"auto.offset.reset", "fromBeginning"},
                                  {"bootstrap.servers", "brokers"},
                                  {"client.id", "clientId"},
                                  {"client.rack", "rackId"},
                                  {"compression.type", "compression"},
                                  {"enable.auto.commit", "autoCommit"},
                                  {"enable.idempotence", "idempotent"},
                                  {"fetch.max.bytes", "maxBytes"},
                                  {"fetch.max.wait.ms", "maxWaitTimeInMs"},
                                  {"fetch.min.bytes", "minBytes"},
                                  {"group.id", "groupId"},
                                  {"heartbeat.interval.ms", "heartbeatInterval"},
                                  {"max.in.flight.requests.per.connection", "maxInFlightRequests"},
                                  {"max.partition.fetch.bytes", "maxBytesPerPartition"},
                                  {"metadata.max.age.ms", "metadataMaxAge"},
                                  {"partition.assignment.strategy", "partitionAssigners"},
                                  {"partitioner", "createPartitioner"},
                                  {"request.timeout.ms", "requestTimeout"},
                                  {"retries", "retry.retries"},
                                  {"session.timeout.ms", "sessionTimeout"},
                                  {"transaction.timeout.ms", "transactionTimeout"},
                                  {"transactional.id", "transactionalId"}};

/// The words of kafka-node and of librdkafka, and those that are too far from the option to pass for slips.
constexpr Synonym kOtherWords[] = {{"kafkaHost", "brokers"},
                                   {"metadata.broker.list", "brokers"},
                                   {"fromOffset", "fromBeginning"},
                                   {"requireAcks", "acks"},
                                   {"compression.codec", "compression"},
                                   {"maxWaitTime", "maxWaitTimeInMs"},
                                   {"maxWaitTimeMs", "maxWaitTimeInMs"},
                                   {"partitionAssignors", "partitionAssigners"},
                                   {"maxRetries", "retry.retries"},
                                   {"user", "sasl.username"},
                                   {"pass", "sasl.password"}};

bool IsNested(Site site) { return site == kRetry || site == kSasl; }

const Option* FirstWithKey(std::string_view key) {
  const auto* found = std::ranges::find(kOptions, key, KeyOf);
  return found == std::end(kOptions) ? nullptr : found;
}

const Option* NearestOption(std::string_view name, std::optional<Site> site) {
  std::vector<std::string> lowered;
  std::vector<const Option*> options;
  for (const Option& option : kOptions) {
    if (site ? option.site != *site : IsNested(option.site)) continue;
    lowered.push_back(Lower(option.name));
    options.push_back(&option);
  }
  const std::vector<std::string_view> candidates(lowered.begin(), lowered.end());
  const std::optional<std::string_view> nearest = NearestKey(name, candidates);
  return nearest ? options[std::ranges::find(candidates, *nearest) - candidates.begin()] : nullptr;
}

Effective Plain(const Client& client, std::string_view key, Version release) {
  const Setting* setting = client.settings.Find(key);
  // An object that is not all known may as well be absent.
  const Setting* parent = Contains(key, ".") ? client.settings.Find(key.substr(0, key.find('.'))) : nullptr;
  if (parent != nullptr && !parent->value.IsKnown()) return {key, parent->value, setting};
  if (setting != nullptr) return {key, setting->value, setting};
  if (client.settings.visibility() == Visibility::kOpen) return {key, Value::Unknown(client.settings.gap().cause)};
  const Option* option = OptionAt(key, client.role, release);
  std::string_view usual = option != nullptr ? option->default_text : "";
  if (key == "transactionTimeout" && option != nullptr) usual = "60000";
  if (key == "security.protocol") usual = "PLAINTEXT";
  return {key, Value::Known(std::string(usual), {}, usual.empty() ? ValueType::kNull : ValueType::kText)};
}

Effective WithText(Effective effective, std::string text) {
  effective.value.text = std::move(text);
  effective.value.type = ValueType::kText;
  return effective;
}

/// Any text but an empty one is true, also "false".
Effective AsSwitch(const Effective& given) {
  if (given.setting == nullptr || !given.value.IsKnown() || given.value.type == ValueType::kBool) return given;
  const bool is_false = given.value.text.empty() || (given.value.type != ValueType::kText && given.value.Is("0"));
  return WithText(given, is_false ? "false" : "true");
}

Effective Codec(const Effective& given) {
  constexpr auto kCodecs = std::to_array<std::string_view>({"None", "GZIP", "Snappy", "LZ4", "ZSTD"});
  for (std::size_t i = 0; i < kCodecs.size(); ++i) {
    const bool is_named = given.value.type == ValueType::kClass && given.value.Is(kCodecs.at(i));
    if (is_named || given.AsInteger() == i) return WithText(given, Lower(kCodecs.at(i)));
  }
  return given.IsNull() ? WithText(given, "none") : Effective{given.key, Value(), given.setting};
}

/// No heartbeat is sent while a handler runs, unless the handler sends it.
Effective TimeForHandler(const Client& client, Version release) {
  const bool beats = std::ranges::count(client.trace, Effect::Kind::kAsked, &Effect::kind) > 0;
  return beats ? Effective{"sessionTimeout"} : Plain(client, "sessionTimeout", release);
}

}  // namespace

std::span<const Version> Releases() { return kReleases; }

std::span<const Option> AllOptions() { return kOptions; }

const Option* FindOption(Site site, std::string_view name, std::optional<Version> release) {
  for (const Option& option : std::ranges::equal_range(kOptions, name, {}, &Option::name)) {
    if (option.site == site && (!release || option.releases.Has(*release))) return &option;
  }
  return nullptr;
}

std::string_view WordOf(Site site) { return kSiteWords.at(static_cast<std::size_t>(site)); }

Site SiteOf(Role role) { return role == Role::kProducer ? kProducer : role == Role::kConsumer ? kConsumer : kAdmin; }

bool Shapes(Site site, Role role) {
  if (site == kSubscribe || site == kRun) return role == Role::kConsumer;
  return site == kSend ? role == Role::kProducer : site == kClient || IsNested(site) || site == SiteOf(role);
}

std::string KeyOf(const Option& option) {
  return IsNested(option.site) ? fmt::format("{}.{}", WordOf(option.site), option.name) : std::string(option.name);
}

const Option* OptionAt(std::string_view key, Role role, std::optional<Version> release) {
  for (const Option& option : std::ranges::equal_range(kOptions, AfterLast(key, '.'), {}, &Option::name)) {
    if (Shapes(option.site, role) && (!release || option.releases.Has(*release)) && KeyOf(option) == key)
      return &option;
  }
  return nullptr;
}

std::optional<Stray> StrayAt(std::string_view key, Role role) {
  const std::size_t dot = key.find('.');
  const auto* word = std::ranges::find(kSiteWords, key.substr(0, dot));
  if (dot == std::string_view::npos || word == kSiteWords.end() || OptionAt(key, role) != nullptr) return std::nullopt;
  return Stray{static_cast<Site>(word - kSiteWords.begin()), key.substr(dot + 1)};
}

const Option* MeantOption(Site site, std::string_view name) {
  if (const Option* same = FirstWithKey(name); same != nullptr && !IsNested(site)) return same;
  const std::string letters = Letters(name);
  for (const std::span<const Synonym> synonyms : {std::span<const Synonym>(kKafkaKeys), {kOtherWords}}) {
    for (const Synonym& synonym : synonyms) {
      if (Letters(synonym.theirs) != letters) continue;
      const Option* own = FindOption(site, synonym.ours);
      return own != nullptr ? own : FirstWithKey(synonym.ours);
    }
  }
  if (const Option* near = NearestOption(name, site); near != nullptr || IsNested(site)) return near;
  const Option* of_retry = FindOption(kRetry, name);
  return of_retry != nullptr ? of_retry : NearestOption(name, std::nullopt);
}

void AddSecurityProtocol(Settings& settings) {
  const Setting* tls = settings.Find("ssl");
  const Setting* unseen_login = settings.Find("sasl");
  const Setting* login = unseen_login != nullptr ? unseen_login : settings.Find("sasl.mechanism");
  if (tls == nullptr && login == nullptr) return;
  const Setting& decider = login != nullptr ? *login : *tls;
  Setting protocol = {.key = "security.protocol", .key_span = decider.key_span, .route = Route::kConverted};
  if (unseen_login != nullptr || (tls != nullptr && !tls->value.IsKnown())) {
    protocol.value = (unseen_login != nullptr ? unseen_login : tls)->value;
  } else if (settings.visibility() == Visibility::kOpen && (tls == nullptr || login == nullptr)) {
    protocol.value = settings.gap();
  } else {
    const bool has_tls = tls != nullptr && AsSwitch({"ssl", tls->value, tls}).Is("true");
    protocol.value = Value::Known(fmt::format("{}{}", login != nullptr ? "SASL_" : "", has_tls ? "SSL" : "PLAINTEXT"),
                                  decider.value.span);
  }
  if (!protocol.value.Is("PLAINTEXT")) settings.Set(std::move(protocol));
}

Effective OptionValue(const Client& client, std::string_view key, Version release) {
  if (key == "max.poll.interval.ms") return TimeForHandler(client, release);
  if (key == "enable.auto.offset.store") return {key, Value::Known("false")};
  const auto* synonym = std::ranges::find(kKafkaKeys, key, &Synonym::theirs);
  const std::string_view name = synonym != std::end(kKafkaKeys) ? synonym->ours : key;
  const Effective given = Plain(client, name, release);
  if (key == "compression.type") return Codec(given);
  return IsAmong(name, "ssl autoCommit eachBatchAutoResolve fromBeginning idempotent readUncommitted") ? AsSwitch(given)
                                                                                                       : given;
}

}  // namespace kafkalint::kafkajs
