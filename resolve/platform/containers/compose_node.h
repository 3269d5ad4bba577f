#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "model/settings.h"

namespace kafkalint {

/// A part of a compose file after interpolation, in one syntax. A list that compose merges is a map here, by what tells
/// its items apart: variables by name, mounts by target.
struct ComposeNode {
  enum class Kind : std::uint8_t {
    kAbsent,
    kValue,  ///< A later file replaces it whole. Its children are its options, or the words of a command.
    kMap,    ///< A later file adds to it.
  };

  Kind kind = Kind::kAbsent;
  /// Compose holds this map as a list, out of which a tag cannot take an entry.
  bool is_list = false;
  /// A variable that is named without a value.
  bool is_passed = false;
  std::string key;
  Span key_span;
  /// A path is relative to the root of the analysis.
  Value value;
  std::vector<ComposeNode> children;
  /// Why the map may have other entries, as an unknown value.
  std::optional<Value> gap;
  /// The keys of the entries that it replaced.
  std::vector<Span> overrode;
  /// The texts of those entries.
  std::vector<std::string> former_texts;
  /// For a command: how it is written, and what it was interpolated with.
  const Node* written = nullptr;
  std::shared_ptr<const Settings> variables;

  static ComposeNode Of(Value value);
  static ComposeNode Map();

  explicit operator bool() const { return kind != Kind::kAbsent; }
  const ComposeNode& operator[](std::string_view name) const;
  ComposeNode* Find(std::string_view name);
  /// The value's text, in which a hole stands for what is unknown. Empty for an absent node.
  std::string Text() const;

  /// Lays an entry over the one of its key.
  void Add(ComposeNode entry);
  /// Lays a later file's part over this one.
  void Merge(ComposeNode later);
  /// Something that was not read may change any of it.
  void Doubt(const Value& why);
  /// Takes out what `!reset` and `!override` mark in the same part of a later file.
  void Clear(const Node& later);
};

}  // namespace kafkalint
