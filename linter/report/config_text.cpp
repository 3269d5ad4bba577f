#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <set>

#include "kafka/library/client_library.h"
#include "linter/files/workspace.h"
#include "linter/report/cause_wording.h"
#include "linter/report/config_view.h"
#include "linter/report/error_handling_view.h"
#include "linter/report/guarantee_wording.h"
#include "linter/report/links.h"
#include "linter/report/unresolved.h"
#include "linter/report/walk.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kWidestAligned = 60;

std::string Amount(const Value& value, std::string_view noun) {
  const auto number = value.AsInteger();
  return number ? Counted(*number, noun) : fmt::format("? {}s", noun);
}

std::string InProfiles(const std::vector<std::string>& profiles) {
  if (profiles.empty()) return "";
  return fmt::format(", profile{} {}", profiles.size() == 1 ? "" : "s", Join(profiles, " + "));
}

std::string TopicList(const std::vector<TopicRef>& topics) {
  std::vector<std::string> names;
  names.reserve(topics.size());
  for (const TopicRef& topic : topics) {
    names.push_back(fmt::format("{} ({})", Display(topic.name), Amount(topic.partitions, "partition")));
  }
  return names.empty() ? "no known topic" : Join(names, ", ");
}

std::string TopicsReadBy(const Listener& listener) {
  if (!listener.pattern) return TopicList(listener.topics);
  const std::string like = "topics like " + Display(*listener.pattern);
  return listener.topology && !listener.topics.empty() ? TopicList(listener.topics) + " and other " + like : like;
}

std::string DescribeStreamsTopic(const StreamsTopic& each) {
  const std::string name = Display(each.topic.name);
  std::string text = fmt::format("{} {}", kStreamsTopicKinds.at(static_cast<std::size_t>(each.kind)),
                                 each.is_pattern ? "topics like " + name : TopicList({each.topic}));
  for (const auto& [side, serde] : {std::pair("keys", &each.key_serde), std::pair("values", &each.value_serde)}) {
    if (*serde) text += fmt::format(", {} {}", side, AfterLast(AfterLast(Display(**serde), '.'), '$'));
  }
  return text;
}

/// Such as the values file with which a chart is installed.
std::string Variant(std::string_view environment) {
  return Contains(environment, "#") ? fmt::format(" with {}", AfterLast(environment, '#')) : "";
}

std::string DescribeSend(const Application& application, const Send& send) {
  static constexpr std::array kKeys = {", without a key", ", with a constant key", ", with a key", ""};
  return fmt::format("send to {}{}{}", TopicList({send.topic}),
                     send.client ? " by " + application.clients[*send.client].name : "",
                     kKeys.at(static_cast<std::size_t>(send.key_kind)));
}

class ProjectPrinter {
 public:
  ProjectPrinter(const Project& project, const Filter& filter, bool color, std::ostream& out)
      : project_(project), shown_(project, filter), color_(color), out_(out) {}

  /// False where there was nothing to print.
  bool Print() {
    const System& system = project_.system;
    for (const Application& application : system.applications) PrintApplication(application);
    for (const Cluster& cluster : system.clusters) PrintCluster(cluster);
    ForEachTopic(system, [this](const Topic& topic) { PrintTopic(topic); });
    for (const Group& group : system.groups) PrintGroup(group);
    for (const LinkNote& link : ListLinks(system)) PrintLink(link);
    for (const Unresolved& item : ListUnresolved(system)) PrintUnresolved(item);
    for (const FileProblem& problem : system.problems) {
      Section("files that could not be used");
      Line(2, problem.message, At(problem.span));
    }
    for (const std::string& path : project_.unread_context_files) {
      Section("files of contexts that were not read whole");
      Line(2, path, "");
    }
    return !section_.empty();
  }

 private:
  std::string At(Span span) const {
    if (!span.InSource()) return "";
    const Location at = project_.workspace->Locate(span);
    return fmt::format("{}:{}", at.file, at.line);
  }

