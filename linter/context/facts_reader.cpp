#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "kafka/library/client_library.h"
#include "linter/command_line.h"
#include "linter/context/facts.h"
#include "linter/context/facts_fields.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using nlohmann::json;

constexpr int kDeepestFact = 32;
constexpr std::size_t kMostSettings = 10'000;
constexpr std::uint32_t kLastLine = 1'000'000;

[[noreturn]] void Broken(std::string_view why) {
  throw UsageError(fmt::format("the facts file is broken: {}; export it again", why));
}

class FactsReader {
 public:
  FactsReader(const std::vector<FactsSource>& sources, const json& object, const char* key)
      : sources_(sources), object_(object), key_(key) {
    Expect(object.is_object(), "an object");
  }

  template <typename T>
  void operator()(const char* key, T& member) {
    key_ = key;
    if (const auto found = object_.find(key); found != object_.end()) {
      Read(*found, member);
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, Value>) {
      member = {};
    }
  }

 private:
  void Expect(bool holds, std::string_view shape) const {
    if (!holds) Broken(fmt::format("\"{}\" must be {}", key_, shape));
  }

  const std::string& TextOf(const json& given) const {
    Expect(given.is_string(), "a text");
    return given.get_ref<const std::string&>();
  }

  template <typename T>
  void Read(const json& given, T& part) const {
    if constexpr (std::is_enum_v<T>) {
      const std::vector<std::string_view> names = Split(facts::NamesOf(part), ' ');
      const auto found = std::ranges::find(names, TextOf(given));
      if (found == names.end()) Expect(false, fmt::format("one of: {}", facts::NamesOf(part)));
      part = static_cast<T>(found - names.begin());
    } else if constexpr (std::is_integral_v<T>) {
      Expect(given.is_number_unsigned() && given.get<std::uint64_t>() <= std::numeric_limits<int>::max(), "a count");
      part = given.get<T>();
    } else {
      FactsReader inner(sources_, given, key_);
      facts::Fields(inner, part);
    }
  }

  template <typename T>
  void Read(const json& given, std::vector<T>& items) const {
    Expect(given.is_array(), "a list");
    items.reserve(given.size());
    for (const json& item : given) Read(item, items.emplace_back());
  }

  template <typename T>
  void Read(const json& given, std::optional<T>& part) const {
    Read(given, part.emplace());
  }

  void Read(const json& given, std::string& text) const { text = TextOf(given); }

  void Read(const json& given, bool& flag) const {
    Expect(given.is_boolean(), "true or false");
    flag = given.get<bool>();
  }

  void Read(const json& given, Span& span) const {
    std::string path;
    std::uint32_t line = 0;
    FactsReader field(sources_, given, key_);
    field("file", path);
    field("line", line);
    const auto source = std::ranges::lower_bound(sources_, path, {}, &FactsSource::path);
    Expect(source != sources_.end() && source->path == path, "in one of the \"sources\"");
    Expect(line >= 1 && line <= kLastLine, "on a line from 1 to 1,000,000");
    span = {static_cast<FileId>(source - sources_.begin()), line - 1, line - 1};
  }

  void Read(const json& given, Value& value) const {
    std::optional<std::string> known;
    std::optional<std::string> fallback;
    std::vector<std::string> parts;
    std::vector<std::string> replaced_by;
    std::vector<std::string> changed_by;
    FactsReader field(sources_, given, key_);
    field("value", known);
    field("fallback", fallback);
    field("parts", parts);
    field("replaced_by", replaced_by);
    field("changed_by", changed_by);
    value = {.certainty = known              ? Certainty::kKnown
                          : fallback         ? Certainty::kReplaceable
                          : parts.size() > 1 ? Certainty::kHoles
                                             : Certainty::kUnknown,
             .text = known.value_or(fallback.value_or(Join(parts, {&kHole, 1})))};
    if (!value.IsKnown()) value.cause = {Cause::kNotExported};
    if (!changed_by.empty()) value.cause = {Cause::kChangedBy, Join(changed_by, {&kVariableSeparator, 1})};
    if (!replaced_by.empty()) value.cause = {Cause::kVariable, Join(replaced_by, {&kVariableSeparator, 1})};
    field("type", value.type);
    field("location", value.span);
  }

  void Read(const json& given, Settings& settings) const {
    Visibility visibility = Visibility::kClosed;
    bool may_set_any = false;
    std::vector<Setting> values;
    FactsReader field(sources_, given, key_);
    field("visibility", visibility);
    field("may_set_any", may_set_any);
    field("values", values);
    Expect(values.size() <= kMostSettings, "a list of at most 10,000");
    for (Setting& setting : values) {
      setting.key_span = setting.key_span.Or(setting.value.span);
      settings.Set(std::move(setting));
    }
    if (visibility == Visibility::kPartial) settings.MarkPartial();
    if (visibility == Visibility::kOpen)
      settings.Open(may_set_any ? Cause{Cause::kChangedBy, "a source of variables"} : Cause{Cause::kNotExported}, {});
  }

