#include <fmt/core.h>

#include <algorithm>

#include "kafka/library/key_spelling.h"
#include "libraries/kafkajs/checks.h"
#include "libraries/kafkajs/options.h"
#include "model/text.h"

namespace kafkalint::kafkajs {
namespace {

std::string CallOf(Site site) {
  if (site == Site::kRetry || site == Site::kSasl) return std::string(WordOf(site));
  return site == Site::kClient ? "new Kafka()" : fmt::format("{}()", WordOf(site));
}

std::vector<Role> RolesTaking(const Option& option) {
  std::vector<Role> roles;
  for (const Role role : {Role::kConsumer, Role::kProducer, Role::kAdmin}) {
    if (OptionAt(KeyOf(option), role) != nullptr) roles.push_back(role);
  }
  return roles;
}

/// An object that is not written for the call may be the program's own, which passes each option on where it belongs.
/// So its line counts only where a client is seen to go without the option.
bool IsGoneWithout(const Owner& owner, const Option& option) {
  bool is_lacking = false;
  for (const Client& client : owner.application->clients) {
    if (client.library.description != &owner.library() || OptionAt(KeyOf(option), client.role) == nullptr) continue;
    if (OptionValue(client, KeyOf(option), owner.release).setting != nullptr) return false;
    is_lacking |= client.settings.visibility() == Visibility::kClosed;
  }
  return is_lacking && option.name != "topic" && option.name != "topics";
}

KeyFault Ignored(const Owner& owner, const Setting& line, const Option* meant) {
  KeyFault fault = {.line = &line, .outcome = "it is ignored", .remedy = "remove it"};
  if (meant == nullptr) return fault;
  fault.aim = {KeyOf(*meant)};
  if (OptionAt(KeyOf(*meant), owner.role) == nullptr) fault.aim.roles = RolesTaking(*meant);
  return fault;
}

bool IsMisplaced(const Stray& stray, const Option* meant) { return meant != nullptr && meant->name == stray.name; }

template <typename Visit>
void ForEachStray(const Owner& owner, Visit visit) {
  for (const Setting& line : *owner.settings) {
    const std::optional<Stray> stray = StrayAt(line.key, owner.role);
    if (!stray || IsUnfitToJudge(line.key)) continue;
    const Option* meant = MeantOption(stray->site, stray->name);
    if (meant == nullptr || line.route != Route::kConverted || IsGoneWithout(owner, *meant)) visit(line, *stray, meant);
  }
}

void AddOfLaterRelease(const Owner& owner, const Setting& line, std::vector<KeyFault>& found) {
  const Option* option = OptionAt(line.key, owner.role);
  if (option == nullptr || owner.release >= option->releases.First()) return;
  const std::string since = MinorRelease(option->releases.First());
  const bool is_refused = line.key == "topics" && owner.Get("topic").IsNull();
  found.push_back({&line, is_refused ? Consequence::kRefused : Consequence::kHarmful,
                   fmt::format("came in KafkaJS {} and this is {}", since, MinorRelease(*owner.version)),
                   is_refused ? "subscribe() fails" : "it is ignored",
                   is_refused ? "call subscribe({ topic }) once for each topic"
                              : fmt::format("upgrade to {} or later, or remove it", since)});
}

}  // namespace

std::vector<KeyFault> UnknownKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  ForEachStray(owner, [&](const Setting& line, const Stray& stray, const Option* meant) {
    if (IsMisplaced(stray, meant) || stray.name == "retry.restartOnFailure" ||
        (meant == nullptr && IsBeyondCatalog(owner.client->library)))
      return;
    KeyFault& fault = found.emplace_back(Ignored(owner, line, meant));
    fault.problem = "is not an option of KafkaJS";
    if (meant == nullptr) return;
    const bool is_here = meant->site == stray.site;
    fault.remedy = fmt::format("did you mean {}{}?", meant->name, is_here ? "" : " in " + CallOf(meant->site));
    // Another client's option may take other values.
    const bool is_slip = EditDistance(Letters(stray.name), Letters(meant->name), 2) <= 2;
    if (!is_slip) fault.aim = {};
    if (is_slip && is_here && owner.settings->Find(KeyOf(*meant)) == nullptr)
      fault.intended = fmt::format("{}.{}", WordOf(stray.site), meant->name);
  });
  for (const Setting& line : *owner.settings) {
    if (owner.version) AddOfLaterRelease(owner, line, found);
  }
  return found;
}

std::vector<KeyFault> MisplacedKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  ForEachStray(owner, [&](const Setting& line, const Stray& stray, const Option* meant) {
    if (stray.name == "retry.restartOnFailure") {
      found.emplace_back(Ignored(owner, line, nullptr)).problem = "is read by a consumer only";
    } else if (IsMisplaced(stray, meant)) {
      const Option* own = OptionAt(KeyOf(*meant), owner.role);
      const std::string call = CallOf((own != nullptr ? own : meant)->site);
      KeyFault& fault = found.emplace_back(Ignored(owner, line, meant));
      fault.problem = fmt::format("is an option of {} and not of {}", call, CallOf(stray.site));
      fault.remedy = fmt::format("give it to {}, or remove it", call);
    }
  });
  return found;
}

std::vector<KeyFault> OutdatedKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  for (const Setting& line : *owner.settings) {
    const Option* first = OptionAt(line.key, owner.role);
    if (first == nullptr || owner.release < first->releases.First() ||
        OptionAt(line.key, owner.role, owner.release) != nullptr)
      continue;
    found.push_back({&line, Consequence::kHarmless, "is no longer read", "", "remove it"});
  }
  return found;
}

IdleSettings IdleSettingsOf(const Owner& owner) {
  IdleSettings idle;
  const Setting* each_message = owner.settings->Find("eachMessage");
  if (each_message == nullptr || !each_message->value.IsKnown()) return idle;
  if (const Setting* each_batch = owner.settings->Find("eachBatch");
      each_batch != nullptr && each_batch->value.IsKnown()) {
    idle.lines.push_back({.line = each_batch,
                          .problem = "is never called, as eachMessage is given too",
                          .remedy = "keep one of the two",
                          .related = {{each_message->key_span, "this one gets the records"}}});
  }
  if (const Effective commits = owner.Get("autoCommit"); commits.Is("false")) {
    idle.cancellations.push_back({{"autoCommitInterval", "autoCommitThreshold"},
                                  commits,
                                  "turns those commits off",
                                  "remove it",
                                  Consequence::kHarmless});
  }
  return idle;
}

}  // namespace kafkalint::kafkajs
