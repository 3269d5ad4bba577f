#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "rules/support/changes.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::topic_removed_in_use {
namespace {

struct User {
  /// Null for members that only a deployment or kafkalint.toml shows.
  const Application* application = nullptr;
  const TopicRef* topic = nullptr;
  Span span;
  bool writes = false;
  std::string title;
};

using UsersByTopic = std::map<std::string_view, std::vector<User>>;

UsersByTopic UsersIn(const System& system) {
  UsersByTopic users;
  const auto add = [&](User user) {
    if (user.topic->name.IsKnown()) users[user.topic->name.text].push_back(std::move(user));
  };
  for (const Application& application : system.applications) {
    if (application.is_guess) continue;
    for (const Listener& listener : application.listeners) {
      if (listener.is_doubted || listener.pattern) continue;
      for (const TopicRef& topic : listener.topics)
        add({&application, &topic, listener.topics_span.Or(listener.span), false, ProgramTitle(application)});
    }
    for (const Send& send : application.sends)
      add({&application, &send.topic, send.span, true, ProgramTitle(application)});
  }
  for (const Group& group : system.groups) {
    for (const MemberSet& set : group.members) {
      if (set.listener != nullptr) continue;
      for (const TopicRef& topic : set.topics) add({nullptr, &topic, set.span, false, GroupName(group)});
    }
  }
  return users;
}

bool IsStated(const Topic& topic) { return topic.environment.starts_with("kafkalint.toml#"); }
bool DeletesTopic(const Topic& topic) { return !topic.resource.empty() && !topic.is_retained; }
bool IsSameTopic(const Topic* one, const Topic& other) {
  return one == &other ||
         (one != nullptr && (std::ranges::count(one->twins, &other) > 0 || std::ranges::count(other.twins, one) > 0));
}

/// "billing still reads it", with the number of programs where there are several.
std::string StillUses(const std::vector<const User*>& users, std::string_view what) {
  std::set<std::string_view> titles;
  for (const User* user : users) titles.insert(user->title);
  const std::string others = titles.size() > 1 ? fmt::format(" (one of {} users)", titles.size()) : "";
  return fmt::format("{} still {} {}{}", users[0]->title, users[0]->writes ? "writes" : "reads", what, others);
}

void AddUsers(const std::vector<const User*>& users, Diagnostic& finding) {
  for (const User* user : users) {
    finding.related.push_back({user->span, user->writes ? "still written here" : "still read here"});
    AddPlaces(finding.related, user->topic->name, "the name");
  }
}

class Removals {
 public:
  explicit Removals(const System& system)
      : transition_(*system.transition), users_(UsersIn(system)), earlier_users_(UsersIn(*transition_.earlier)) {
    for (const ProgramTransition& program : transition_.programs) {
      if (program.Stays()) forerunners_.emplace(program.after, program.before);
    }
    for (const auto& [before, after] : transition_.topics) {
      if (after == nullptr) continue;
      declared_.insert(after->name.text);
      if (before != nullptr) environments_.insert(before->environment);
      if (before == nullptr) added_at_.emplace(transition_.moves->LineOf(after->name.span.Or(after->span)), after);
    }
  }

  void CheckRemoved(const Topic& topic, Findings& findings) {
    std::vector<const User*> users;
    for (const User& user : users_[topic.name.text]) {
      if (Misses(user, topic)) users.push_back(&user);
    }
    const Span place = PlaceNow(transition_, topic.name.span.Or(topic.span));
    if (users.empty()) return CheckOldPods(topic, place, findings);
    const auto heir = place.InSource() ? added_at_.find(transition_.moves->LineOf(place)) : added_at_.end();
    Diagnostic finding = {.severity = topic.is_retained || IsStated(topic) ? Severity::kInfo : Severity::kWarning,
                          .span = users[0]->span,
                          .subject = topic.name.text,
                          .label = users[0]->writes ? "still written here" : "still read here",
                          .help = "keep the declaration until nothing that runs uses the topic",
                          .related = {{place, "it is declared here " + transition_.when}},
                          .spans_files = true};
    if (heir != added_at_.end()) {
      finding.message = fmt::format(R"({} is renamed to "{}", and {})", TopicName(topic), Display(heir->second->name),
                                    StillUses(users, "the old name"));
      finding.help = "declare both; move the writers, let the readers finish the old topic, and remove it last";
    } else if (DeletesTopic(topic)) {
      finding.message = fmt::format("{} is deleted with its records, and {}", TopicName(topic), StillUses(users, "it"));
    } else {
      finding.message = fmt::format("{} is no longer declared, so a new cluster lacks it, and {}", TopicName(topic),
                                    StillUses(users, "it"));
    }
    AddUsers(users, finding);
    findings.push_back(std::move(finding));
  }

