#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "resolve/code/call.h"

// The objects that configure an operator: Consumed, Materialized, Named and their like, and stores and serdes.
namespace kafkalint::java_client::streams {

/// Class names. An absent one is left to what comes before, and in the end to the default.
struct SerdePair {
  std::optional<Value> key;
  std::optional<Value> value;

  SerdePair Or(const SerdePair& other) const { return {key ? key : other.key, value ? value : other.value}; }
};

struct Options {
  /// The simple name of its class. Empty where an operator was given none.
  std::string_view type;
  std::optional<Value> name;
  SerdePair serdes;
  /// What the code shows the key's and the value's serde to be for.
  std::array<TypeName, 2> serde_types;
  /// See StreamsTopic::value_serde_settings.
  std::optional<Settings> value_serde_settings;
  /// That of the other side of a join.
  std::optional<Value> other_value_serde;
  bool is_logged = true;
  std::optional<Value> partitions;
  /// A StreamJoined's common name for its stores, and the names of the two stores that it supplies itself.
  std::optional<Value> store_name;
  std::optional<Value> this_store;
  std::optional<Value> other_store;
  /// A Joined's grace period or a JoinWindows' newer semantics make the join hold records back in one more store.
  bool holds_back = false;
};

std::span<const ApiRow> OptionRows();

/// Nothing for any other value, or where unseen code may have changed it.
std::optional<Options> OptionsIn(const Datum& datum);
/// Options of which only the class is known.
Options UnknownOptions(std::string_view type, const Value& cause);
/// A copy that later changes to the options do not reach. Any other value is returned as it is.
Datum Frozen(Evaluator& run, const Datum& datum);
/// What a Branched does with its stream: "function" or "consumer". Unassigned for neither.
const Datum& ChainOf(const Datum& branched, std::string_view kind);
/// The class of a serde, serializer or deserializer. Nothing for null.
std::optional<Value> SerdeClassOf(const Datum& serde);

}  // namespace kafkalint::java_client::streams
