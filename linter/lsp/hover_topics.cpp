#include <fmt/core.h>

#include <map>
#include <set>

#include "linter/lsp/hover.h"
#include "linter/lsp/topic_places.h"
#include "linter/report/cause_wording.h"
#include "linter/report/code_span.h"
#include "linter/report/topic_map.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostListed = 8;

std::string Listed(const std::set<std::string>& items) {
  std::vector<std::string> shown(items.begin(), items.end());
  if (shown.size() > kMostListed) {
    shown[kMostListed - 1] = fmt::format("and {} more", shown.size() - kMostListed + 1);
    shown.resize(kMostListed);
  }
  return shown.empty() ? "nothing in view" : Join(shown, ", ");
}

std::string PartitionsOf(std::span<const TopicPlace> here) {
  std::set<std::string> counts;
  for (const TopicPlace& place : here) {
    const std::optional<std::int64_t> count =
        place.partitions != nullptr ? place.partitions->AsInteger() : std::nullopt;
    counts.insert(count ? Counted(*count, "partition") : "an unknown number of partitions");
  }
  return Join(std::vector(counts.begin(), counts.end()), " or ");
}

std::string Describe(Workspace& workspace, std::span<const TopicPlace> here, std::span<const TopicPlace> everywhere) {
  const Value& name = *here[0].name;
  if (!name.IsKnown()) {
    return fmt::format("**Topic {}**\n\nIts name is not known{}.", Code(Display(name)),
                       name.cause.empty() ? "" : ": " + Code(Explain(name.cause)));
  }
  std::map<TopicPlace::Kind, std::set<std::string>> lines;
  for (const TopicPlace& place : everywhere) {
    const Location at = workspace.Locate(place.span);
    std::string text =
        Code(place.application != nullptr ? ShownName(workspace, *place.application)
                                          : fmt::format("{}:{}", workspace.Path(place.span.file), at.line));
    if (place.group != nullptr && place.group->IsKnown()) text += " in group " + Code(Display(*place.group));
    lines[place.kind].insert(std::move(text));
  }
  using enum TopicPlace::Kind;
  return fmt::format("**Topic {}** ({})\n\n- Declared by {}\n- Written by {}\n- Read by {}", Code(Display(name)),
                     PartitionsOf(here), Listed(lines[kDeclares]), Listed(lines[kWrites]), Listed(lines[kReads]));
}

}  // namespace

std::vector<std::string> DescribeTopics(const Snapshot& snapshot, const Pointer& pointer) {
  // A pattern may match thousands.
  constexpr std::size_t kMostTopics = 12;
  const std::vector<TopicPlace> all = TopicPlacesIn(snapshot);
  std::map<std::string, std::vector<TopicPlace>> by_name;
  for (const TopicPlace& place : PlacesAt(snapshot, all, pointer.cursor))
    by_name[Display(*place.name)].push_back(place);
  std::vector<std::string> sections;
  for (const auto& [name, here] : by_name) {
    if (sections.size() < kMostTopics)
      sections.push_back(Describe(snapshot.workspace(), here, PlacesNamedAs(all, here)));
  }
  return sections;
}

}  // namespace kafkalint
