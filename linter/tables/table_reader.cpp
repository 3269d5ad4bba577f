#include "linter/tables/table_reader.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <limits>

#include "linter/files/workspace.h"
#include "linter/project_config.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::string Choices(std::string_view word, TableReader::Words valid) {
  if (const auto nearest = NearestWord(Lower(word), valid)) return fmt::format(R"(did you mean "{}"?)", *nearest);
  return "use one of " + Join(std::vector<std::string>(valid.begin(), valid.end()), ", ");
}

}  // namespace

void TableReader::Refuse(Span span, const std::string& message) const {
  const Location at = workspace_.Locate(span);
  throw ConfigError(fmt::format("{}:{}:{}", at.file, at.line, at.column), span, message);
}

const std::vector<Node>& TableReader::Entries(const Node& table) const {
  if (table && !table.IsMap()) Refuse(table.span, fmt::format(R"("{}" must be a table)", table.key));
  return table.children;
}

const std::vector<Node>& TableReader::Tables(const Node& list) const {
  if (list && (!list.IsList() || !std::ranges::all_of(list.children, &Node::IsMap))) {
    Refuse(list.key_span, fmt::format("write it as [[{}]]", list.key));
  }
  return list.children;
}

void TableReader::Allow(const Node& table, Words keys) const {
  for (const Node& entry : Entries(table)) {
    if (std::ranges::find(keys, entry.key) != keys.end()) continue;
    Refuse(entry.key_span, fmt::format(R"(unknown key "{}"; {})", entry.key, Choices(entry.key, keys)));
  }
}

Value TableReader::Text(const Node& node) const {
  if (!node.IsScalar() || !node.quoted) Refuse(node.span, "expected a string here");
  return node.ToValue();
}

std::vector<Value> TableReader::Texts(const Node& node) const {
  if (node && !node.IsList()) return {Text(node)};
  std::vector<Value> texts;
  texts.reserve(node.children.size());
  for (const Node& item : node.children) texts.push_back(Text(item));
  return texts;
}

Value TableReader::Word(const Node& node, Words valid) const {
  Value word = Text(node);
  if (std::ranges::find(valid, word.text) != valid.end()) return word;
  Refuse(node.span, fmt::format(R"("{}" cannot be "{}"; {})", node.key, word.text, Choices(word.text, valid)));
}

void TableReader::ReadCount(const Node& node, std::optional<Value>& count) const {
  if (!node) return;
  count = node.ToValue();
  const std::int64_t number = count->AsInteger().value_or(0);
  if (node.IsScalar() && !node.quoted && number >= 1 && number <= std::numeric_limits<int>::max()) return;
  Refuse(node.span, fmt::format(R"("{}" must be a whole number from 1 to 2147483647{})", node.key,
                                node.quoted ? ", without quotes" : ""));
}

/// TOML reads an unquoted `min.insync.replicas = 2` as nested tables.
void TableReader::ReadSettings(const Node& table, Settings& settings, const std::string& prefix) const {
  for (const Node& entry : Entries(table)) {
    if (entry.IsMap()) {
      ReadSettings(entry, settings, prefix + entry.key + ".");
    } else {
      settings.Set({.key = prefix + entry.key, .key_span = entry.key_span, .value = entry.ToValue()});
    }
  }
}

Value TableReader::Pattern(const Node& node) const {
  Value text = Text(node);
  const RE2 pattern(text.text, RE2::Quiet);
  if (!pattern.ok()) Refuse(text.span, "not a regular expression: " + pattern.error());
  return text;
}

}  // namespace kafkalint
