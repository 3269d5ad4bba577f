#include "frameworks/micronaut/beans/producers.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/micronaut/beans/attributes.h"
#include "languages/jvm/payload_types.h"
#include "model/text.h"
#include "resolve/code/clients.h"

namespace kafkalint::micronaut {
namespace {

Settings SettingsForId(Context& context, const std::optional<Value>& id, const std::optional<Value>& transactional_id) {
  if (id) context.NoteName(Role::kProducer, *id);
  Settings settings = context.properties().For(Role::kProducer, id);
  if (id && settings.Find("client.id") == nullptr) settings.Set(SettingFrom("client.id", *id, {}));
  if (transactional_id && settings.Find("transactional.id") == nullptr)
    settings.Set(SettingFrom("transactional.id", *transactional_id, transactional_id->span));
  return settings;
}

/// Nothing for the producer's own default.
std::optional<Value> AcksOf(const Attributes& client) {
  const Value named = client.Constant("acks", "DEFAULT");
  if (named.Is("DEFAULT")) return std::nullopt;
  if (IsAmong(named.text, "ALL ONE NONE"))
    return Value::Known(named.Is("ALL") ? "all" : named.Is("ONE") ? "1" : "0", named.span);
  std::optional<Value> number = client.Text("acks");
  if (number && number->Is("-1")) number->text = "all";
  return number;
}

Datum NewProducer(Context& context, const Attributes& client, const RecordTypes& types, std::string name, Span span) {
  Settings settings = SettingsForId(context, client.Text("value", "id"), client.Text("transactionalId"));
  if (const std::optional<Value> limit = client.Millis("maxBlock"))
    settings.Set(SettingFrom("max.block.ms", *limit, client.SpanOf("maxBlock")));
  if (const std::optional<Value> acks = AcksOf(client)) settings.Set(SettingFrom("acks", *acks, client.SpanOf("acks")));
  settings.Overlay(client.Properties());
  AddSerdes(context, Role::kProducer, types, settings);
  return context.NewClient("KafkaProducer", Role::kProducer, std::move(settings), std::move(name), span);
}

/// One abstract method of a declared client. Each has a producer of its own.
class SendingMethod {
 public:
  SendingMethod(Context& context, ClassRef type, const MethodRef& method)
      : context_(context),
        types_(HierarchyOf(context.program(), type)),
        method_{{method.owner, method.function}},
        client_(*Attributes::Find(context, types_, method_, "KafkaClient")),
        record_(RecordTypesOf(context.program(), method_, IsBatch())) {
    // A client takes its keys' serializer from @KafkaKey alone.
    if (record_.takes_record) record_ = {.value = {"?"}, .body = record_.body, .takes_record = true};
  }

  Datum Producer() {
    const Function& function = *method_[0].method;
    const auto [entry, is_new] = context_.producers().try_emplace(&function);
    if (is_new) {
      context_.run().Detached([&] {
        entry->second = NewProducer(context_, client_, record_,
                                    fmt::format("{}.{}", types_[0].owner.SimpleName(), function.name), function.span);
      });
    }
    return entry->second;
  }

  /// Unknown where the method has no topic of its own.
  Value StatedTopic() const {
    const std::optional<Attributes> topic = Attributes::Find(context_, types_, method_, "Topic");
    const Value unknown = Value::Unknown({Cause::kCaller}, method_[0].method->span);
    return topic ? topic->Text("value").value_or(unknown) : unknown;
  }

  bool TakesTopic() const { return record_.takes_record || ParameterWith(method_, "Topic"); }

  Datum Send(const std::vector<Datum>& arguments, Call& call) {
    const Function& function = *method_[0].method;
    const auto given = [&](std::optional<std::size_t> index) {
      if (!index) return NullDatum(call.span);
      return arguments[*index].unassigned ? call.Unknown() : arguments[*index];
    };
    Datum topic = given(ParameterWith(method_, "Topic"));
    if (topic.IsNull() || topic.value.Is("")) topic = {StatedTopic()};
    const bool may_hold_key = record_.value.name.ends_with("KafkaMessage");
    const Datum partition =
        ParameterWith(method_, "KafkaPartitionKey") ? call.Unknown() : given(ParameterWith(method_, "KafkaPartition"));
    Datum record = record_.takes_record ? given(record_.body)
                                        : NewRecord(context_.run(), call.span, topic, partition,
                                                    given(ParameterWith(method_, "KafkaKey")), given(record_.body));
    if (may_hold_key && !record_.takes_record) record.object->fields.erase("key");
    Call send{call.run, call.scope, call.span, call.name, Producer(), arguments};
    call.run.tracer().NotePassed(arguments, call.span, true);
    const bool returns_later =
        !IsAmong(AfterLast(function.result.name, '.'), "void Unit RecordMetadata") && !function.result.name.empty();
    return SendRecord(send, record, returns_later ? Completion::kFuture : Completion::kBlocks, Payloads());
  }