  std::string AtEach(const std::vector<Span>& spans, const std::string& except) const {
    std::vector<std::string> places;
    for (const Span span : spans) {
      const std::string place = At(span);
      if (!place.empty() && place != except && std::ranges::find(places, place) == places.end())
        places.push_back(place);
    }
    return Join(places, ", ");
  }

  void Section(const std::string& title) {
    if (title != section_) Heading(title);
  }

  void Heading(const std::string& title) {
    out_ << (section_.empty() ? "" : "\n") << Styled(Printable(title), Style::kBold, color_) << '\n';
    section_ = title;
  }

  void Line(std::size_t indent, const std::string& text, const std::string& origin, std::size_t width = 0) {
    out_ << std::string(indent, ' ') << Padded(Printable(text), origin.empty() ? 0 : width)
         << (origin.empty() ? "" : "  ") << Styled(Printable(origin), Style::kDim, color_) << '\n';
  }

  std::string Origin(const Setting& setting) const {
    const std::string place = At(setting.value.span.InSource() ? setting.value.span : setting.key_span);
    std::string origin = place.empty() ? "implied" : place;
    if (setting.value.certainty == Certainty::kReplaceable) origin += ", unless the deployment replaces it";
    if (const std::string via = AtEach(setting.value.via, place); !via.empty()) origin += ", via " + via;
    if (const std::string lost = AtEach(setting.overrode, place); !lost.empty()) origin += ", overrides " + lost;
    return origin;
  }

  void PrintSettings(const Settings& settings) {
    std::vector<std::pair<std::string, std::string>> lines;
    std::size_t width = 0;
    for (const Setting& setting : settings) {
      lines.emplace_back(setting.key + " = " + Display(setting), Origin(setting));
      if (const std::size_t cells = DisplayWidth(lines.back().first); cells <= kWidestAligned)
        width = std::max(width, cells);
    }
    std::ranges::sort(lines);
    for (const auto& [text, origin] : lines) Line(4, text, origin, width);
    if (settings.visibility() == Visibility::kOpen)
      Line(4, "and more: " + Explain(settings.gap().cause), At(settings.gap().span));
  }

  void PrintApplication(const Application& application) {
    if (!shown_.Has(application)) return;
    const Workload* workload = application.workload;
    Heading(fmt::format("application{}{} in {}{}{}{}", application.name.empty() ? "" : " ", application.name,
                        project_.workspace->ShownPath(application.folder), InProfiles(application.profiles),
                        workload != nullptr ? fmt::format(", run as {} at {}{}", workload->name, At(workload->span),
                                                          Variant(workload->environment))
                                            : "",
                        application.is_guess ? " (a guess)" : ""));
    for (const Client& client : application.clients) {
      if (!shown_.Has(client)) continue;
      Line(2,
           fmt::format("{} {} ({}{})", RoleName(client.role), client.name, LibraryName(client.library),
                       client.usage == Usage::kUnused ? ", not used" : ""),
           At(client.span));
      PrintSettings(client.settings);
    }
    for (const Listener& listener : application.listeners) {
      if (!shown_.Has(listener)) continue;
      Line(2,
           fmt::format("listener {}: {} {} on {}", listener.name, Amount(listener.threads, "thread"),
                       listener.group ? "in group " + Display(*listener.group) : "without a group",
                       TopicsReadBy(listener)),
           At(listener.span));
      for (const Place& line : ErrorHandlingLines(listener)) Line(4, line.message, At(line.span));
      if (!application.is_exported) PrintGuarantee(GuaranteeOf(project_.system, application, listener));
    }
    std::set<std::pair<Span, std::string>> sends;
    for (const Send& send : application.sends) {
      const std::string text = DescribeSend(application, send);
      if (shown_.Has(send) && sends.emplace(send.span, text).second) Line(2, text, At(send.span));
    }
    for (const StreamsTopology& topology : application.topologies) PrintTopology(topology);
  }

