#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"

namespace kafkalint::terraform {

/// A value of Terraform's language, at the place that gives it.
struct Term {
  /// A tuple is a list, and an object a map. An error is what `try` and `can` catch.
  enum class Type : std::uint8_t { kNull, kBool, kNumber, kString, kList, kSet, kMap, kUnknown, kError };

  static Term Unknown(Span span) { return {.type = Type::kUnknown, .span = span}; }
  static Term Error(Span span) { return {.type = Type::kError, .span = span}; }
  static Term Bool(bool holds, Span span) {
    return {.type = Type::kBool, .text = holds ? "true" : "false", .span = span};
  }
  /// Terraform counts with 512 bits. Only a number that a double holds exactly gets a text.
  static Term Number(double number, Span span, bool is_exact = true);
  static Term String(std::string text, Span span);
  /// An error among the items makes the whole an error.
  static Term Collection(Type type, std::vector<Term> items, Span span);
  /// A string where it is quoted, else a boolean or a number.
  static Term Literal(const Node& scalar);

  bool Is(Type other) const { return type == other; }
  bool IsSequence() const { return type == Type::kList || type == Type::kSet; }
  bool IsPrimitive() const { return type == Type::kBool || type == Type::kNumber || type == Type::kString; }
  bool IsTrue() const { return type == Type::kBool && text == "true"; }
  /// No part of it is unknown.
  bool IsKnown() const;
  /// A map that may have more keys.
  bool IsOpen() const;
  /// The last entry with this key.
  const Term* Find(std::string_view name) const;
  /// The items as a loop meets them: a map's by key, and each key once.
  std::vector<const Term*> InOrder() const;
  Term Keyed(std::string name, Span name_span) &&;
  /// What is not known is a scalar with a hole.
  Node ToNode() const;

  Type type = Type::kNull;
  /// Of a primitive, as a string has it. A string may have holes.
  std::string text;
  double number = 0;
  Span span;
  /// Its key in a map. A hole stands for any number of unknown keys.
  std::string key;
  Span key_span;
  /// Where a map's entry is written, if that only refers to the value.
  Span reference;
  /// The text stands in the source as it is, but for its `items`: what `${...}` at their `key_span` put into it.
  bool is_written = false;
  std::vector<Term> items;
};

/// To another primitive type; an error where Terraform refuses.
Term Converted(Term term, Term::Type type);
/// To a variable's type, with the defaults of its optional attributes.
Term Constrained(Term term, const Node& type);
/// Gives the terms one type, as a list or a condition does: a number beside a string becomes a string.
void Unify(std::span<Term* const> terms);
/// A list, set or map of one type. A set is sorted, and unknown where its order is Terraform's own.
Term Uniform(Term::Type type, Term collection);
/// Nothing where it cannot be told.
std::optional<bool> AreEqual(const Term& a, const Term& b);
/// Of a literal, or of a document's root.
Term FromConstant(const Node& node);

}  // namespace kafkalint::terraform
