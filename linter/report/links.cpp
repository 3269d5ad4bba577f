#include "linter/report/links.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "kafka/catalog/effective.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// The name and the reason.
std::pair<std::string_view, std::string_view> WordsFor(Evidence evidence) {
  switch (evidence) {
    case Evidence::kStated:
      return {"stated", "kafkalint.toml says so"};
    case Evidence::kSameProgram:
      return {"same-program", "they are in the same program"};
    case Evidence::kSameEnvironment:
      return {"same-environment", "they are deployed together"};
    case Evidence::kBuildContext:
      return {"build-context", "the image is built from that folder"};
    case Evidence::kCommand:
      return {"command", "the command names it"};
    case Evidence::kClusterName:
      return {"cluster-name", "the cluster's name is the same"};
    case Evidence::kSameAddress:
      return {"same-address", "the broker's host is the same"};
    case Evidence::kSameCluster:
      return {"same-cluster", "they are on the same cluster"};
    case Evidence::kSameName:
      return {"same-name", "the name is the same, and nothing separates them"};
    case Evidence::kEndOfName:
      return {"end-of-name", "its name or its image ends with the module's name"};
    case Evidence::kNearest:
      return {"nearest", "it is the nearest candidate"};
    case Evidence::kOnlyCandidate:
      return {"only-candidate", "it is the only candidate"};
    case Evidence::kOtherCluster:
      return {"other-cluster", "they are on different clusters"};
    case Evidence::kOtherAddress:
      return {"other-address", "the broker addresses differ"};
    case Evidence::kLocalAndRemote:
      return {"local-and-remote", "one is local and the other is remote"};
    case Evidence::kOtherDeployment:
      return {"other-deployment", "they are deployed separately"};
    case Evidence::kOtherStage:
      return {"other-stage", "they belong to different stages, such as dev and prod"};
    case Evidence::kSeveralCandidates:
      return {"several-candidates", "several candidates fit equally well"};
    case Evidence::kDeployedAlready:
      return {"deployed-already", "another workload of its environment runs the module that its name suggests"};
    case Evidence::kPulledImage:
      return {"pulled-image", "its image is pulled, and it sets no variable that the program reads"};
    case Evidence::kNotNamed:
      return {"not-named", "neither its command nor its name tells which"};
    case Evidence::kInferred:
      return {"inferred", "one is known only from a connector, a trigger or a command"};
    case Evidence::kCopy:
      return {"copy", "one looks like a copy of the other"};
    case Evidence::kManyPrograms:
      return {"many-programs", "one is not deployed, and its module has more than five programs"};
    case Evidence::kUnusedLibrary:
      return {"unused-library", "one is a library that no application uses"};
    case Evidence::kCommonName:
      return {"common-name", "many others have the same name"};
    case Evidence::kStockName:
      return {"stock-name", "many samples use this name"};
    case Evidence::kSeparateSamples:
      return {"separate-samples", "their folders hold separate samples"};
    case Evidence::kSampleName:
      return {"sample-name", "one is not deployed, and its folder is named as a sample"};
    case Evidence::kNone:
      break;
  }
  return {};
}

std::string FolderName(std::string_view folder) { return folder.empty() ? "the top folder" : std::string(folder); }

std::string ProgramName(const Application* application) {
  if (application == nullptr) return "a workload";
  if (application->name.empty()) return FolderName(application->folder);
  if (IsInside(application->name, application->folder)) return application->name;
  return fmt::format("{} in {}", application->name, application->folder);
}

/// What tells one way to run a program from another.
std::string WayName(const Application* application) {
  if (application == nullptr) return "";
  std::string way = application->profiles.empty() ? "no profile" : "profile " + Join(application->profiles, " + ");
  return application->workload != nullptr ? fmt::format("{}, in {}", way, application->workload->environment) : way;
}

std::string ClusterName(const Cluster& cluster) {
  if (cluster.alternatives.empty()) return "cluster " + cluster.name;
  return fmt::format("one of {} clusters that fit equally, such as {}", cluster.alternatives.size(), cluster.name);
}

class LinkLister {
 public:
  std::vector<LinkNote> List(const System& system) {
    for (const Workload& workload : system.workloads) AddWorkload(workload);
    for (const Application& application : system.applications) AddApplication(application);
    for (const Group& group : system.groups) AddGroup(group);
    NameWaysThatDiffer();
    std::ranges::sort(notes_, {}, KeyOf);
    notes_.erase(std::ranges::unique(notes_, {}, KeyOf).begin(), notes_.end());
    return std::move(notes_);
  }

 private:
  static std::tuple<Span, std::string_view, Span, std::string_view> KeyOf(const LinkNote& note) {
    return {note.span, note.what, note.target, note.evidence};
  }

  void Add(Span span, bool is_linked, Evidence evidence, std::string what, Span target = {}) {
    if (evidence == Evidence::kNone) return;
    const auto [name, reason] = WordsFor(evidence);
    notes_.push_back({span, std::move(what), is_linked, name, reason, target});
  }