  void PrintGuarantee(const Guarantee& guarantee) {
    const std::string level = "delivery: " + ReplaceAll(LevelName(guarantee.level), "-", " ");
    if (guarantee.level == Guarantee::Level::kUnknown) {
      const Guarantee::Line& why = guarantee.lines.front();
      return Line(4, fmt::format("{}, as {}", level, Explain(why.ground)), At(why.span));
    }
    Line(4, level, "");
    for (const Guarantee::Line& line : guarantee.lines) Line(6, std::string(Explain(line.ground)), At(line.span));
  }

  void PrintTopology(const StreamsTopology& topology) {
    if (!shown_.Has(topology)) return;
    Line(2, "topology: " + Amount(topology.tasks, "task"), At(topology.span));
    const auto print = [&](std::size_t indent, const std::string& verb, const StreamsTopic& each) {
      Line(indent, verb + DescribeStreamsTopic(each), At(each.span));
    };
    for (const SubTopology& part : topology.sub_topologies) {
      Line(4, "sub-topology: " + Amount(part.tasks, "task"), "");
      for (const std::size_t topic : part.reads) print(6, "reads ", topology.topics[topic]);
      for (const std::size_t topic : part.writes) print(6, "writes ", topology.topics[topic]);
    }
    for (const StreamsTopic& each : topology.topics) {
      if (topology.gap || each.kind == StreamsTopic::Kind::kGlobal) print(4, "", each);
    }
    if (topology.gap) Line(4, "not fully known: " + Explain(topology.gap->cause), At(topology.gap->span));
  }

  void PrintCluster(const Cluster& cluster) {
    if (!shown_.Has(cluster)) return;
    Section(
        fmt::format("cluster {} at {}, {}", cluster.name, At(cluster.span), Amount(cluster.broker_count, "broker")));
    for (const Broker& broker : cluster.brokers) {
      Line(2, "broker " + broker.name, At(broker.span));
      PrintSettings(broker.settings);
    }
  }

  void PrintTopic(const Topic& topic) {
    if (!shown_.Has(topic)) return;
    const std::string text = fmt::format(
        "{}: {}, {}", Display(topic.name),
        topic.partitions ? Amount(*topic.partitions, "partition") : "the broker's default partitions",
        topic.replication_factor ? Amount(*topic.replication_factor, "replica") : "the broker's default replicas");
    if (!topics_seen_.emplace(topic.span, text).second) return;
    Section("topics");
    Line(2, text, At(topic.span));
    PrintSettings(topic.settings);
  }

  void PrintGroup(const Group& group) {
    if (!shown_.Has(group)) return;
    Section("groups");
    Line(2, Display(group.id) + InProfiles(group.profiles), At(group.id.span));
    for (const MemberSet& members : group.members) {
      Line(4,
           fmt::format("{} x {} on {}", Amount(members.replicas.count, members.replicas.noun),
                       Amount(members.threads, "consumer"), TopicList(members.topics)),
           At(members.span));
    }
  }

  void PrintLink(const LinkNote& link) {
    if (!shown_.HasPlace(link.span)) return;
    Section("links");
    const std::string from = At(link.span);
    const std::string to = At(link.target);
    Line(2, fmt::format("{}: {}", link.what, link.reason), from + (from.empty() || to.empty() ? "" : " -> ") + to);
  }

  void PrintUnresolved(const Unresolved& item) {
    if (!shown_.HasPlace(item.span)) return;
    Section("unknown");
    Line(2, item.what + ": " + item.reason, At(item.span));
    if (item.remedy.empty()) return;
    Line(4, "state it in kafkalint.toml:", "");
    for (const std::string_view line : Split(item.remedy, '\n')) Line(6, std::string(line), "");
  }

  const Project& project_;
  Selection shown_;
  bool color_;
  std::ostream& out_;
  std::string section_;
  std::set<std::pair<Span, std::string>> topics_seen_;
};

}  // namespace

void WriteConfigText(const std::deque<Project>& projects, const Filter& filter, bool color, std::ostream& out) {
  bool printed = false;
  for (const Project& project : projects) printed = ProjectPrinter(project, filter, color, out).Print() || printed;
  if (!printed) out << (filter.empty() ? "No Kafka settings were found.\n" : "Nothing matches the filter.\n");
}

}  // namespace kafkalint
