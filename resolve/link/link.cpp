#include "resolve/link/link.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "kafka/catalog/effective.h"
#include "model/context.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/evidence/clusters.h"
#include "resolve/evidence/samples.h"
#include "resolve/evidence/scopes.h"
#include "resolve/ids.h"
#include "resolve/link/caps.h"
#include "resolve/link/declarations.h"
#include "resolve/link/feeds.h"
#include "resolve/link/groups.h"
#include "resolve/link/listener_threads.h"
#include "resolve/link/logins.h"
#include "resolve/link/stated_groups.h"
#include "resolve/link/streams_tasks.h"
#include "resolve/link/twins.h"

namespace kafkalint {
namespace {

Value BootstrapOf(const Client& client) {
  const Setting* servers = FindSetting(client, "bootstrap.servers");
  return servers != nullptr ? servers->value : Value();
}

/// The sites of an application's clients, and last one for whatever has no known client.
using Sites = std::vector<Site>;

const Site& SiteOf(const Sites& sites, std::optional<std::size_t> client) {
  return client ? sites[*client] : sites.back();
}

const Site& SiteOf(const Sites& sites, const Application& application, Role role) {
  return sites[static_cast<std::size_t>(std::ranges::find(application.clients, role, &Client::role) -
                                        application.clients.begin())];
}

/// A framework's module with several main classes is packaged as one of them, so they are alternatives.
std::string ProgramOf(const Application& application) {
  return application.folder + ":" + (application.framework_facts ? "" : application.name);
}

/// A worker holds one connector of a name, so two with one name never run together.
bool IsConnector(const Application& application) { return application.connector.has_value(); }

std::vector<std::string_view> KsqlScripts(Loader& loader) {
  static constexpr auto kWords =
      std::to_array<std::string_view>({"CREATE STREAM", "create stream", "KAFKA_TOPIC", "kafka_topic"});
  std::vector<std::string_view> texts;
  for (const SourceFile& file : loader.Below("")) {
    if (file.path.ends_with(".ksql") || (file.path.ends_with(".sql") && loader.Mentions(file.id, kWords)))
      texts.push_back(loader.Text(file.id));
  }
  return texts;
}

std::set<std::string_view> PatternsOf(const System& system) {
  std::set<std::string_view> patterns;
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) {
      if (listener.pattern && listener.pattern->IsKnown()) patterns.insert(listener.pattern->text);
    }
  }
  return patterns;
}

class Linker {
 public:
  Linker(Loader& loader, const StatedFacts& stated, System& system)
      : loader_(loader),
        stated_(stated),
        system_(system),
        scopes_(loader, system),
        links_(stated, system),
        finder_(scopes_, system),
        declarations_(links_, system.clusters.empty() ? std::vector<std::string_view>() : KsqlScripts(loader)),
        samples_(loader, system) {}

  void Run() {
    const std::size_t declared = system_.topics.size();
    links_.AddToSystem(system_);
    for (std::size_t i = 0; i < declared; ++i) Declare(system_.topics[i]);
    for (Principal& principal : system_.principals) Declare(principal);
    for (ConnectWorker& worker : system_.workers) Locate(worker);
    for (Application& application : system_.applications) Locate(application);
    ReportTopicsPastLimit();
    for (const auto& [name, same_name] : declarations_.by_name()) {
      if (!name.empty()) FindTwins(same_name);
    }
    FindCollisions(declarations_.by_name());
    declarations_.NotePatterns(PatternsOf(system_));
    for (Application& application : system_.applications) FillTopics(application);
    for (Application& application : system_.applications) AddMemberships(application);
    for (const Workload& workload : system_.workloads) AddMemberships(workload);
    system_.groups = FormGroups(memberships_);
    system_.share_groups = FormGroups(share_memberships_);
    const auto fill = [&](TopicRef& use, const MemberSet& members, const Group& group) {
      const Cluster* own = links_.EnvironmentCluster(group.profiles);
      const Site nowhere = {.cluster = own != nullptr ? own : links_.FallbackCluster()};
      declarations_.Fill(use, {members.application != nullptr ? sites_[members.application].back() : nowhere,
                               members.application, group.profiles});
    };
    ApplyStatedGroups(stated_, links_, fill, system_);
    for (Group& group : system_.groups) CountCaps(group, fill);
    MarkClustersWithoutGroups();
    system_.fed_topics = FindFeeds(loader_, system_, [&](const Application& application, auto client) -> const Site& {
      return SiteOf(sites_[&application], client);
    });
  }