  void CheckReplaced(const Topic& before, const Topic& after, Findings& findings) {
    if (!DeletesTopic(before) || after.resource.empty() || after.resource == before.resource) return;
    const bool is_operated = before.resource.starts_with("KafkaTopic ");
    Diagnostic finding = {
        .span = after.span,
        .subject = after.name.text,
        .message = fmt::format("{} is deleted with its records and made anew, as {} takes the place of {}",
                               TopicName(after), after.resource, before.resource),
        .label = fmt::format("{} {}", before.resource, transition_.when),
        .help =
            is_operated
                ? R"(keep the old resource; with Strimzi, you may first deploy it with the annotation strimzi.io/managed: "false")"
                : "keep the old address, or add a `moved` block from it"};
    std::vector<const User*> users;
    for (const User& user : users_[after.name.text]) {
      if (IsSameTopic(user.topic->declaration, after)) users.push_back(&user);
    }
    AddUsers(users, finding);
    findings.push_back(std::move(finding));
  }

  /// A topic that nothing declares is renamed where its last writer moves to another name.
  void CheckAbandoned(const FedTopic& fed, Findings& findings) {
    const std::string& name = fed.topic->name.text;
    const std::vector<User>& users = users_[name];
    if (fed.feeds.empty() || std::ranges::any_of(users, &User::writes)) return;
    const auto reader = std::ranges::find(users, fed.reader, [&](const User& user) { return ForerunnerOf(user); });
    const Feed& feed = fed.feeds.front();
    const auto program = std::ranges::find(transition_.programs, feed.writer, &ProgramTransition::before);
    if (reader == users.end() || !program->is_firm) return;
    const std::string line = transition_.moves->LineOf(PlaceNow(transition_, feed.send->span));
    for (const Send& send : program->after->sends) {
      if (!send.topic.name.IsKnown() || transition_.moves->LineOf(send.span) != line) continue;
      const bool follows = std::ranges::count(users_[send.topic.name.text], reader->application, &User::application) >
                           (reader->application == program->after ? 1 : 0);
      if (follows || std::ranges::any_of(earlier_users_[send.topic.name.text], &User::writes)) continue;
      findings.push_back({.span = send.topic.name.span.Or(send.span),
                          .subject = name,
                          .message = fmt::format(R"({} now writes "{}" in place of topic "{}", and {})",
                                                 ProgramTitle(*program->after), Display(send.topic.name),
                                                 Display(fed.topic->name), StillUses({&*reader}, "the old name")),
                          .label = fmt::format(R"(it is "{}" {})", Display(fed.topic->name), transition_.when),
                          .help = "let the readers read both topics first, and then move the writer",
                          .related = {{reader->span, "still read here"}},
                          .profiles = reader->application->profiles,
                          .spans_files = true});
    }
  }

 private:
  const Application* ForerunnerOf(const User& user) const {
    const auto found = forerunners_.find(user.application);
    return found != forerunners_.end() ? found->second : nullptr;
  }

