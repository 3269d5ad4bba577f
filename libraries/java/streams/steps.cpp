#include "libraries/java/streams/steps.h"

#include <algorithm>
#include <array>

#include "languages/jvm/evaluator.h"
#include "libraries/java/streams/options.h"
#include "model/text.h"
#include "resolve/code/overloads.h"

namespace kafkalint::java_client::streams {
namespace {

/// Any stream, table or grouping of the DSL. Its "builder" has a "StreamsStep" for each call as its items.
constexpr std::string_view kStreamApi = "Stream";
/// The streams that a split returns, as its fields behind a '#'.
constexpr std::string_view kBranchesApi = "StreamBranches";

constexpr std::size_t kMostSteps = 5'000;

Object& BuilderOf(Object& object) { return object["builder"].object != nullptr ? *object["builder"].object : object; }

Datum NewPartOf(Call& call, std::string_view api) {
  Datum part = call.run.NewObject(std::string(api), call.span);
  part.object->fields["builder"].datum.object = &BuilderOf(call.self());
  return part;
}

Object& Record(Call& call, const Datum& result) {
  Object& builder = BuilderOf(call.self());
  Datum step = call.run.NewObject("StreamsStep", call.span);
  std::vector<Datum> arguments;
  std::vector<Datum> places;
  for (std::size_t i = 0; i < call.size(); ++i) {
    arguments.push_back(Frozen(call.run, call[i]));
    places.push_back(UnknownDatum({}, call.SpanOf(i)));
  }
  step.object->fields = {{"method", {KnownDatum(std::string(call.name), call.span)}},
                         {"input", {call.receiver.As(kStreamApi) != nullptr ? call.receiver : Datum()}},
                         {"result", {result}},
                         {"places", {call.run.NewList(std::move(places), call.span)}},
                         {"arguments", {call.run.NewList(std::move(arguments), call.span)}}};
  if (!call.run.IsCertain(builder.born))
    step.object->fields["doubt"].datum = UnknownDatum({Cause::kCondition, "a part of the topology"}, call.span);
  if (builder.items.size() < kMostSteps) {
    builder.items.push_back(step);
  } else {
    DoubtBuilder(builder, Value::Unknown({Cause::kLimit, "the topology"}, call.span));
  }
  return *step.object;
}

/// What `stores()` of a processor's supplier returns. A lambda has no such method.
Datum StoresOf(Call& call, const Datum& supplier) {
  const Object* object = supplier.object;
  if (object == nullptr) return UnknownDatum({Cause::kUnfollowedSource, "a processor"}, supplier.value.span);
  if (object->kind == Object::Kind::kInstance) {
    const auto has_it = [](ClassRef type) { return !type->FunctionsNamed("stores").empty(); };
    if (std::ranges::any_of(call.run.program().Lineage(object->owner), has_it))
      return static_cast<jvm::JvmEvaluator&>(call.run).CallBack(supplier, "stores", {}, call.span);
  } else if (!supplier.IsFunction()) {
    const bool is_anonymous =
        AfterLast(object->class_name, '.').ends_with("Supplier") && !jvm::ApiNameOf(object->class_name).empty();
    if (!is_anonymous ||
        call.run.program().loader().Mentions(object->span.file, std::array{std::string_view("stores(")}))
      return UnknownDatum({Cause::kUnfollowedSource, "a processor"}, object->span);
  }
  return NullDatum(call.span);
}

/// Kotlin lets a project overload an operator for its own types, as in `builder.stream(Topics.orders)`.
std::optional<Datum> RunExtension(Call& call) {
  const Object* first = call[0].object;
  if (first == nullptr || !first->owner || !call.scope.owner) return std::nullopt;
  jvm::ClassPath& classes = jvm::ClassesOf(call);
  for (const ClassRef owner : {call.scope.owner, classes.FindStaticOwner(call.scope.owner, call.name)}) {
    const MethodRef method = owner ? BestOverload(classes, owner, call) : MethodRef{};
    if (method.function == nullptr || !method.function->is_extension) continue;
    const std::vector<Variable>& parameters = method.function->parameters;
    if (std::ranges::count(classes.Lineage(first->owner), classes.FindClass(method.owner, parameters[0].type.name)) ==
        0)
      continue;
    std::vector<Datum> arguments(parameters.size(), {.unassigned = true});
    for (std::size_t i = 0; i < std::min(call.size(), parameters.size()); ++i) {
      const bool is_named = i < call.written.size() && call.written[i].kind == Expr::Kind::kNamed;
      const auto named =
          is_named ? std::ranges::find(parameters, call.written[i].text, &Variable::name) : parameters.end();
      arguments[named != parameters.end() ? static_cast<std::size_t>(named - parameters.begin()) : i] = call[i];
    }
    arguments.push_back(call.receiver);
    return call.run.Invoke(method.owner, *method.function, call.scope.self, std::move(arguments));
  }
  return std::nullopt;
}

/// Under a condition, `stream = stream.filter(...)` would leave a variable that is neither stream. So there one object
/// stands for both.
Datum Operate(Call& call, bool keeps_type) {
  if (std::optional<Datum> result = RunExtension(call)) return *std::move(result);
  const bool stands_for_both = keeps_type && !call.run.IsCertain(call.self().born);
  Datum result = stands_for_both ? Datum{call.receiver.value, call.receiver.object} : NewPartOf(call, kStreamApi);
  Object& step = Record(call, result);
  if (ContainsIgnoreCase(call.name, "transform") || call.name.starts_with("process"))
    step.fields["stores"].datum = StoresOf(call, call[0]);
  ReturnUnknown(call);
  return result;
}

Datum AnyOperator(Call& call) { return Operate(call, false); }

Datum AddToTopology(Call& call) {
  Object& step = Record(call, {});
  if (call.name == "addProcessor") step.fields["stores"].datum = StoresOf(call, call[1]);
  ReturnUnknown(call);
  return call.receiver;
}

Datum LoseTrack(Call& call) {
  call.run.Escape(call.receiver, call.span);
  return ReturnUnknown(call);
}

/// In Kotlin's `apply` or an extension, a call such as `emptySet()` is tried on the receiver too. It can only be an
/// extension from another library if the file imports it from one.
bool IsFreeFunction(const Call& call) {
  const Scope* scope = &call.scope;
  while (scope != nullptr && !(scope->receiver && scope->receiver->object == call.receiver.object))
    scope = scope->parent;
  if (scope == nullptr || !scope->owner) return false;
  return std::ranges::none_of(scope->owner.file->imports, [&](const Import& import) {
    if (import.alias != "*") return import.alias == call.name && jvm::ApiNameOf(import.path).empty();
    // An extension in the project's own packages would have been found.
    const std::string folder = "/" + ReplaceAll(import.path, ".", "/");
    const auto is_in_it = [&](const SourceFile* file) { return Contains(file->path, folder); };
    return jvm::ApiNameOf(import.path + ".Any").empty() &&
           std::ranges::none_of(jvm::ClassesOf(call).sources(), is_in_it);
  });
}

Datum OtherBuilderMethod(Call& call) { return IsFreeFunction(call) ? ReturnUnknown(call) : LoseTrack(call); }

Datum OtherStreamMethod(Call& call) {
  constexpr std::string_view kOperators =
      "to|toStream|toTable|foreach|print|groupBy|groupByKey|cogroup|windowedBy|emitStrategy|count|reduce|aggregate";
  const bool is_operator = std::ranges::count(Split(kOperators, '|'), call.name) > 0;
  return !is_operator && IsFreeFunction(call) ? ReturnUnknown(call) : AnyOperator(call);
}

Datum& BranchIn(Object& branches, const std::string& name) { return branches.fields["#" + name].datum; }

Datum SplitStream(Call& call) {
  Datum split = NewPartOf(call, kStreamApi);
  const Datum branches = NewPartOf(call, kBranchesApi);
  const std::optional<Options> named = OptionsIn(call[0]);
  split.object->fields["branches"].datum = branches;
  split.object->fields["prefix"].datum.value = named ? named->name.value_or(Value()) : Value();
  split.object->fields["count"].datum.value = Value::Number(0);
  Record(call, split).fields["branches"].datum = branches;
  return split;
}

void AddBranch(Call& call, const Datum& branched, std::int64_t number) {
  Object& split = call.self();
  const std::optional<Options> options = OptionsIn(branched);
  const bool is_hidden = !branched.unassigned && !options;
  const Value own = is_hidden ? Value() : options.value_or(Options()).name.value_or(Value::Number(number));
  Call step = call;
  step.name = "<branch>";
  step.arguments = {Datum{own}};
  Datum stream = NewPartOf(call, kStreamApi);
  Record(step, stream);
  if (is_hidden) call.run.Escape(stream, call.span);
  if (const Datum& consumer = ChainOf(branched, "consumer"); !consumer.unassigned) {
    static_cast<jvm::JvmEvaluator&>(call.run).CallBack(consumer, "accept", {stream}, call.span);
    return;
  }
  if (const Datum& function = ChainOf(branched, "function"); !function.unassigned)
    stream = static_cast<jvm::JvmEvaluator&>(call.run).CallBack(function, "apply", {stream}, call.span);
  const Value name = Concatenate(split["prefix"].value, own, call.span);
  if (name.IsKnown()) BranchIn(*split["branches"].object, name.text) = stream;
}

/// On a split it adds one branch. On a stream it is the older method, which returns an array.
Datum Branch(Call& call) {
  ReturnUnknown(call);
  if (!call.self()["branches"].unassigned) {
    const std::int64_t number = *call.self()["count"].value.AsInteger() + 1;
    call.self().fields["count"].datum.value = Value::Number(number);
    AddBranch(call, call.Given("", 1), number);
    return call.receiver;
  }
  const bool is_named = OptionsIn(call[0]).has_value();
  Call split = call;
  split.name = "split";
  split.arguments.resize(is_named ? 1 : 0);
  split.receiver = SplitStream(split);
  Datum branches = split.self()["branches"];
  split.name = "<predicate>";
  int number = 0;
  for (const Datum& argument : std::span(call.arguments).subspan(is_named ? 1 : 0)) {
    // An only argument may be an array of them.
    if (call.size() == (is_named ? 2 : 1) && !argument.IsFunction() &&
        (argument.As("List") == nullptr || argument.object->incomplete))
      call.run.Escape(branches, call.span);
    for (std::size_t i = ItemsOf(argument).size(); i > 0; --i, ++number) {
      split.arguments = {Datum{Value::Number(number)}, BoolDatum(is_named, call.span)};
      Record(split, BranchIn(*branches.object, std::to_string(number)) = NewPartOf(call, kStreamApi));
    }
  }
  return branches;
}

Datum EndSplit(Call& call) {
  if (call.self()["branches"].unassigned) return LoseTrack(call);
  if (call.name == "defaultBranch") AddBranch(call, call.Given("", 0), 0);
  return call.self()["branches"];
}

/// A stream that is not found still leads to the sinks behind it.
Datum FindBranch(Call& call) {
  const Datum& found = call.self()["#" + call[0].value.text];
  if (call[0].value.IsKnown() && found.As(kStreamApi) != nullptr) return found;
  LoseTrack(call);
  return NewPartOf(call, kStreamApi);
}

/// A topology is what its builder held at this time.
Datum Build(Call& call) {
  Object& builder = BuilderOf(call.self());
  Datum topology = call.run.NewObject("Topology", call.span);
  topology.object->fields["base"].datum.object = &builder;
  topology.object->fields["base steps"].datum.value = Value::Number(std::ssize(builder.items));
  topology.object->incomplete = builder.incomplete;
  topology.object->settings = builder.settings;
  topology.object->fields["doubt"].datum = builder["doubt"];
  if (call.size() > 0 && !call[0].IsNull()) topology.object->fields["settings"].datum = call[0];
  return topology;
}

constexpr std::string_view kBuilders = "StreamsBuilder|StreamsBuilderFactoryBean";

constexpr auto kStepRows = std::to_array<ApiRow>({
    {"StreamsBuilder|Topology", "<init>", ReturnReceiver},
    {kBuilders, "stream|table|globalTable", AnyOperator},
    {kBuilders, "addStateStore|addGlobalStore", AddToTopology},
    {kBuilders, "build", Build},
    {"Topology",
     "addSource|addProcessor|addSink|addStateStore|addGlobalStore|addReadOnlyStateStore|connectProcessorAndStateStores",
     AddToTopology},
    {"Topology", "describe", ReturnUnknown},
    {"StreamsBuilder|Topology", "*", OtherBuilderMethod},
    {kStreamApi,
     "filter|filterNot|peek|map|mapValues|flatMap|flatMapValues|selectKey|merge|repartition|through|join|leftJoin|"
     "outerJoin|suppress|process|processValues|transform|transformValues|flatTransform|flatTransformValues",
     [](Call& call) { return Operate(call, true); }},
    {kStreamApi, "split", SplitStream},
    {kStreamApi, "branch", Branch},
    {kStreamApi, "defaultBranch|noDefaultBranch", EndSplit},
    {kStreamApi, "queryableStoreName", ReturnUnknown},
    {kStreamApi, "*", OtherStreamMethod},
    {kBranchesApi, "get|getValue", FindBranch},
    {kBranchesApi, "*", LoseTrack},
});

}  // namespace

const Datum& Step::operator[](std::size_t index) const {
  static const Datum kMissing;
  return index < arguments.size() ? arguments[index] : kMissing;
}

std::span<const ApiRow> StepRows() { return kStepRows; }

void DoubtBuilder(Object& builder, const Value& reason) { builder.fields["doubt"].datum = {reason}; }

std::optional<Value> DoubtOn(const Object& builder) {
  return builder["doubt"].unassigned ? std::nullopt : std::optional(builder["doubt"].value);
}

std::optional<Value> EscapeOf(const Object& object) {
  if (!object.incomplete) return std::nullopt;
  const Span where = object.settings.gap().span;
  return Value::Unknown({Cause::kUnfollowedChange, "the topology"}, where.InSource() ? where : object.span);
}

std::vector<Step> StepsOf(const Object& builder) {
  std::vector<Step> steps;
  if (const Object* base = builder["base"].object) {
    steps = StepsOf(*base);
    steps.resize(static_cast<std::size_t>(*builder["base steps"].value.AsInteger()));
  }
  for (const Datum& item : builder.items) {
    const Object& call = *item.object;
    Step& step = steps.emplace_back(Step{.method = call["method"].value.text,
                                         .span = call.span,
                                         .input = call["input"].object,
                                         .result = call["result"].object,
                                         .input_type = call["input"].type,
                                         .arguments = call["arguments"].object->items,
                                         .places = call["places"].object->items});
    if (!call["stores"].unassigned && !call["stores"].IsNull()) step.own_stores = ItemsOf(call["stores"]);
    step.doubt = DoubtOn(call);
    for (const Object* made : {step.result, static_cast<const Object*>(call["branches"].object)}) {
      if (made != nullptr && !step.doubt) step.doubt = EscapeOf(*made);
    }
  }
  return steps;
}

}  // namespace kafkalint::java_client::streams
