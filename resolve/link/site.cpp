#include "resolve/link/site.h"

#include <algorithm>
#include <cctype>

#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"

namespace kafkalint {
namespace {

bool IsOneOf(std::string_view word, std::string_view spaced_words) {
  return Contains(spaced_words, " " + std::string(word) + " ");
}

/// A name without a dot is a container's or a service's, which says little outside its own network.
bool IsRemote(const Address& address) { return Contains(address.host, "."); }

bool Overlap(const Cluster& a, const Cluster& b) {
  const auto holds = [](const Cluster& choice, const Cluster* one) {
    return &choice == one || std::ranges::find(choice.alternatives, one) != choice.alternatives.end();
  };
  return holds(a, &b) || holds(b, &a) ||
         std::ranges::any_of(a.alternatives, [&](const Cluster* one) { return holds(b, one); });
}

bool ShareAddress(const Site& a, const Site& b) {
  return std::ranges::any_of(a.addresses, [&](const Address& ours) {
    return std::ranges::any_of(b.addresses, [&](const Address& theirs) {
      return ours.host == theirs.host && (!ours.IsLoopback() || ours.port == theirs.port);
    });
  });
}

bool HasRemoteAddress(const Site& site) { return std::ranges::any_of(site.addresses, IsRemote); }

bool IsElsewhere(const Site& site) {
  return site.cluster != nullptr ? !IsLocal(*site.cluster) : HasRemoteAddress(site) || !site.cluster_name.empty();
}

bool HoldsSamples(std::string_view folder) {
  return IsOneOf(Lower(folder), " samples examples demos tutorials labs exercises quickstarts ");
}

bool IsNumberedSample(std::string_view folder) {
  const std::size_t digit = folder.find_first_of("0123456789");
  if (digit == std::string_view::npos) return false;
  const std::vector<std::string> words = WordsOf(folder.substr(0, digit));
  return words.empty() ||
         IsOneOf(words.back(), " sample example demo chapter ch lesson lab step part exercise tutorial ");
}

}  // namespace

Site SiteAt(std::string_view path, std::string_view environment, const Value& bootstrap) {
  Site site = {.path = path, .environment = environment, .stage = StageOf(environment)};
  for (Address& address : ParseAddresses(bootstrap)) {
    if (address.IsLoopback() || address.host == "host.docker.internal" || address.host == "0.0.0.0")
      address.host = "localhost";
    const std::size_t service = std::min(address.host.find("-kafka-bootstrap"), address.host.find("-kafka-brokers"));
    if (!address.HasKnownHost()) continue;
    if (service != std::string::npos)
      site.cluster_name = AfterLast(std::string_view(address.host).substr(0, service), '.');
    site.addresses.push_back(std::move(address));
  }
  return site;
}

std::string_view PathOfEnvironment(std::string_view environment) {
  return environment.substr(0, environment.find('#'));
}

bool IsLocal(const Cluster& cluster) {
  if (!cluster.alternatives.empty())
    return std::ranges::all_of(cluster.alternatives, [](const Cluster* one) { return IsLocal(*one); });
  return (!cluster.brokers.empty() && cluster.brokers[0].wiring) ||
         (!cluster.addresses.empty() && cluster.addresses[0].starts_with("localhost:"));
}

bool IsLocal(const Site& site) {
  return site.cluster != nullptr ? IsLocal(*site.cluster) : !site.addresses.empty() && site.addresses[0].IsLoopback();
}

Relation Compare(const Site& a, const Site& b) {
  const bool run_together = !a.environment.empty() && a.environment == b.environment;
  if (!run_together && StagesClash(a.stage, b.stage)) return Relation::kDifferent;
  if ((IsLocal(a) && IsElsewhere(b)) || (IsLocal(b) && IsElsewhere(a))) return Relation::kLocalAndRemote;
  if (a.cluster != nullptr && b.cluster != nullptr)
    return Overlap(*a.cluster, *b.cluster) ? Relation::kSame : Relation::kDifferent;
  if (!a.cluster_name.empty() && !b.cluster_name.empty())
    return a.cluster_name == b.cluster_name ? Relation::kSame : Relation::kDifferent;
  if (ShareAddress(a, b)) return Relation::kSame;
  if (HasRemoteAddress(a) && HasRemoteAddress(b)) return Relation::kDifferent;
  return run_together ? Relation::kSame : Relation::kUnknown;
}

bool IsStockName(std::string_view name) {
  return std::ranges::all_of(WordsOf(name), [](std::string word) {
    while (!word.empty() && std::isdigit(static_cast<unsigned char>(word.back())) != 0) word.pop_back();
    return word.empty() ||
           IsOneOf(word,
                   " test demo sample example my topic topics group id consumer consumers kafka foo bar hello world "
                   "first second default quickstart input output mytopic mygroup testtopic testgroup groupid name ");
  });
}

bool AreSeparateSamples(std::string_view a, std::string_view b) {
  const std::string_view shared = CommonFolder(a, b);
  if (a.size() == shared.size() || b.size() == shared.size()) return false;
  const auto own_folder = [&](std::string_view path) {
    return Split(path.substr(shared.empty() ? 0 : shared.size() + 1), '/')[0];
  };
  const auto is_in_samples = [&](std::string_view path) {
    return std::ranges::any_of(Split(path.substr(shared.size()), '/'), HoldsSamples);
  };
  return HoldsSamples(FileName(shared)) || (is_in_samples(a) && is_in_samples(b)) ||
         (IsNumberedSample(own_folder(a)) && IsNumberedSample(own_folder(b)));
}

bool IsNamedAsSample(std::string_view path) {
  return std::ranges::any_of(Split(path.substr(0, path.find("src/")), '/'), [](std::string_view folder) {
    const std::vector<std::string> words = WordsOf(folder);
    const auto says_so = [](const std::string& word) { return IsOneOf(word, " example sample hello tutorial "); };
    return words.size() > 1 && std::ranges::any_of(words, says_so);
  });
}

Homes::Homes(const Loader& loader, const System& system) {
  const auto is_settings_only = [](const Client& client) { return !client.maker->is_program; };
  for (const Application& application : system.applications) {
    if (!std::ranges::all_of(application.clients, is_settings_only)) Add(application.folder);
  }
  // A sample in a language that is not read still owns the files beside it.
  for (const SourceFile& file : loader.Below("")) {
    if (file.mentions_kafka && IsOneOf(Extension(file.path), " py go c cc cpp scala ")) Add(Folder(file.path));
  }
}

void Homes::Add(std::string_view folder) {
  while (!folder.empty() && folders_.insert(folder).second) folder = Folder(folder);
}

std::string_view Homes::Of(std::string_view path) const {
  while (!path.empty() && !folders_.contains(path)) path = Folder(path);
  return path;
}

}  // namespace kafkalint