  /// Notes that the last link is the answer to `question` for one way to run a program.
  void NoteWay(const Application* application, const std::string& question) {
    ways_[{notes_.back().span, ProgramName(application) + question}].emplace_back(notes_.size() - 1, application);
  }

  void NameWaysThatDiffer() {
    for (const auto& [question, ways] : ways_) {
      const LinkNote& first = notes_[ways[0].first];
      if (std::ranges::all_of(ways, [&](const auto& way) { return KeyOf(notes_[way.first]) == KeyOf(first); }))
        continue;
      for (const auto& [note, application] : ways) {
        if (application != nullptr) notes_[note].what += fmt::format(" ({})", WayName(application));
      }
    }
  }

  void AddWorkload(const Workload& workload) {
    Add(workload.span, workload.module.has_value(), workload.module_evidence,
        workload.module ? fmt::format("workload {} runs the module in {}", workload.name, FolderName(*workload.module))
                        : fmt::format("workload {} is linked to no module", workload.name));
    if (!IsFor(workload.program_evidence)) {
      Add(workload.span, false, workload.program_evidence,
          fmt::format("workload {} is linked to none of its module's programs", workload.name));
    }
  }

  void AddApplication(const Application& application) {
    const std::string name = ProgramName(&application);
    if (const Workload* workload = application.workload;
        workload != nullptr && IsFor(workload->program_evidence) && !application.framework_facts)
      Add(workload->span, true, workload->program_evidence, fmt::format("workload {} runs {}", workload->name, name));
    if (!application.copy_of.empty() && !application.clients.empty()) {
      Add(application.clients[0].span, false, Evidence::kCopy,
          fmt::format("{} is not counted beside {}", name, application.copy_of));
    }
    for (const Client& client : application.clients) AddClient(client, application);
    for (const Listener& listener : application.listeners) {
      for (const TopicRef& topic : listener.topics) AddTopic(topic, &application);
    }
    for (const Send& send : application.sends) AddTopic(send.topic, &application);
    for (const PartitionUse& use : application.partition_uses) AddTopic(use.topic, &application);
    for (const StreamsJoin& join : application.joins) {
      AddTopic(join.left, &application);
      AddTopic(join.right, &application);
    }
  }

  void AddClient(const Client& client, const Application& application) {
    if (client.usage == Usage::kUnused || client.cluster_evidence == Evidence::kNone) return;
    const Setting* servers = FindSetting(client, "bootstrap.servers");
    const Span span = servers != nullptr && servers->value.span.InSource() ? servers->value.span : client.span;
    const std::string program = ProgramName(&application);
    if (client.cluster == nullptr) {
      Add(span, false, client.cluster_evidence, fmt::format("{} is linked to no cluster", program));
    } else {
      Add(span, true, client.cluster_evidence, fmt::format("{} uses {}", program, ClusterName(*client.cluster)),
          client.cluster->span);
    }
    NoteWay(&application, "");
  }

  void AddTopic(const TopicRef& topic, const Application* application) {
    if (topic.evidence == Evidence::kNone) return;
    const bool is_linked = IsFor(topic.evidence);
    const Span declared = topic.declaration != nullptr ? topic.declaration->span : Span();
    Add(topic.name.span, is_linked, topic.evidence,
        fmt::format("topic {} is linked to {} declaration", Display(topic.name), is_linked ? "its" : "no"),
        topic.evidence == Evidence::kStated && topic.partitions.IsKnown() ? topic.partitions.span : declared);
    NoteWay(application, " " + topic.name.text);
  }

  void AddGroup(const Group& group) {
    if (group.members.empty()) return;
    const MemberSet& first = group.members[0];
    for (const MemberSet& members : group.members) {
      Add(members.span, true, members.evidence,
          fmt::format("{} shares group {} with {}", ProgramName(members.application), Display(group.id),
                      ProgramName(first.application)),
          first.span);
      if (members.listener != nullptr) continue;
      for (const TopicRef& topic : members.topics) AddTopic(topic, members.application);
    }
    for (const DeclinedMembers& other : group.declined) {
      std::pair ours(first.span, ProgramName(first.application));
      std::pair theirs(other.span, ProgramName(other.application));
      if (other.evidence == Evidence::kCommonName) {
        theirs = {{}, "programs that are not deployed with it"};
      } else if (theirs < ours) {
        std::swap(ours, theirs);
      }
      Add(ours.first, false, other.evidence,
          fmt::format("{} does not share group {} with {}", ours.second, Display(group.id), theirs.second),
          theirs.first);
    }
  }

  std::vector<LinkNote> notes_;
  std::map<std::pair<Span, std::string>, std::vector<std::pair<std::size_t, const Application*>>> ways_;
};

}  // namespace

std::vector<LinkNote> ListLinks(const System& system) { return LinkLister().List(system); }

}  // namespace kafkalint
