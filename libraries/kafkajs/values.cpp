#include "kafka/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libraries/kafkajs/checks.h"
#include "libraries/kafkajs/options.h"
#include "model/text.h"

namespace kafkalint::kafkajs {
namespace {

constexpr auto kMechanisms =
    std::to_array<std::string_view>({"plain", "scram-sha-256", "scram-sha-512", "oauthbearer", "aws"});

/// Its type is the one that the source shows. A library that reads settings may have converted any other.
bool IsLiteral(const Setting& line) {
  const auto is_here = [&](Span place) { return place.file == line.key_span.file; };
  return line.value.certainty == Certainty::kKnown && is_here(line.value.span) &&
         std::ranges::all_of(line.value.via, is_here);
}

const Setting* TextLine(const Owner& owner, std::string_view key) {
  const Setting* line = owner.settings->Find(key);
  const bool is_text = line != nullptr && line->value.IsKnown() && line->value.type == ValueType::kText;
  return is_text && !IsStandIn(line->value) ? line : nullptr;
}

/// It takes what stands before the first colon for the host, and what follows up to the next for the port.
bool LacksPort(const Value& address) {
  const std::vector<std::string_view> parts = Split(address.text, ':');
  return address.IsKnown() && !address.text.empty() && !IsStandIn(address) &&
         (parts.size() < 2 || !ParseInteger(Trim(parts[1])));
}

void CheckBrokers(const Owner& owner, std::vector<ValueFault>& found) {
  const Setting* line = owner.settings->Find("brokers");
  if (line == nullptr || !line->value.IsKnown() || owner.settings->Find("socketFactory") != nullptr) return;
  const Consequence consequence = IsLiteral(*line) ? Consequence::kRefused : Consequence::kHarmful;
  const std::string outcome = owner.Name() + " cannot connect";
  const std::vector<Value> addresses = line->value.AsList();
  if (TextLine(owner, "brokers") != nullptr && !line->value.text.empty()) {
    found.push_back({line,
                     consequence,
                     {"is one text and not a list of addresses", "give a list with one host:port in each item"},
                     outcome});
  } else if (line->value.type == ValueType::kList && !addresses.empty() && std::ranges::all_of(addresses, LacksPort)) {
    found.push_back({line,
                     consequence,
                     {"has no address of the form host:port", "write host:port, with no protocol in front"},
                     outcome});
  }
}

void CheckMechanism(const Owner& owner, std::vector<ValueFault>& found) {
  const Effective mechanism = owner.Get("sasl.mechanism");
  const std::string name = Lower(mechanism.value.text);
  // Packages add mechanisms, and before 2.2 they did so by patching the library.
  const std::optional<std::string_view> meant = NearestWord(ReplaceAll(name, "_", "-"), kMechanisms);
  const bool is_kafkas = name == "gssapi" || name == "plaintext" || name.starts_with("sasl_") || name == "scram";
  if (!IsStated(mechanism) || !mechanism.value.IsKnown() || std::ranges::count(kMechanisms, name) > 0 ||
      !owner.Get("sasl.authenticationProvider").IsNull() || (!meant && !is_kafkas))
    return;
  Refusal refusal = {"is not a mechanism that KafkaJS has",
                     "use one of plain, scram-sha-256, scram-sha-512, oauthbearer, aws"};
  if (meant) refusal = {refusal.problem, fmt::format("did you mean {}?", *meant), std::string(*meant), true};
  found.push_back({mechanism.setting, Consequence::kRefused, refusal, owner.Name() + " cannot log in"});
}

void CheckTopics(const Owner& owner, std::vector<ValueFault>& found) {
  const Setting* topics = TextLine(owner, "topics");
  if (topics != nullptr && IsLiteral(*topics) && owner.release >= Version{2, 0})
    found.push_back({topics, Consequence::kRefused, {"is not a list", "put it in brackets"}, "subscribe() fails"});
  const Setting* topic = owner.settings->Find("topic");
  if (topic != nullptr && topic->value.type == ValueType::kList && owner.Get("topics").IsNull()) {
    found.push_back({topic,
                     Consequence::kRefused,
                     {"is a list", owner.release >= Version{2, 0} ? "call it topics" : "subscribe once for each topic"},
                     "subscribe() fails"});
  }
}

/// Two texts compare by their characters.
bool IsNotBelow(const Effective& one, const Effective& other) {
  const auto is_text = [](const Effective& each) {
    return each.setting != nullptr && each.value.type == ValueType::kText;
  };
  return one.AsInteger() && other.AsInteger() && one.AsInteger() >= other.AsInteger() &&
         (!is_text(one) || !is_text(other) || one.value.text >= other.value.text);
}

bool AreSameBrokers(const Value& one, const Value& other) {
  const bool is_same_variable =
      one.cause == other.cause && !one.cause.name.empty() && one.cause.kind == Cause::kVariable;
  return one.text == other.text && (one.IsKnown() ? other.IsKnown() : is_same_variable);
}

/// One address is one listener, which asks every client to log in or none. admin-missing-security judges admin clients.
void CheckLoginOfPeers(const Owner& owner, std::vector<MissingKey>& found) {
  const Setting* brokers = owner.settings->Find("brokers");
  if (brokers == nullptr || owner.role == Role::kAdmin || !owner.Get("sasl.mechanism").IsNull()) return;
  for (const Client& peer : owner.application->clients) {
    if (peer.library.description != &owner.library() || peer.settings.Find("sasl") != nullptr) continue;
    const Setting* theirs = peer.settings.Find("brokers");
    const Setting* login = peer.settings.Find("sasl.mechanism");
    if (theirs == nullptr || login == nullptr || !AreSameBrokers(brokers->value, theirs->value) ||
        (!peer.trace.empty() && !owner.client->trace.empty() &&
         AreExclusive(peer.trace.front().path, owner.client->trace.front().path)))
      continue;
    found.push_back({.key = "sasl",
                     .remedy = "give it the same sasl options",
                     .consequence = Consequence::kHarmful,
                     .outcome = "is turned away by the brokers to which another client of this program logs in",
                     .related = {{brokers->key_span, "its brokers"}, {login->key_span, "the other client logs in"}}});
    return;
  }
}

}  // namespace

std::vector<ValueFault> InvalidValues(const Owner& owner) {
  std::vector<ValueFault> found;
  CheckBrokers(owner, found);
  CheckMechanism(owner, found);
  CheckTopics(owner, found);
  if (const Setting* group = owner.settings->Find("groupId"); group != nullptr && group->value.Is("") &&
                                                              group->value.certainty == Certainty::kKnown &&
                                                              group->value.via.empty())
    found.push_back({group, Consequence::kRefused, {"is empty", "name the group"}, owner.Failure()});
  if (const Setting* codec = TextLine(owner, "compression");
      codec != nullptr && IsLiteral(*codec) && !codec->value.AsInteger()) {
    found.push_back({codec,
                     Consequence::kRefused,
                     {"is a text and not one of CompressionTypes", "use a constant such as CompressionTypes.GZIP"},
                     "every send fails"});
  }
  return found;
}

std::vector<ValueFault> MisreadValues(const Owner& owner) {
  std::vector<ValueFault> found;
  for (const std::string_view key : {"ssl", "autoCommit", "fromBeginning", "idempotent", "readUncommitted"}) {
    if (const Setting* line = TextLine(owner, key); line != nullptr && line->value.AsBool() == false) {
      found.push_back({line,
                       Consequence::kHarmful,
                       {"is a text, which counts as true", "pass a boolean, such as the result of === \"true\""}});
    }
  }
  if (const Setting* offset = owner.settings->Find(kJoinedOffset)) {
    found.push_back({offset,
                     Consequence::kHarmful,
                     {"joins two texts, and makes 51 of 5", "commit (BigInt(offset) + 1n).toString()"},
                     "the group skips records, or loses its place",
                     "offset"});
  }
  if (const Setting* acks = TextLine(owner, "acks"); acks != nullptr && !acks->value.AsInteger()) {
    found.push_back({acks,
                     Consequence::kHarmful,
                     {"is sent as 0", "pass -1 to wait for all replicas"},
                     "each send waits for an answer that never comes"});
  }
  return found;
}

std::vector<Constraint> Constraints(const Owner& owner) {
  std::vector<Constraint> found;
  const Effective heartbeat = owner.Get("heartbeatInterval");
  if (const Effective session = owner.Get("sessionTimeout"); IsNotBelow(heartbeat, session))
    found.push_back({Constraint::Kind::kAbove, {session, heartbeat}});
  const Effective idempotent = owner.Get("idempotent");
  if (!idempotent.Is("true")) return found;
  if (const Effective retries = owner.Get("retry.retries"); retries.AsInteger().value_or(1) < 1) {
    found.push_back({.settings = {retries, idempotent},
                     .problem = fmt::format("{} allows no retry beside {}", Describe(retries), Describe(idempotent)),
                     .remedy = "remove retry.retries, or raise it"});
  }
  return found;
}

std::vector<IdempotenceObstacle> IdempotenceObstacles(const Owner& owner) {
  const Effective idempotent = owner.Get("idempotent");
  const Effective acks = owner.Get("acks");
  if (!idempotent.Is("true") || !HasWeakAcks(acks)) return {};
  return {{.obstacle = acks,
           .cause = idempotent,
           .remedy = "remove acks, or set it to -1",
           .outcome = "every such send fails"}};
}

std::vector<MissingKey> MissingKeys(const Owner& owner) {
  std::vector<MissingKey> found;
  const auto require = [&](std::string_view key, std::string_view outcome) {
    if (!owner.Get(key).IsNull()) return;
    MissingKey missing = {.key = std::string(key), .remedy = fmt::format("set {}", key), .outcome = outcome};
    for (const Setting& line : *owner.settings) {
      const std::optional<Stray> stray = StrayAt(line.key, owner.role);
      const Option* meant = stray ? MeantOption(stray->site, stray->name) : nullptr;
      if (meant != nullptr && KeyOf(*meant) == key) missing.misspelt.push_back(line.key_span);
    }
    found.push_back(std::move(missing));
  };
  require("brokers", "cannot connect");
  if (owner.role == Role::kConsumer) require("groupId", "cannot be created");
  const Effective mechanism = owner.Get("sasl.mechanism");
  const bool has_login =
      std::ranges::any_of(*owner.settings, [](const Setting& line) { return line.key.starts_with("sasl."); });
  if (has_login) require("sasl.mechanism", "cannot log in");
  if ((mechanism.Is("plain") || mechanism.Is("scram-sha-256") || mechanism.Is("scram-sha-512")) &&
      owner.Get("sasl.authenticationProvider").IsNull())
    require(owner.Get("sasl.username").IsNull() ? "sasl.username" : "sasl.password", "cannot log in");
  const auto surely_begins = [](const Effect& effect) {
    return effect.kind == Effect::Kind::kBegun && !effect.IsIn(Frame::Kind::kBranch) &&
           !effect.IsIn(Frame::Kind::kEntry);
  };
  if (std::ranges::any_of(owner.client->trace, surely_begins)) require("transactionalId", "cannot begin a transaction");
  if (!has_login) CheckLoginOfPeers(owner, found);
  return found;
}

}  // namespace kafkalint::kafkajs
