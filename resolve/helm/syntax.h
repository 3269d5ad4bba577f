#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "resolve/helm/datum.h"

// The syntax of Go's text/template.
namespace kafkalint::helm {

struct Pipeline;

/// An operand, with the fields that follow it.
struct Term {
  enum class Kind : std::uint8_t { kLiteral, kDot, kVariable, kFunction, kPipeline };

  Kind kind = Kind::kDot;
  Datum literal;
  std::string name;
  std::vector<std::string> fields;
  /// One, for what stands in parentheses.
  std::vector<Pipeline> inner;
};

struct Pipeline {
  std::vector<std::string> variables;
  /// `=` and not `:=`.
  bool assigns = false;
  /// Each is a function or a value, and its arguments.
  std::vector<std::vector<Term>> commands;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind : std::uint8_t { kText, kAction, kIf, kWith, kRange, kTemplate, kBreak, kContinue };

  Kind kind = Kind::kText;
  /// The text, or the name of the template.
  Text text;
  Pipeline pipeline;
  Block body;
  Block otherwise;
  /// Where the action is.
  Span span;
  /// Only white space is before it on its line.
  bool starts_line = false;
};

struct Template {
  Block body;
  /// In the order of the text.
  std::deque<std::pair<std::string, Block>> definitions;
  /// What the literals point to.
  std::deque<Text> strings;
};

/// Null where Go would refuse the text, or where it is nested too deep.
std::unique_ptr<Template> ParseTemplate(const Text& source);

}  // namespace kafkalint::helm