 private:
  void Settle(Site& site, const Cluster* stated) {
    ClusterMatch match = stated != nullptr ? ClusterMatch{stated, Evidence::kStated} : finder_.Find(site);
    if (match.cluster == nullptr && links_.FallbackCluster() != nullptr)
      match = {links_.FallbackCluster(), Evidence::kStated};
    site.cluster = match.cluster;
    site.cluster_evidence = match.evidence;
  }

  Site DeclaredSite(Span span, const EnvironmentName& environment, const ClusterHint& hint, bool is_observed = false) {
    const std::string_view file = span.InSource() ? loader_.Path(span.file) : "";
    // An overlay's topic belongs to the overlay, wherever its base is.
    const std::string_view deployment = PathOfEnvironment(environment);
    Site site =
        SiteAt(deployment == "." || IsInside(file, deployment) ? file : deployment, environment, hint.bootstrap);
    if (!hint.name.empty()) site.cluster_name = hint.name;
    site.has_hidden_address = is_observed || hint.bootstrap.span.InSource();
    // A file may declare thousands of topics or ACLs, all in one place.
    const auto [known, is_new] = declared_sites_.try_emplace(
        {site.path, site.environment, hint.name, hint.bootstrap.text, site.has_hidden_address});
    if (is_new) {
      Settle(site, links_.EnvironmentCluster(site.stage));
      known->second = std::move(site);
    }
    return known->second;
  }

  void Declare(Topic& topic) {
    if (topic.environment.empty() && topic.span.InSource()) topic.environment = loader_.Path(topic.span.file);
    const Site site = DeclaredSite(topic.span, topic.environment, topic.hint, topic.observed);
    topic.cluster = site.cluster;
    declarations_.Add({.topic = &topic,
                       .site = site,
                       .scope = scopes_.Of(site.path),
                       .is_private = IsLocal(site) && scopes_.HasPrograms(site.path)});
  }

  void Declare(Principal& principal) {
    Site site = DeclaredSite(principal.span, principal.environment, principal.hint);
    principal.cluster = site.cluster;
    logins_.Add(principal, std::move(site));
  }

  void Locate(ConnectWorker& worker) {
    const Site site =
        DeclaredSite(worker.span, worker.environment, {.bootstrap = BootstrapOf({.settings = worker.settings})});
    worker.cluster = site.cluster;
    worker.login = logins_.Find(worker, site);
  }

  /// An operator gives a connector's clients the login of their worker.
  Login LoginOf(const Application& application, const Client& client, const Site& site) const {
    const ConnectWorker* worker = application.worker ? &system_.workers[*application.worker] : nullptr;
    const bool has_own =
        client.settings.Find("sasl.jaas.config") != nullptr || client.settings.Find("ssl.keystore.location") != nullptr;
    return worker != nullptr && worker->managed && !has_own ? worker->login : logins_.Find(application, client, site);
  }

  Site SiteFor(const Application& application, const Value& bootstrap) {
    std::string_view environment =
        application.workload != nullptr ? application.workload->environment : std::string_view();
    if (application.connector && system_.connectors[*application.connector].is_applied)
      environment = system_.connectors[*application.connector].environment;
    Site site = SiteAt(application.folder, environment, bootstrap);
    // A plain file's name stands in for a profile.
    const bool is_file = !application.clients.empty() && application.clients[0].maker == &kFileMaker;
    const Stage stage = StageOf(is_file ? application.name : Join(application.profiles, " "));
    site.is_stage_of_profile = site.stage == Stage::kAny || site.stage == stage;
    if (site.stage == Stage::kAny) site.stage = stage;
    if (application.workload == nullptr && !links_.ReplicasOf(application)) site.sample = samples_.Of(application);
    Settle(site, links_.EnvironmentCluster(application.profiles));
    return site;
  }

