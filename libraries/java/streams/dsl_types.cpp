#include <algorithm>
#include <array>

#include "kafka/catalog/serializations.h"
#include "languages/jvm/library_types.h"
#include "languages/jvm/payload_types.h"
#include "languages/jvm/static_types.h"
#include "libraries/java/streams/dsl.h"
#include "model/text.h"

// The types of keys and values from operator to operator, and the places where they meet a serde.
namespace kafkalint::java_client::streams {
namespace {

constexpr std::array kBothParts = {RecordPart::kKey, RecordPart::kValue};

bool IsOperatorAmong(const Step& step, std::string_view methods) {
  return std::ranges::count(kafkalint::Split(methods, '|'), step.method) > 0;
}

TypeName TypeReadBy(const std::optional<Value>& serde) {
  const Serialization* known = serde ? FindSerialization(*serde) : nullptr;
  if (known == nullptr || known->type.empty()) return {};
  return {known->type == "byte[]" ? "ByteArray" : std::string(known->type)};
}

/// Each operator may wrap its input's type, so without a limit types would grow with the topology.
void DropDeepArguments(TypeName& type, int levels = 2) {
  if (levels == 0) type.arguments.clear();
  for (TypeName& argument : type.arguments) DropDeepArguments(argument, levels - 1);
}

}  // namespace

Dsl::Carried Dsl::Returned(const Step& step, std::size_t function, std::initializer_list<TypeName> arguments) {
  return {jvm::ResultTypeOf(classes_, step[function], {arguments.begin(), arguments.size()}), step.SpanOf(function)};
}

Dsl::Types Dsl::OrDeclared(Types types, const Object* stream) {
  for (Carried& each : types) DropDeepArguments(each.type);
  const auto declared = declared_.find(stream);
  for (std::size_t i = 0; i < types.size() && declared != declared_.end(); ++i) {
    const TypeName written = jvm::TypeArgumentOf(declared->second, i);
    if (!jvm::PayloadTypeOf(classes_, types[i].type, {}) && !written.name.empty()) types[i].type = written;
    if (!types[i].span.InSource()) types[i].span = span_;
  }
  return types;
}

Dsl::Types Dsl::SourceTypes(const Step& step, const SerdePair& stated) {
  Types types;
  const SerdePair serdes = stated.Or(defaults_);
  const Options options = Given("Consumed").type.empty() ? Given("Materialized") : Given("Consumed");
  for (std::size_t i = 0; i < types.size(); ++i) {
    const std::optional<Value>& serde = i == 0 ? serdes.key : serdes.value;
    const TypeName read = TypeReadBy(serde);
    types[i] = {read.name.empty() ? options.serde_types[i] : read, span_, i == 0 && step.method == "stream"};
    if (!read.name.empty() && !(i == 0 ? stated.key : stated.value)) types[i].is_read_by_default = true;
  }
  return types;
}

Dsl::Types Dsl::TypesAfter(const Step& step, const Flow& input, const Flow& result) {
  if (input.kind == kBuilder) return SourceTypes(step, result.serdes);
  const auto& [key, value] = input.types;
  const auto returned = [&, k = key.type, v = value.type] { return Returned(step, 0, {k, v}); };
  const auto item = [](const Carried& list) { return Carried{jvm::TypeArgumentOf(list.type, 0), list.span}; };
  const auto pair = [](const Carried& both) {
    return Types{Carried{jvm::TypeArgumentOf(both.type, 0), both.span},
                 Carried{jvm::TypeArgumentOf(both.type, 1), both.span}};
  };
  if (step.method == "map" || (step.method == "groupBy" && input.kind == kTable)) return pair(returned());
  if (step.method == "flatMap") return pair(item(returned()));
  if (step.method == "mapValues") return {key, returned()};
  if (step.method == "flatMapValues") return {key, item(returned())};
  if (IsOperatorAmong(step, "selectKey|groupBy") || (step.method == "toStream" && result.is_rekeyed))
    return {returned(), value};
  if (IsOperatorAmong(step, "count|reduce|aggregate")) {
    Types table = AggregatedTypes(step, input);
    if (input.windows != Windows::kNone) table[0] = {{"org.apache.kafka.streams.kstream.Windowed", {key.type}}, span_};
    return table;
  }
  if (IsOperatorAmong(step, "join|leftJoin|outerJoin")) {
    const auto other = flows_.find(step[0].object);
    if (other == flows_.end()) return {};
    const bool has_selector = other->second.kind == kGlobalTable || (input.kind == kTable && step[2].IsFunction());
    return {key, Returned(step, has_selector ? 2 : 1, {key.type, value.type, other->second.types[1].type})};
  }
  if (step.method.ends_with("Values")) return {key, {}};
  const bool keeps_both =
      IsOperatorAmong(step,
                      "filter|filterNot|peek|merge|split|<branch>|<predicate>|repartition|toTable|toStream|"
                      "groupByKey|windowedBy|emitStrategy|suppress|through");
  return keeps_both ? input.types : Types();
}

Dsl::Types Dsl::AggregatedTypes(const Step& step, const Flow& grouped) {
  Types types = grouped.types;
  // Records without a key are dropped on the way.
  types[0].may_be_absent = false;
  if (step.method == "count") types[1] = {{"Long"}, span_};
  if (step.method != "aggregate") return types;
  types[1] = Returned(step, 0, {});
  types[1] = OrDeclared(types, step.result)[1];
  return types;
}

void Dsl::NoteUse(SerdeUse::Site site, std::string_view options, const SerdePair& serdes, const Types& types,
                  std::vector<SerdeUse>& uses) {
  for (const RecordPart part : kBothParts) {
    const bool is_key = part == RecordPart::kKey;
    const Carried& carried = types[is_key ? 0 : 1];
    const std::optional<Value>& stated = is_key ? serdes.key : serdes.value;
    SerdeUse use = {.site = site,
                    .part = part,
                    .method = std::string(method_),
                    .options = options,
                    .span = span_,
                    .type = jvm::PayloadTypeOf(classes_, carried.type, carried.span),
                    .serde = stated   ? stated
                             : is_key ? defaults_.key
                                      : defaults_.value,
                    .is_default = !stated};
    use.type.may_be_absent = carried.may_be_absent;
    uses.push_back(std::move(use));
  }
}

/// A function casts its arguments to the stream's declared types, whatever the source has read.
void Dsl::NoteFunction(const Step& step, Flow& input) {
  const auto declared = declared_.find(step.input);
  const bool takes_records =
      IsOperatorAmong(step, "filter|filterNot|peek|foreach|selectKey|groupBy|map|mapValues|flatMap|flatMapValues");
  Carried& value = input.types[1];
  if (declared == declared_.end() || !takes_records || !step[0].IsFunction() || !value.is_read_by_default) return;
  const TypeName written = jvm::TypeArgumentOf(declared->second, 1);
  const PayloadType expected = jvm::PayloadTypeOf(classes_, written, span_);
  if (!expected || expected.name == jvm::BasicNameOf(value.type)) return;
  uses_.push_back({.site = SerdeUse::Site::kFunction,
                   .method = std::string(method_),
                   .options = "Consumed",
                   .span = value.span,
                   .type = expected,
                   .serde = defaults_.value,
                   .is_default = true});
  // What follows is judged as if this were mended.
  value = {};
}

}  // namespace kafkalint::java_client::streams
