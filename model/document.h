#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/span.h"
#include "model/value.h"

namespace kafkalint {

enum class Syntax : std::uint8_t {
  kProperties,
  kSpringProperties,
  kIni,
  kYaml,
  kPlainYaml,  ///< No template renders it, so `{{ }}` is text.
  kToml,
  kJson,
  kXml,
  kDotEnv,
  kHcl,
  kDockerfile,
  kShell,
  kHocon
};

struct Rendering;

/// A tree of keys and values. A .properties file is one flat map. An XML element is a map of its attributes (`@name`)
/// and child elements, or a scalar where it holds only text.
struct Node {
  enum class Kind : std::uint8_t { kNull, kScalar, kList, kMap };
  /// A YAML tag other than those of the plain types. Compose gives `!reset` and `!override` a meaning.
  /// A template's renderer sets the last two: a parameter's default, and a name that only serves to refer to things.
  enum class Tag : std::uint8_t { kNone, kReset, kOverride, kUnknown, kReplaceable, kGuess };

  Kind kind = Kind::kNull;
  /// The source marks the scalar as a string (quotes, a block), so it is not read as a number or a boolean.
  bool quoted = false;
  Tag tag = Tag::kNone;
  /// Its key in the parent map.
  std::string key;
  Span key_span;
  /// A scalar's text with escapes resolved.
  std::string text;
  /// The value as it is written, quotes included.
  Span span;
  /// In source order, duplicate keys included. YAML's aliases and merges are already applied.
  std::vector<Node> children;
  /// For a scalar that a template made, and that may be parsed again.
  std::shared_ptr<const Rendering> rendering;

  bool IsScalar() const { return kind == Kind::kScalar; }
  bool IsList() const { return kind == Kind::kList; }
  bool IsMap() const { return kind == Kind::kMap; }
  /// The last child with this key.
  const Node* Find(std::string_view name) const;
  /// As Find, but a null node where there is none, so that look-ups chain: `root["spec"]["replicas"]`.
  const Node& operator[](std::string_view name) const;
  explicit operator bool() const { return kind != Kind::kNull; }
  /// A scalar as it is, a list of scalars joined by commas, and unknown for the rest.
  Value ToValue() const;
};

/// Why a file could not be read to its end.
struct FileProblem {
  enum class Kind : std::uint8_t { kSyntax, kUnreadable, kLimit };

  Kind kind = Kind::kSyntax;
  /// Never quotes the file's text, which may be a secret.
  std::string message;
  Span span;
  /// The remedy, where it is not the usual one of its kind.
  std::string help;
};

struct Document {
  /// One for each document of the file.
  std::vector<Node> roots;
  /// With a problem, `roots` holds only the documents that were complete before it.
  std::optional<FileProblem> problem;
  /// The file is a template (Helm, Jinja) that is rendered before anything reads it, so its syntax is no fault.
  bool is_template = false;
};

/// The syntax that a file's name implies.
std::optional<Syntax> SyntaxOf(std::string_view path);

}  // namespace kafkalint