  void Locate(Application& application) {
    Sites& sites = sites_[&application];
    Value common;
    for (Client& client : application.clients) {
      const Value bootstrap = BootstrapOf(client);
      const bool as_before = !sites.empty() && bootstrap.text == common.text;
      sites.push_back(as_before ? sites[0] : SiteFor(application, bootstrap));
      client.cluster = sites.back().cluster;
      client.cluster_evidence = sites.back().cluster_evidence;
      if (!system_.principals.empty()) client.login = LoginOf(application, client, sites.back());
      if (sites.size() == 1) common = bootstrap;
    }
    const auto on_first = [&](const Site& site) { return site.cluster == sites[0].cluster; };
    sites.push_back(sites.empty() ? SiteFor(application, {}) : Site(sites[0]));
    if (!std::ranges::all_of(sites, on_first))
      sites.back() = {.path = sites[0].path, .environment = sites[0].environment, .stage = sites[0].stage};
    for (Topic& topic : application.topics) {
      const Site& site = SiteOf(sites, application, Role::kAdmin);
      topic.cluster = site.cluster;
      topic.created_once = true;
      declarations_.Add({.topic = &topic,
                         .application = &application,
                         .site = site,
                         .scope = application.folder == RepositoryOf(application.folder)
                                      ? ""
                                      : std::string_view(application.folder)});
    }
  }

  void ReportTopicsPastLimit() {
    for (const Declaration* declaration : declarations_.PastLimit()) {
      const Topic& topic = *declaration->topic;
      if (!topic.span.InSource()) continue;
      loader_.Report(
          {FileProblem::Kind::kLimit,
           fmt::format("topic \"{}\" is declared more than the limit of {} times, so its uses are not checked",
                       topic.name.text, Declarations::kMostInOneScope),
           topic.span});
    }
  }

  void FillTopics(Application& application) {
    const Sites& sites = sites_[&application];
    const auto user = [&](const Site& site) { return TopicUser{site, &application, application.profiles}; };
    for (Listener& listener : application.listeners) {
      const TopicUser reader = user(SiteOf(sites, listener.client));
      for (TopicRef& topic : listener.topics) declarations_.Fill(topic, reader);
      if (listener.container) {
        for (DeadLetters& letters : listener.container->errors.dead_letters) declarations_.Fill(letters.topic, reader);
      }
      if (!listener.pattern || (!listener.topics.empty() && !listener.topology)) continue;
      std::ranges::move(declarations_.Matching(*listener.pattern, reader), std::back_inserter(listener.topics));
    }
    for (StreamsTopology& topology : application.topologies) {
      for (StreamsTopic& each : topology.topics) {
        if (!each.IsInternal() && !each.is_pattern)
          declarations_.Fill(each.topic, user(SiteOf(sites, topology.client)));
      }
      // What was not run may have added to it.
      const Value& unread = topology.client ? application.clients[*topology.client].settings.gap() : Value();
      if (unread.cause.kind == Cause::kLimit && !topology.gap) {
        topology.gap = unread;
        topology.sub_topologies.clear();
      }
      CountTasks(topology);
    }
    SettleListeners(application);
    for (Send& send : application.sends) declarations_.Fill(send.topic, user(SiteOf(sites, send.client)));
    for (PartitionUse& use : application.partition_uses) {
      declarations_.Fill(use.topic, user(SiteOf(sites, application, use.is_send ? Role::kProducer : Role::kConsumer)));
    }
    for (StreamsJoin& join : application.joins) {
      for (TopicRef* side : {&join.left, &join.right})
        declarations_.Fill(*side, user(SiteOf(sites, application, Role::kStreams)));
    }
  }