  /// Whether the user has lost the topic that this declaration made.
  bool Misses(const User& user, const Topic& removed) {
    const Topic* now = user.topic->declaration;
    const bool is_undeclared = now == nullptr || now->if_absent || now->observed;
    const std::vector<User>& earlier = earlier_users_[removed.name.text];
    const auto old = std::ranges::find(earlier, ForerunnerOf(user), &User::application);
    if (old == earlier.end()) return is_undeclared && !declared_.contains(removed.name.text);
    if (IsSameTopic(old->topic->declaration, removed)) return is_undeclared || DeletesTopic(removed);
    // Nothing ties this program to one environment, so it may well run in the one that loses the topic.
    const Application* program = user.application;
    const bool runs_anywhere = program == nullptr || (program->workload == nullptr && program->profiles.empty());
    return runs_anywhere && old->topic->declaration != nullptr && DeletesTopic(removed) &&
           environments_.contains(removed.environment);
  }

  /// The users go in the same change, but their pods may still run when the topic is deleted.
  void CheckOldPods(const Topic& topic, Span place, Findings& findings) {
    const std::vector<User>& earlier = earlier_users_[topic.name.text];
    const auto user =
        std::ranges::find_if(earlier, [&](const User& one) { return IsSameTopic(one.topic->declaration, topic); });
    if (!DeletesTopic(topic) || user == earlier.end() || declared_.contains(topic.name.text)) return;
    findings.push_back(
        {.severity = Severity::kInfo,
         .span = place,
         .subject = topic.name.text,
         .message =
             fmt::format("{} is deleted in the same change that stops {} from using it, so its unread records are lost",
                         TopicName(topic), user->title),
         .label = "it is declared here " + transition_.when,
         .help = "deploy the programs first, and delete the topic in a later change",
         .spans_files = true});
  }

  const Transition& transition_;
  UsersByTopic users_;
  UsersByTopic earlier_users_;
  std::map<const Application*, const Application*> forerunners_;
  std::set<std::string_view> declared_;
  /// Those of the earlier state that still declare a topic.
  std::set<std::string_view> environments_;
  /// The new declarations, by their lines.
  std::map<std::string, const Topic*> added_at_;
};

void Check(const System& system, Findings& findings) {
  if (system.transition == nullptr) return;
  Removals removals(system);
  for (const Counterparts<Topic>& topic : system.transition->topics) {
    if (topic.after == nullptr) removals.CheckRemoved(*topic.before, findings);
    if (topic.Stays()) removals.CheckReplaced(*topic.before, *topic.after, findings);
  }
  for (const FedTopic& fed : system.transition->earlier->fed_topics) removals.CheckAbandoned(fed, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "topic-removed-in-use",
    .severity = Severity::kWarning,
    .needs = Compared::kRef,
    .summary = "A topic is deleted, renamed or replaced while something still writes or reads it.",
    .why =
        R"(An operator or Terraform deletes a topic when its resource goes. The records and the groups' offsets go with it. A
producer then fails, or has the broker create an empty topic with its default settings. A consumer waits and reads nothing.

| The change | What happens |
| --- | --- |
| A `KafkaTopic` or a Terraform resource is removed | The topic is deleted |
| It gets another `metadata.name` or another Terraform address, with the same topic | The topic is deleted and made anew. This is reported even where no user is in view |
| A `NewTopic`, a script or a list no longer has the topic | It stays where it exists, and a new cluster lacks it |
| The last writer moves to another name, and a reader stays | The reader gets nothing more |

A declaration that moves to another file or to a `--context` is no removal. An address is not compared in a module with a
`moved`, `import` or `removed` block.

It is an info where the last users go in the same change, and where an annotation such as `strimzi.io/managed: "false"`
keeps the topic.)",
    .earlier = R"(-- topic.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: orders
spec:
  partitions: 6
-- billing.py --
from kafka import KafkaConsumer

for order in KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing"):
    print(order.value)
)",
    .bad = R"(-- topic.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: orders-v2
spec:
  partitions: 6
)",
    .good = R"(-- topic.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: orders
spec:
  partitions: 6
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: orders-v2
spec:
  partitions: 6
)",
    .check = Check,
};

}  // namespace kafkalint::topic_removed_in_use