 private:
  bool IsBatch() const { return client_.Text("batch").value_or(Value()).Is("true"); }

  std::vector<Payload> Payloads() const {
    std::vector<Payload> payloads;
    for (const RecordPart part : {RecordPart::kKey, RecordPart::kValue}) {
      const TypeName& declared = part == RecordPart::kKey ? record_.key : record_.value;
      PayloadType type = declared.name.empty()
                             ? PayloadType()
                             : jvm::PayloadTypeOf(context_.program(), declared, method_[0].method->span);
      if (type) payloads.push_back({part, std::move(type)});
    }
    return payloads;
  }

  Context& context_;
  const jvm::Hierarchy types_;
  const jvm::Hierarchy method_;
  const Attributes client_;
  RecordTypes record_;
};

}  // namespace

bool IsDeclaredClient(jvm::ClassPath& program, ClassRef type) {
  return (type->is_interface || type->is_abstract) && !type->annotations.empty() &&
         FindMerged(program, jvm::Hierarchy{{type}}, "KafkaClient");
}

Datum InjectProducer(Context& context, ClassRef scope, const Variable& point) {
  const Annotation* annotation = context.program().Annotated(scope, point.annotations, "KafkaClient");
  const TypeName type = context.program().FullType(scope, point.type);
  const bool is_typed = type.arguments.size() == 2;
  const Attributes client(context, {scope, annotation != nullptr ? *annotation : Annotation()});
  Datum& made = context.run()
                    .Global("injected producers", "")
                    .fields[fmt::format("{}:{}", point.span.file, point.span.begin)]
                    .datum;
  if (made.object != nullptr) return made;
  made = NewProducer(
      context, client,
      {.key = is_typed ? type.arguments[0] : TypeName{"?"}, .value = is_typed ? type.arguments[1] : TypeName{"?"}},
      point.name, point.span);
  context.recorder().NoteUse(*made.object, {Use::Kind::kInjected, point.span, "Producer"});
  return made;
}

Datum SendThrough(Context& context, ClassRef type, const MethodRef& method, const std::vector<Datum>& arguments,
                  Call& call) {
  if (arguments.empty() || !context.HasKafka()) return call.Unknown();
  return SendingMethod(context, type, method).Send(arguments, call);
}

void AddUncalledSends(Context& context, std::span<const ClassRef> classes) {
  for (const ClassRef type : classes) {
    if (!IsDeclaredClient(context.program(), type)) continue;
    const Attributes client = *Attributes::Find(context, {{type}}, {}, "KafkaClient");
    if (const std::optional<Value> id = client.Text("value", "id")) context.NoteName(Role::kProducer, *id);
    if (!context.HasKafka() || context.PresenceOf(type, type->annotations) == jvm::Presence::kAbsent) continue;
    std::set<std::pair<std::string_view, std::size_t>> overridden;
    for (const ClassRef owner : context.program().Lineage(type)) {
      const auto earlier = overridden;
      for (const Function& function : owner->functions) {
        overridden.emplace(function.name, function.parameters.size());
        if (function.body || function.parameters.empty() || function.name == kConstructor ||
            context.producers().contains(&function) || earlier.contains({function.name, function.parameters.size()}))
          continue;
        SendingMethod method(context, type, {owner, &function});
        const std::optional<std::size_t> producer = method.Producer().object->client;
        // Micronaut makes the producer at the first call, which may never come.
        context.recorder().client(*producer).usage = Usage::kUnknown;
        const Value topic =
            method.TakesTopic() ? Value::Unknown({Cause::kCaller}, function.span) : method.StatedTopic();
        context.recorder().AddSend({.span = function.span, .client = producer, .topic = {topic}});
      }
    }
  }
}

Datum ProducerWithId(Context& context, const std::optional<Value>& id, const std::optional<Value>& transactional_id,
                     Span span) {
  Settings settings = SettingsForId(context, id, transactional_id);
  AddSerdes(context, Role::kProducer, {.key = {"?"}, .value = {"?"}}, settings);
  return context.NewClient("KafkaProducer", Role::kProducer, std::move(settings), "@SendTo", span);
}

}  // namespace kafkalint::micronaut