  void AddMemberships(Application& application) {
    const std::optional<Value> stated = links_.ReplicasOf(application);
    const Workload* workload = stated ? nullptr : application.workload;
    application.replicas = stated                ? Replicas{.count = *stated}
                           : workload != nullptr ? workload->replicas
                                                 : application.replicas;
    std::map<std::pair<std::string_view, bool>, std::size_t> own;
    for (const Listener& listener : application.listeners) {
      if (listener.assigns_manually || listener.is_doubted || !listener.group || !listener.group->IsKnown()) continue;
      std::vector<Membership>& memberships = listener.shares_partitions ? share_memberships_ : memberships_;
      const auto [entry, is_new] =
          own.try_emplace({listener.group->text, listener.shares_partitions}, memberships.size());
      if (is_new) {
        memberships.push_back({.id = *listener.group,
                               .program = ProgramOf(application),
                               .workload = workload,
                               .profiles = application.profiles,
                               .site = SiteOf(sites_[&application], listener.client),
                               .is_inferred = IsConnector(application)});
      }
      memberships[entry->second].members.push_back(
          {.application = &application,
           .listener = &listener,
           .client = listener.client ? &application.clients[*listener.client] : nullptr,
           .span = listener.topics_span.InSource() ? listener.topics_span : listener.span,
           .replicas = application.replicas,
           .threads = listener.threads,
           .topics = listener.topics});
      seen_in_code_.emplace(application.workload, listener.group->text);
    }
  }

  /// A trigger for each topic of one group describes one subscription. Where the code shows the group, the code wins.
  void AddMemberships(const Workload& workload) {
    std::map<std::string_view, std::size_t> own;
    for (const Subscription& subscription : workload.subscriptions) {
      if (!subscription.group.IsKnown() || seen_in_code_.contains({&workload, subscription.group.text})) continue;
      const auto [entry, is_new] = own.try_emplace(subscription.group.text, memberships_.size());
      if (is_new) {
        const std::string_view path = loader_.Path(workload.span.file);
        Site site = SiteAt(path, workload.environment, subscription.bootstrap);
        Settle(site, links_.EnvironmentCluster(site.stage));
        const Span span = subscription.topics.empty() ? subscription.group.span : subscription.topics[0].span;
        memberships_.push_back(
            {.id = subscription.group,
             .program = std::string(path) + ":" + workload.name,
             .workload = &workload,
             .site = std::move(site),
             .is_inferred = true,
             .members = {{.span = span, .replicas = workload.replicas, .threads = Value::Number(1)}}});
      }
      Membership& membership = memberships_[entry->second];
      for (const Value& name : subscription.topics) {
        declarations_.Fill(membership.members[0].topics.emplace_back(TopicRef{.name = name}),
                           {membership.site, nullptr, membership.profiles});
      }
    }
  }

  void MarkClustersWithoutGroups() {
    std::set<const Cluster*> produced_to;
    std::set<const Cluster*> read;
    for (const Application& application : system_.applications) {
      for (const Client& client : application.clients) {
        if (client.usage == Usage::kUnused) continue;
        const bool reads =
            client.role == Role::kConsumer || client.role == Role::kStreams || client.maker == &kConnectMaker;
        if (!reads && client.maker == &kFileMaker) continue;
        (reads ? read : produced_to).insert(client.cluster);
        if (client.cluster != nullptr)
          (reads ? read : produced_to).insert(client.cluster->alternatives.begin(), client.cluster->alternatives.end());
      }
    }
    std::set<std::string_view> has_unseen_clients;
    for (const Workload& workload : system_.workloads) {
      if (!workload.module && (!workload.bootstraps.empty() || !workload.subscriptions.empty()))
        has_unseen_clients.insert(workload.environment);
    }
    for (Cluster& cluster : system_.clusters) {
      cluster.lacks_groups = produced_to.contains(&cluster) && !read.contains(&cluster) && !read.contains(nullptr) &&
                             !has_unseen_clients.contains(cluster.environment);
    }
  }

  Loader& loader_;
  const StatedFacts& stated_;
  System& system_;
  Scopes scopes_;
  StatedLinks links_;
  ClusterFinder finder_;
  Declarations declarations_;
  Samples samples_;
  LoginFinder logins_;
  std::map<const Application*, Sites> sites_;
  std::map<std::tuple<std::string_view, std::string_view, std::string, std::string, bool>, Site> declared_sites_;
  std::vector<Membership> memberships_;
  std::vector<Membership> share_memberships_;
  std::set<std::pair<const Workload*, std::string_view>> seen_in_code_;
};

}  // namespace

void Link(Loader& loader, const StatedFacts& stated, System& system) {
  BindWorkloads(system);
  Linker(loader, stated, system).Run();
}

}  // namespace kafkalint