  void Read(const json& given, Version& version) const {
    const std::optional<Version> parsed = ParseVersion(TextOf(given));
    Expect(parsed.has_value(), "a version");
    version = *parsed;
  }

  void Read(const json& given, const Maker*& maker) const {
    const auto* const found = std::ranges::find(facts::kMakers, TextOf(given), &Maker::name);
    maker = found != facts::kMakers.end() ? *found : &kExportedMaker;
  }

  void Read(const json& given, Library& library) const {
    std::string name;
    FactsReader field(sources_, given, key_);
    field("name", name);
    const std::optional<Library> parsed = ParseLibrary(name);
    if (!parsed)
      throw UsageError(fmt::format(
          "the facts file names the client library \"{}\", which this release does not know; upgrade kafkalint", name));
    library = *parsed;
    field("version", library.version);
  }

  const std::vector<FactsSource>& sources_;
  const json& object_;
  const char* key_;
};

/// The parser's own callback could tell this too, but makes it quadratic.
bool IsTooDeep(std::string_view text) {
  int depth = 0;
  bool is_in_text = false;
  for (std::size_t i = 0; i < text.size() && depth <= kDeepestFact; ++i) {
    if (text[i] == '\\')
      ++i;
    else if (text[i] == '"')
      is_in_text = !is_in_text;
    else if (!is_in_text && (text[i] == '[' || text[i] == '{'))
      ++depth;
    else if (!is_in_text && (text[i] == ']' || text[i] == '}'))
      --depth;
  }
  return depth > kDeepestFact;
}

json ParseFacts(std::string_view text) {
  if (IsTooDeep(text)) Broken("it is nested too deeply");
  try {
    return json::parse(text);
  } catch (const json::parse_error& error) {
    const std::string_view read = text.substr(0, error.byte);
    if (LooksLikeFacts(text))
      Broken(fmt::format("it is not valid JSON at line {}", std::ranges::count(read, '\n') + 1));
  } catch (const json::exception&) {
    Broken("it has a number that is too large");
  }
  return {};
}

void CheckVersion(const json& root) {
  const json version = root.is_object() ? root.value("version", json()) : json();
  if (version.is_number_integer() && version > kFactsVersion) {
    throw UsageError(fmt::format(
        "the facts file has version {}, which is newer than version {} that this release reads; upgrade kafkalint",
        version.dump(), kFactsVersion));
  }
  if (version.is_number_integer() && version < kFactsVersion)
    throw UsageError(
        fmt::format("the facts file has version {}, which no release writes; export it again", version.dump()));
  if (!version.is_number_integer() || root.value("kind", json()) != kFactsKind)
    throw UsageError("this is no facts file; --context takes a folder, or the output of `kafkalint export`");
}

std::vector<FactsSource> SourcesOf(const json& root) {
  const std::vector<FactsSource> none;
  std::vector<FactsSource> sources;
  const auto list = root.find("sources");
  if (list == root.end() || !list->is_array()) Broken("\"sources\" must be a list");
  for (const json& item : *list) {
    FactsSource source;
    FactsReader field(none, item, "sources");
    field("file", source.path);
    field("digest", source.digest);
    if (source.path.empty() || JoinPath("", source.path) != source.path)
      Broken("a source must be a path inside its repository");
    sources.push_back(std::move(source));
  }
  std::ranges::sort(sources, {}, &FactsSource::path);
  if (std::ranges::adjacent_find(sources, {}, &FactsSource::path) != sources.end()) Broken("a source is listed twice");
  return sources;
}

void CheckReferences(const Exported& exported) {
  std::set<std::string_view> workloads;
  for (const auto* list : {&exported.workloads, &exported.possible_workloads}) {
    for (const Workload& workload : *list) {
      if (!workload.span.InSource()) Broken("a workload has no location");
      if (workload.module && list == &exported.workloads) workloads.insert(workload.id);
    }
  }
  for (const ExportedProgram& program : exported.programs) {
    const Application& application = program.application;
    const auto lacks_client = [&](const auto& use) { return use.client && *use.client >= application.clients.size(); };
    if (std::ranges::any_of(application.listeners, lacks_client) ||
        std::ranges::any_of(application.sends, lacks_client))
      Broken(fmt::format("\"{}\" uses a client that it does not have", application.name));
    if (std::ranges::any_of(application.clients, [](const Client& client) { return client.role > Role::kStreams; }))
      Broken(fmt::format("\"{}\" has a client with the role of no client", application.name));
    if (!application.workload_id.empty() && !workloads.contains(application.workload_id))
      Broken(fmt::format("the workload of \"{}\" is not among the \"workloads\"", application.name));
  }
}

}  // namespace

Facts ReadFacts(std::string_view text) {
  const json root = ParseFacts(text);
  CheckVersion(root);
  Facts facts = {.sources = SourcesOf(root)};
  FactsReader field(facts.sources, root, "the file");
  field("repository", facts.repository);
  facts::Fields(field, facts.exported);
  CheckReferences(facts.exported);
  return facts;
}

}  // namespace kafkalint
