#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "kafka/library/client_library.h"
#include "linter/context/facts.h"
#include "linter/context/facts_fields.h"
#include "linter/stable_hash.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using nlohmann::ordered_json;

std::string Dump(const ordered_json& json) { return json.dump(-1, ' ', false, ordered_json::error_handler_t::replace); }

class FactsWriter {
 public:
  explicit FactsWriter(const std::vector<FactsSource>& sources) : sources_(sources) {}

  void operator()(const char* key, auto& member) {
    ordered_json json = Write(member);
    const bool is_blank = json.empty() || json == false || (json.is_string() && json.get_ref<std::string&>().empty());
    if (!is_blank) object_[key] = std::move(json);
  }
  template <typename T>
  void operator()(const char* key, std::optional<T>& member) {
    if (member) object_[key] = Write(*member);
  }

  template <typename T>
  ordered_json Write(T& part) const {
    if constexpr (std::is_enum_v<T>) {
      return Split(facts::NamesOf(part), ' ')[static_cast<std::size_t>(part)];
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
      return part;
    } else {
      FactsWriter inner(sources_);
      facts::Fields(inner, part);
      return std::move(inner.object_);
    }
  }

 private:
  template <typename T>
  ordered_json Write(std::vector<T>& items) const {
    ordered_json list = ordered_json::array();
    for (T& item : items) list.push_back(Write(item));
    return list;
  }

  ordered_json Write(Span& span) const {
    if (!span.InSource()) return {};
    return {{"file", sources_[span.file].path}, {"line", span.begin + 1}};
  }

  ordered_json Write(Value& value) const {
    FactsWriter field(sources_);
    if (value.IsKnown()) field.object_[value.certainty == Certainty::kKnown ? "value" : "fallback"] = value.text;
    if (value.certainty == Certainty::kHoles) field.object_["parts"] = Split(value.text, kHole);
    if (value.type != ValueType::kText) field("type", value.type);
    if (!value.cause.name.empty())
      field.object_[value.cause.kind == Cause::kVariable ? "replaced_by" : "changed_by"] =
          Split(value.cause.name, kVariableSeparator);
    field("location", value.span);
    return std::move(field.object_);
  }

  ordered_json Write(Settings& settings) const {
    FactsWriter field(sources_);
    std::vector<Setting> values(settings.begin(), settings.end());
    std::ranges::sort(values, {}, &Setting::key);
    for (Setting& setting : values) {
      if (setting.key_span == setting.value.span) setting.key_span = {};
    }
    Visibility visibility = settings.visibility();
    bool may_set_any = MaySetAnyVariable(settings.gap().cause);
    if (visibility != Visibility::kClosed) field("visibility", visibility);
    field("may_set_any", may_set_any);
    field("values", values);
    return std::move(field.object_);
  }

  static ordered_json Write(Version& version) {
    return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
  }
  static ordered_json Write(const Maker*& maker) { return maker->name; }
  static ordered_json Write(Library& library) {
    ordered_json json = {{"name", library->name}};
    if (library.version) json["version"] = Write(*library.version);
    return json;
  }

  const std::vector<FactsSource>& sources_;
  ordered_json object_ = ordered_json::object();
};

/// With one item a line, the difference between two exports is easy to read.
std::string SortedLines(const ordered_json& list) {
  std::set<std::string> lines;
  for (const ordered_json& item : list) lines.insert(Dump(item));
  return lines.empty() ? "[]" : fmt::format("[\n    {}\n  ]", Join(std::vector(lines.begin(), lines.end()), ",\n    "));
}

}  // namespace

std::string DigestOf(std::string_view text) { return fmt::format("{:016x}", StableHash(ReplaceAll(text, "\r", ""))); }

std::string WriteFacts(Facts facts) {
  ordered_json sources = ordered_json::array();
  for (const FactsSource& source : facts.sources) sources.push_back({{"file", source.path}, {"digest", source.digest}});
  std::string text =
      fmt::format("{{\n  \"version\": {},\n  \"kind\": \"{}\",\n  \"repository\": {},\n  \"sources\": {}",
                  kFactsVersion, kFactsKind, Dump(facts.repository), SortedLines(sources));
  ordered_json lists = FactsWriter(facts.sources).Write(facts.exported);
  auto add = [&](const char* key, const auto& /*list*/) {
    text += fmt::format(",\n  \"{}\": {}", key, SortedLines(lists[key]));
  };
  facts::Fields(add, facts.exported);
  return text + "\n}\n";
}

}  // namespace kafkalint
