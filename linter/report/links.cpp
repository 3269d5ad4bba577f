#include "linter/report/links.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "kafka/catalog/effective.h"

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
      return {"same-address", "the broker address is the same"};
    case Evidence::kSameCluster:
      return {"same-cluster", "they are on the same cluster"};
    case Evidence::kSameName:
      return {"same-name", "the name is the same, and nothing separates them"};
    case Evidence::kEndOfName:
      return {"end-of-name", "the workload's name ends with the module's name"};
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
  return application->name.empty() ? FolderName(application->folder) : application->name;
}

class LinkLister {
 public:
  std::vector<LinkNote> List(const System& system) {
    for (const Workload& workload : system.workloads) {
      Add(workload.span, workload.module.has_value(), workload.module_evidence,
          workload.module
              ? fmt::format("workload {} runs the module in {}", workload.name, FolderName(*workload.module))
              : fmt::format("workload {} is linked to no module", workload.name));
    }
    for (const Application& application : system.applications) AddApplication(application);
    for (const Group& group : system.groups) AddGroup(group);
    const auto key = [](const LinkNote& note) { return std::tie(note.span, note.what, note.target, note.evidence); };
    std::ranges::sort(notes_, {}, key);
    notes_.erase(std::ranges::unique(notes_, {}, key).begin(), notes_.end());
    return std::move(notes_);
  }

 private:
  void Add(Span span, bool is_linked, Evidence evidence, std::string what, Span target = {}) {
    if (evidence == Evidence::kNone) return;
    const auto [name, reason] = WordsFor(evidence);
    notes_.push_back({span, std::move(what), is_linked, name, reason, target});
  }

  void AddApplication(const Application& application) {
    const std::string name = ProgramName(&application);
    if (application.workload != nullptr) {
      Add(application.workload->span, true, application.program_evidence,
          fmt::format("workload {} runs {}", application.workload->name, name));
    }
    if (!application.copy_of.empty() && !application.clients.empty()) {
      Add(application.clients[0].span, false, Evidence::kCopy,
          fmt::format("{} is not counted beside {}", name, application.copy_of));
    }
    for (const Client& client : application.clients) AddClient(client, name);
    for (const Listener& listener : application.listeners) {
      for (const TopicRef& topic : listener.topics) AddTopic(topic);
    }
    for (const Send& send : application.sends) AddTopic(send.topic);
    for (const PartitionUse& use : application.partition_uses) AddTopic(use.topic);
    for (const StreamsJoin& join : application.joins) {
      AddTopic(join.left);
      AddTopic(join.right);
    }
  }

  void AddClient(const Client& client, std::string_view program) {
    if (client.usage == Usage::kUnused) return;
    const Setting* servers = FindSetting(client, "bootstrap.servers");
    const Span span = servers != nullptr && servers->value.span.InSource() ? servers->value.span : client.span;
    if (client.cluster == nullptr) {
      Add(span, false, client.cluster_evidence, fmt::format("{} is linked to no cluster", program));
    } else {
      Add(span, true, client.cluster_evidence, fmt::format("{} uses cluster {}", program, client.cluster->name),
          client.cluster->span);
    }
  }

  void AddTopic(const TopicRef& topic) {
    const bool is_linked = IsFor(topic.evidence);
    Add(topic.name.span, is_linked, topic.evidence,
        fmt::format("topic {} is linked to {} declaration", Display(topic.name), is_linked ? "its" : "no"),
        topic.declaration != nullptr ? topic.declaration->span : Span());
  }

  void AddGroup(const Group& group) {
    if (group.members.empty()) return;
    const MemberSet& first = group.members[0];
    for (const MemberSet& members : group.members) {
      Add(members.span, true, members.evidence,
          fmt::format("{} shares group {} with {}", ProgramName(members.application), Display(group.id),
                      ProgramName(first.application)),
          first.span);
      for (const TopicRef& topic : members.topics) AddTopic(topic);
    }
    for (const DeclinedMembers& other : group.declined) {
      const bool is_many = other.evidence == Evidence::kCommonName;
      Add(first.span, false, other.evidence,
          fmt::format("{} does not share group {} with {}", ProgramName(first.application), Display(group.id),
                      is_many ? "programs that are not deployed with it" : ProgramName(other.application)),
          is_many ? Span() : other.span);
    }
  }

  std::vector<LinkNote> notes_;
};

}  // namespace

std::vector<LinkNote> ListLinks(const System& system) { return LinkLister().List(system); }

}  // namespace kafkalint
