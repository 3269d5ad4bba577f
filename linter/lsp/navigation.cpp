#include "linter/lsp/navigation.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "linter/files/lines.h"
#include "linter/lsp/configured.h"
#include "linter/lsp/topic_places.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

/// The name in the innermost `${name}`, `${name:default}` or `$(name)` around the cursor. Empty where there is none.
std::string_view PlaceholderAt(std::string_view text, std::size_t cursor) {
  const std::size_t line = std::min(LineStart(text, cursor), cursor);
  int closed = 0;
  for (std::size_t at = std::min(cursor + 1, text.size()); at-- > line;) {
    if (at < cursor && (text[at] == '}' || text[at] == ')')) ++closed;
    const bool opens = text.substr(at).starts_with("${") || text.substr(at).starts_with("$(");
    if (opens && closed-- == 0) return text.substr(at + 2, text.find_first_of(":}) \r\n", at + 2) - at - 2);
  }
  return {};
}

std::string LettersOf(std::string_view name) { return ReplaceAll(Uniform(name), ".", ""); }

/// A framework notes who reads each line, whether or not that line is in force.
std::set<Span> LinesReadAt(const Snapshot& snapshot, Span cursor, std::string_view name) {
  std::set<Span> lines;
  for (const Project& project : snapshot.projects()) {
    for (const Application& application : project.system.applications) {
      if (!application.framework_facts) continue;
      for (const FrameworkProperty& line : application.framework_facts->properties) {
        const auto is_here = [&](Span reader) { return reader.Contains(cursor); };
        if (std::ranges::any_of(line.readers, is_here) && LettersOf(line.key) == LettersOf(name))
          lines.insert(line.key_span.Or(line.value.span));
      }
    }
  }
  return lines;
}

/// Where the values come from that pass through the cursor.
std::set<Span> OriginsAt(const Snapshot& snapshot, Span cursor, std::span<const TopicPlace> topics) {
  std::set<Span> origins;
  const auto is_here = [&](Span span) { return span.Contains(cursor); };
  const auto follow = [&](const Value& value) {
    // A text that is put together stands where that is done.
    if (is_here(value.span)) std::ranges::remove_copy_if(value.via, std::inserter(origins, origins.end()), is_here);
    if (!is_here(value.span) && std::ranges::any_of(value.via, is_here)) origins.insert(value.span);
  };
  for (const TopicPlace& place : topics) {
    for (const Value* value : {place.name, place.partitions, place.group}) {
      if (value != nullptr) follow(*value);
    }
  }
  for (const Configured& owner : AllConfigured(snapshot)) {
    for (const Setting& setting : *owner.settings) follow(setting.value);
  }
  for (const Project& project : snapshot.projects()) {
    for (const Workload& workload : project.system.workloads) {
      follow(workload.replicas.count);
      for (const Setting& variable : workload.variables) follow(variable.value);
    }
  }
  return origins;
}

std::set<Span> DeclarationsOf(std::span<const TopicPlace> all, std::span<const TopicPlace> here) {
  std::set<const Topic*> linked;
  for (const TopicPlace& place : here) linked.insert(place.declaration);
  linked.erase(nullptr);
  std::set<Span> spans;
  for (const TopicPlace& place : PlacesNamedAs(all, here)) {
    if (place.kind == TopicPlace::Kind::kDeclares && (linked.empty() || linked.contains(place.declaration)))
      spans.insert(place.span);
  }
  return spans;
}

/// A file that only a facts file tells of cannot be opened.
LspJson Locations(const Snapshot& snapshot, const std::set<Span>& spans) {
  LspJson locations = LspJson::array();
  for (const Span span : spans) {
    if (span.InSource() && snapshot.workspace().IsAtHand(span.file)) locations.push_back(snapshot.LocationOf(span));
  }
  return locations;
}

}  // namespace

LspJson DefinitionsAt(const Snapshot& snapshot, Span cursor) {
  const std::vector<TopicPlace> all = TopicPlacesIn(snapshot);
  const std::string_view placeholder = PlaceholderAt(snapshot.workspace().Text(cursor.file), cursor.begin);
  std::set<Span> spans;
  if (!placeholder.empty()) spans = LinesReadAt(snapshot, cursor, placeholder);
  if (!placeholder.empty() && spans.empty()) spans = OriginsAt(snapshot, cursor, all);
  if (spans.empty()) spans = DeclarationsOf(all, PlacesAt(snapshot, all, cursor));
  return Locations(snapshot, spans);
}

LspJson ReferencesAt(const Snapshot& snapshot, Span cursor, bool with_declarations) {
  const std::vector<TopicPlace> all = TopicPlacesIn(snapshot);
  std::set<Span> spans;
  for (const TopicPlace& place : PlacesNamedAs(all, PlacesAt(snapshot, all, cursor))) {
    if (with_declarations || place.kind != TopicPlace::Kind::kDeclares) spans.insert(place.span);
  }
  return Locations(snapshot, spans);
}

}  // namespace kafkalint
