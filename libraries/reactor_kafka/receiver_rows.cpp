#include <algorithm>
#include <array>

#include "languages/jvm/evaluator.h"
#include "languages/jvm/failure_search.h"
#include "libraries/reactor_kafka/rows.h"
#include "model/text.h"
#include "resolve/code/clients.h"

// KafkaReceiver, Spring's ReactiveKafkaConsumerTemplate, and the Flux of their records. An operator's function is run
// where it is written, as a round of the consumer's loop, with one item that stands for all.
namespace kafkalint::reactor_kafka {
namespace {

using enum Effect::Kind;

/// These give their function each item. The second kind goes on with what it returns.
constexpr std::string_view kTakesItems = "doOnNext filter subscribe delayUntil groupBy takeWhile takeUntil filterWhen";
constexpr std::string_view kMapsItems = "map mapNotNull concatMap flatMap flatMapSequential concatMapDelayError";
constexpr std::string_view kKeepsItems = "publishOn subscribeOn publish autoConnect share limitRate delayElements";
/// After any other operator, an item may be handled on another thread or out of its turn.
constexpr std::string_view kKeepsTurn =
    "doOnNext filter subscribe map mapNotNull concatMap log name doOnError doFinally doOnSubscribe doOnCancel "
    "doOnComplete doOnTerminate retry retryWhen repeat onErrorResume onErrorContinue then blockLast";

/// A receiver is made to be read, so it is a listener at once. How many consumers it starts shows where it is read.
Datum NewReceiver(Call& call) {
  Datum receiver = call.run.NewObject("KafkaReceiver", call.span);
  const Datum& given = call[call.size() - 1];
  MakeClient(call, *receiver.object, Role::kConsumer, given);
  receiver.object->fields["copies"].datum.value = Value::Unknown({Cause::kNotStarted}, call.span);
  const Object* options = given.As("ReceiverOptions");
  const Object* assigned = options != nullptr ? (*options)["assignment"].object : nullptr;
  const Object* written = assigned != nullptr || options == nullptr ? assigned : (*options)["subscription"].object;
  Call at_options{call.run, call.scope, written != nullptr ? written->span : call.span};
  const Datum topics = written != nullptr
                           ? written->items[0]
                           : UnknownDatum(given.value.cause.Or({Cause::kUnfollowedSource, "the options"}), call.span);
  if (assigned != nullptr) AssignPartitions(at_options, *receiver.object, topics);
  if (assigned == nullptr) Subscribe(at_options, *receiver.object, topics);
  return receiver;
}

/// Each subscription to the flux starts a consumer. A second place, or a function that another publisher may call for
/// each of its items, leaves their number open.
void CountConsumers(Call& call) {
  Object& receiver = call.self();
  const auto index = static_cast<std::size_t>(receiver["listener"].value.AsInteger().value_or(0));
  const Span first = receiver.fields.try_emplace("read at", Slot{call.Unknown()}).first->second.datum.value.span;
  const bool may_repeat =
      first != call.span ||
      (Innermost(call.run.tracer().path(), Frame::Kind::kCallback) != nullptr && !call.scope.variables.empty());
  call.run.recorder().application().listeners[index].threads =
      may_repeat ? Value::Unknown({Cause::kCaller}, call.span) : call.run.Times();
}

bool ModuleMentions(const Call& call, std::initializer_list<std::string_view> words) {
  jvm::ClassPath& program = jvm::ClassesOf(call);
  return std::ranges::any_of(program.sources(), [&](const SourceFile* file) {
    return program.loader().Mentions(file->id, {words.begin(), words.size()});
  });
}

/// It is a client while its items may hold their offsets, so that it is seen where those are handed on.
Datum NewFlux(Call& call, const Object& like, Datum item, bool holds_offsets) {
  Datum flux = call.run.NewObject("RecordFlux", call.span);
  flux.object->fields = like.fields;
  flux.object->fields["item"].datum = std::move(item);
  if (holds_offsets) flux.object->client = like["receiver"].object->client;
  return flux;
}

Frame RoundOf(const Object& flux) { return {Frame::Kind::kRecords, flux["receiver"].value.span}; }

Datum Receive(Call& call) {
  CountConsumers(call);
  Tracer& tracer = call.run.tracer();
  const bool by_hand = call.name == "receive" || call.name == "receiveBatch";
  const bool is_batched = call.name != "receive" && !EqualsIgnoreCase(call.name, "receiveAtmostOnce") &&
                          (by_hand || call.self()["is_template"].unassigned || call.name != "receiveAutoAck");
  Object source;
  source.fields["receiver"].datum = {.value = Value::Unknown({}, call.span), .object = &call.self()};
  if (call.name == "receiveAutoAck") {
    tracer.Add(&call.self(), kStored, call.span);
    source.fields["acknowledges"].datum = BoolDatum(true, call.span);
  } else if (!by_hand) {
    // It commits before the work, or in the sender's transaction.
    tracer.Add(&call.self(), kHandedOn, call.span);
  } else if (ModuleMentions(call, {"receiverOffset", "doOnConsumer"})) {
    // An acknowledgment may lie behind an operator or a call that is not followed.
    call.run.recorder().application().untraced.insert(kStored);
  }
  tracer.Note(kLingered, call.span);
  Datum item = call.Unknown();
  call.run.Round(RoundOf(source), [&] { item.result_of = tracer.Add(&call.self(), kPolled, call.span); });
  if (by_hand) {
    const std::optional<EffectResult> poll = item.result_of;
    item = call.run.NewObject("ReceiverRecord", call.span);
    item.object->client = call.self().client;
    item.object->carries = poll;
  }
  if (!is_batched) return NewFlux(call, source, item, by_hand);
  Object batch = source;
  batch.fields.erase("acknowledges");
  batch.fields["is_batch"].datum = BoolDatum(true, call.span);
  return NewFlux(call, source, NewFlux(call, batch, item, by_hand), by_hand);
}

/// Runs something as a part of what the flux does with each record.
void ForEachRecord(Call& call, const std::function<void()>& action) {
  const Object& flux = call.self();
  const Frame round = RoundOf(flux);
  const auto in_turn_or_not = [&] {
    std::optional<InFrame> elsewhere;
    if (!flux["out_of_turn"].unassigned || !IsAmong(call.name, kKeepsTurn))
      elsewhere.emplace(call.run.tracer(), Frame{Frame::Kind::kCallback, round.span});
    call.run.Perhaps(action);
  };
  if (std::ranges::count(call.run.tracer().path(), round) > 0) return in_turn_or_not();
  call.run.Round(round, in_turn_or_not);
}

bool IsRecovery(std::string_view name) {
  return name.starts_with("onError") || name.starts_with("retry") || name.starts_with("repeat");
}

/// Where an operator's function may fail. Nowhere if a file on the way has publishers that recover by themselves.
Span FailureOf(const Call& call, const Datum& function) {
  const Expr* lambda = function.IsFunction() ? function.object->lambda : nullptr;
  if (lambda == nullptr) return {};
  const Function body = {.body = lambda->kind == Expr::Kind::kLambda ? (*lambda)[0] : *lambda};
  const Span failure = jvm::FindFailure(jvm::ClassesOf(call), {function.object->closure->owner, &body});
  static constexpr std::string_view kRecovers[] = {"onError", ".retry", ".repeat"};
  const auto may_recover = [&](Span place) { return call.run.program().loader().Mentions(place.file, kRecovers); };
  return !failure.InSource() || may_recover(failure) || may_recover(lambda->span) ? Span() : failure;
}

/// An error ends a flux, and with it the consumer, unless an operator or a handler subscribes again.
void NoteFailures(Call& call, bool takes_items, Object& next) {
  const auto only_logs = [](const Datum& each) { return !each.IsFunction() || jvm::OnlyLogs(each); };
  const bool is_understood = takes_items || IsAmong(call.name, kKeepsTurn) || IsAmong(call.name, kKeepsItems);
  if (!is_understood || IsRecovery(call.name) ||
      !std::all_of(call.arguments.begin() + (takes_items ? 1 : 0), call.arguments.end(), only_logs))
    next.fields["may_recover"].datum = BoolDatum(true, call.span);
  if (const Span failure = takes_items ? FailureOf(call, call[0]) : Span(); failure.InSource())
    next.fields["fails_at"].datum = UnknownDatum({}, failure);
  if (call.name != "subscribe" || (call.size() > 0 && !takes_items) || !next["may_recover"].unassigned ||
      next["fails_at"].unassigned || !next["is_batch"].unassigned || ModuleMentions(call, {"isDisposed"}))
    return;
  call.run.Round(RoundOf(next), [&] {
    const InFrame subscriber(call.run.tracer(), {Frame::Kind::kCallback, next["fails_at"].value.span});
    call.run.tracer().Add(next["receiver"].object, kStopped, call.span);
  });
}

Datum ApplyOperator(Call& call) {
  const Object& flux = call.self();
  const bool maps = IsAmong(call.name, kMapsItems);
  const bool takes_items = (maps || IsAmong(call.name, kTakesItems)) && call[0].IsFunction();
  Datum item = flux["item"];
  Datum result = call.Unknown();
  ForEachRecord(call, [&] {
    if (takes_items) result = call.run.Apply(call[0], {item}, call.span);
    if (IsAmong(call.name, "subscribe blockLast") && !flux["acknowledges"].unassigned)
      call.run.tracer().Add(flux["receiver"].object, kStored, flux["acknowledges"].value.span);
  });
  // It ends by itself, as a tool does.
  if (call.name.starts_with("take") || IsAmong(call.name, "next blockFirst timeout single elementAt"))
    call.run.Round(RoundOf(flux), [&] { call.run.tracer().Add(flux["receiver"].object, kEnded, call.span); });
  // What is not seen to get the items, such as a subscriber or a transformer of a library, may acknowledge them.
  const bool hands_on = call.size() > 0 && !takes_items &&
                        (maps || call.name.starts_with("subscribe") || IsAmong(call.name, "transform as"));
  if (hands_on && call.name != "subscribeOn") call.run.tracer().Add(&flux, kHandedOn, call.span);
  for (std::size_t i = takes_items ? 1 : 0; i < call.size(); ++i) {
    if (call[i].IsFunction()) call.run.Escape(call[i], call.span);
  }
  bool holds_offsets = flux.client.has_value();
  bool is_in_turn = IsAmong(call.name, kKeepsTurn);
  if (maps) {
    const Object* inner = result.As("RecordFlux");
    holds_offsets = holds_offsets && (result.object == nullptr ? !takes_items : HoldsClient(result.object));
    is_in_turn = is_in_turn && (inner == nullptr || (*inner)["out_of_turn"].unassigned);
    item = inner != nullptr ? (*inner)["item"] : call.name.starts_with("map") ? result : call.Unknown();
  } else if (!is_in_turn && !IsAmong(call.name, kKeepsItems)) {
    item = call.Unknown();
  }
  Datum next = NewFlux(call, flux, item, holds_offsets);
  if (!is_in_turn) next.object->fields["out_of_turn"].datum = BoolDatum(true, call.span);
  NoteFailures(call, takes_items, *next.object);
  const bool is_last = call.name == "subscribe" || call.name.starts_with("block") || call.name.starts_with("to");
  return is_last ? call.Unknown() : next;
}

Datum PartOfRecord(Call& call) {
  Datum part = call.Unknown();
  part.result_of = call.self().carries;
  return part;
}

Datum OffsetOfRecord(Call& call) {
  Datum offset = call.run.NewObject("ReceiverOffset", call.span);
  offset.object->client = call.self().client;
  return offset;
}

constexpr auto kReceiverRows = std::to_array<ApiRow>({
    {"KafkaReceiver::", "create", NewReceiver},
    {"ReactiveKafkaConsumerTemplate", "<init>",
     [](Call& call) {
       Datum receiver = NewReceiver(call);
       receiver.object->fields["is_template"].datum = BoolDatum(true, call.span);
       return receiver;
     }},
    {"KafkaReceiver", "receive|receiveBatch|receiveAutoAck|receiveAtmostOnce|receiveAtMostOnce|receiveExactlyOnce",
     Receive},
    {"KafkaReceiver", "doOnConsumer", Traced<kHandedOn>},
    {"KafkaReceiver", "seek|seekToBeginning|seekToEnd", Traced<kSought>},
    {"KafkaReceiver", "pause|resume", Traced<kPaused>},
    {"RecordFlux", "*", ApplyOperator},
    {"ReceiverRecord", "receiverOffset", OffsetOfRecord},
    {"ReceiverRecord", "*", PartOfRecord},
    {"ReceiverOffset", "acknowledge", Traced<kStored>},
    {"ReceiverOffset", "commit", Traced<kCommitted, Completion::kBackground>},
    {"KafkaReceiver|ReceiverOffset", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> ReceiverRows() { return kReceiverRows; }

}  // namespace kafkalint::reactor_kafka
