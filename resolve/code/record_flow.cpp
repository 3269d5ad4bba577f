#include <algorithm>

#include "model/text.h"
#include "resolve/code/printers.h"
#include "resolve/code/tracer.h"

// Follows a record from its poll to the functions that get it.
namespace kafkalint {
namespace {

using enum Effect::Kind;

bool StartsWithAny(std::string_view name, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

/// A call for its result, or one that fills an object, only prepares the work.
bool IsWork(const Call& call) {
  const std::string name = Lower(AfterLast(call.name, '.'));
  if (IsPrinter(call.name)) return false;
  if (StartsWithAny(name, {"save", "insert", "update", "upsert", "persist", "write", "send", "publish", "post", "exec",
                           "index", "delete", "handle", "process"}))
    return !StartsWithAny(name, {"writevalueas"});
  return call.is_dropped && !StartsWithAny(name, {"set", "add", "append", "put", "offer", "unmarshal", "decode", "<"});
}

}  // namespace

std::optional<EffectResult> Tracer::RecordIn(const Datum& value) const {
  if (value.object != nullptr && value.object->carries) return value.object->carries;
  if (!value.result_of || EffectOf(*value.result_of).kind != kPolled) return std::nullopt;
  const std::uint32_t client = value.result_of->client;
  const bool is_read = client == EffectResult::kNoClient || application_.clients[client].role == Role::kConsumer;
  return is_read ? value.result_of : std::nullopt;
}

std::optional<EffectResult> Tracer::PartOf(const Datum& value, std::string_view name, Span span) const {
  std::optional<EffectResult> part = value.object == nullptr ? RecordIn(value) : std::nullopt;
  if (!part) return value.result_of;
  // confluent-kafka-go keeps a message's offset in its TopicPartition.
  const bool is_offset = IsAmong(name, "offset Offset getOffset get_offset TopicPartition");
  part->own_offset = is_offset ? span : Span();
  return part;
}

std::optional<EffectResult> Tracer::NoteMethodCall(const Call& call) {
  const Datum& receiver = call.receiver;
  if (receiver.result_of && receiver.result_of->awaits > 0)
    return IsAmong(call.name, "get join result await") ? Await(receiver) : std::nullopt;
  if (receiver.result_of && receiver.object == nullptr && IsRecord(receiver)) {
    if (std::ranges::any_of(call.arguments, &Datum::IsFunction)) NotePassed({&receiver, 1}, call.span);
    return PartOf(receiver, call.name, call.span);
  }
  Object* holder = receiver.object;
  const bool is_collection = receiver.As("List") != nullptr || receiver.As("Map") != nullptr;
  // A method of the project is followed, but a channel may be of the project's type.
  if (holder != nullptr && (holder->client || (holder->owner && call.name != "<send>"))) return std::nullopt;
  for (const Datum& argument : call.arguments) {
    const std::optional<EffectResult> record = RecordIn(argument);
    if (!record) continue;
    const bool queues = IsAmong(call.name, "<send> put_nowait offer") || (call.name == "put" && call.size() == 1);
    const bool gathers = IsAmong(call.name, "add addAll append extend push_back emplace_back put set");
    if (gathers && is_collection && (!holder->carries || record->own_offset.InSource())) holder->carries = record;
    if (queues || (gathers && holder != nullptr && holder->api == "List"))
      Add(record->client, queues ? kQueued : kGathered, call.span);
  }
  return std::nullopt;
}

void Tracer::NotePassed(std::span<const Datum> arguments, Span call, bool is_work) {
  for (const Datum& argument : arguments) {
    if (const std::optional<EffectResult> record = RecordIn(argument))
      EffectOf(Add(record->client, kHandled, call)).is_work |= is_work;
  }
}

void Tracer::NotePassedToLibrary(std::span<const Datum> arguments, const Call& call) {
  const auto record = std::ranges::find_if(arguments, [&](const Datum& each) { return IsRecord(each); });
  if (record == arguments.end()) return;
  // What a thread is given, it is the thread that works on.
  const bool starts_thread = !path_.empty() && path_.back().IsSpawned() && path_.back().span == call.span;
  NotePassed(arguments, call.span, !starts_thread && IsWork(call));
  const std::string name = Lower(call.name);
  if (!Contains(name, "unmarshal") && !Contains(name, "decode")) return;
  for (const Datum& target : arguments) {
    if (target.object != nullptr && !target.object->client && !target.IsFunction()) {
      target.object->carries = RecordIn(*record);
    } else if (target.place != nullptr) {
      target.place->datum.result_of = RecordIn(*record);
    }
  }
}

void Tracer::Derive(const Call& call, Datum& result) const {
  if (result.result_of || result.value.IsKnown()) return;
  std::optional<EffectResult> source;
  const auto consider = [&](const Datum& argument) {
    const std::optional<EffectResult> record = RecordIn(argument);
    if (record && (!source || record->own_offset.InSource())) source = record;
  };
  std::ranges::for_each(call.arguments, consider);
  for (const Keyword& keyword : call.keywords) consider(keyword.value);
  if (!source) return;
  Object* made = result.object;
  if (made == nullptr || made->kind != Object::Kind::kLibrary) source->own_offset = {};
  source->is_offset_in_place |= call.IsWritten(source->own_offset);
  if (made == nullptr) {
    result.result_of = source;
  } else if (!made->client && (call.span.Contains(made->span) || result.value.span == call.span)) {
    made->carries = source;
  }
}

}  // namespace kafkalint
