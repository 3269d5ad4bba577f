#include "resolve/link/logins.h"

#include <algorithm>
#include <utility>

#include "kafka/access/user_name.h"
#include "kafka/catalog/effective.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {

void LoginFinder::Add(const Principal& principal, Site site) {
  if (principal.type.IsKnown() && principal.type.text != "User") return;
  if (!principal.secret.empty()) by_secret_.emplace(principal.secret, Entry{&principal, site});
  by_name_.emplace(principal.name.IsKnown() ? std::string_view(principal.name.text) : "",
                   Entry{&principal, std::move(site)});
}

/// Of several KafkaUsers with one name, those that are deployed with the client count, or else those of its stage.
std::vector<const Principal*> LoginFinder::Near(const Index& index, std::string_view key, const Site& site) {
  std::vector<std::pair<int, const Principal*>> ranked;
  int best = 0;
  const auto [first, end] = index.equal_range(key);
  for (auto next = first; next != end; ++next) {
    const auto& [principal, theirs] = next->second;
    if (Compare(site, theirs).relation <= Relation::kLocalAndRemote || AreSeparateSamples(site, theirs)) continue;
    const int rank = RunTogether(site, theirs) ? 2 : site.stage != Stage::kAny && site.stage == theirs.stage ? 1 : 0;
    ranked.emplace_back(rank, principal);
    if (principal->tool == AclTool::kStrimzi) best = std::max(best, rank);
  }
  std::vector<const Principal*> near;
  for (const auto& [rank, principal] : ranked) {
    if (rank >= best || principal->tool != AclTool::kStrimzi) near.push_back(principal);
  }
  return near;
}

Login LoginFinder::ByName(Value name, const Site& site) const {
  Login login = {.name = std::move(name)};
  if (!login.name.IsKnown() || login.name.text.empty()) return login;
  login.is_firm = login.name.certainty == Certainty::kKnown;
  login.principals = Near(by_name_, login.name.text, site);
  if (login.principals.empty()) return login;
  for (const std::string_view others : {"*", ""}) {
    for (const Principal* principal : Near(by_name_, others, site)) {
      // Each KafkaUser is a user of its own.
      if (principal->tool != AclTool::kStrimzi) login.principals.push_back(principal);
    }
  }
  return login;
}

/// A program with the Secrets of two users may be either.
Login LoginFinder::BySecrets(const std::vector<Value>& secrets, const Site& site) const {
  Login login;
  std::string_view chosen;
  for (const Value& secret : secrets) {
    const std::vector<const Principal*> users = Near(by_secret_, secret.text, site);
    if (users.empty() || secret.text == chosen) continue;
    if (!chosen.empty()) return {};
    chosen = secret.text;
    Value name = users[0]->name;
    name.span = secret.span;
    login = ByName(name, site);
    if (login.principals.empty()) login = {std::move(name), users, true};
  }
  return login;
}

Login LoginFinder::Find(const Application& application, const Client& client, const Site& site) const {
  if (client.usage == Usage::kUnused) return {};
  const Effective protocol = EffectiveValue(client, "security.protocol");
  if (protocol.Is("PLAINTEXT") && protocol.value.certainty == Certainty::kKnown &&
      (protocol.setting != nullptr || client.maker->is_program))
    return {};
  const Value user = protocol.Is("SSL") ? Value() : application.is_exported ? client.login.name : UserNameOf(client);
  if (user.IsKnown() || by_secret_.empty()) return ByName(user, site);
  if (application.workload != nullptr) {
    if (Login login = BySecrets(application.workload->secrets, site); !login.principals.empty()) return login;
  }
  std::vector<Value> words;
  for (const std::string_view key : {"ssl.keystore.location", "ssl.certificate.location"}) {
    const Setting* store = FindSetting(client, key);
    if (store == nullptr) continue;
    for (const std::string_view word : {Stem(store->value.text), FileName(Folder(store->value.text))})
      words.push_back(Value::Known(std::string(word), store->value.span));
  }
  Login login = BySecrets(words, site);
  login.is_firm = false;
  return login.name.text.starts_with("CN=") ? login : Login();
}

Login LoginFinder::Find(const ConnectWorker& worker, const Site& site) const {
  if (worker.secret.IsKnown()) return BySecrets({worker.secret}, site);
  return ByName(worker.managed ? worker.user : UserNameOf({.settings = worker.settings}), site);
}

}  // namespace kafkalint
