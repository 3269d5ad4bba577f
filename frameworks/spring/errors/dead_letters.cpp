#include "frameworks/spring/errors/dead_letters.h"

#include "frameworks/spring/errors/error_rows.h"

namespace kafkalint {
namespace {

using Partition = DeadLetters::Partition;

void UseDefaultDestination(const SpringContext& context, const Value& source, DeadLetters& letters) {
  const std::optional<bool> is_renamed = context.Since(3, 3);
  const Value suffix = is_renamed ? Value::Known(*is_renamed ? "-dlt" : ".DLT")
                                  : Value::Unknown({Cause::kVersionedDefault, "Spring Kafka"});
  letters.topic.name = Concatenate(source, suffix, letters.span);
  letters.has_default_name = true;
  letters.partition = Partition::kSame;
}

void RunResolver(SpringContext& context, const Datum& resolver, const Value& source, DeadLetters& letters) {
  const Datum own_partition = UnknownDatum({Cause::kRunTime, "the failed record's partition"}, {});
  const Datum record = context.run().NewObject(std::string(kFailedRecord), {});
  record.object->fields = {{"topic", {{source}}}, {"partition", {own_partition}}};
  const Datum result = context.run().CallBack(resolver, "apply", {record, Datum()}, letters.span);
  const Object* destination = result.As("TopicPartition");
  letters.topic.name = Value::Unknown({Cause::kUnfollowedSource, "the destination"}, letters.span);
  if (destination == nullptr) return;
  if (!(*destination)["topic"].IsNull()) letters.topic.name = (*destination)["topic"].value;
  letters.fixed_partition = (*destination)["partition"].value;
  if (const std::optional<std::int64_t> number = letters.fixed_partition.AsInteger(); number && *number <= INT32_MAX) {
    letters.partition = *number < 0 ? Partition::kAny : Partition::kFixed;
  } else if (letters.fixed_partition.cause == own_partition.value.cause) {
    letters.partition = Partition::kSame;
  }
}

/// A switch that came with 2.7, and is on from then unless it is turned off.
std::optional<bool> SwitchOf(const SpringContext& context, const Object& recoverer, std::string_view setter) {
  return recoverer[setter].unassigned ? context.Since(2, 7).value_or(true) : recoverer[setter].value.AsBool();
}

}  // namespace

std::vector<DeadLetters> ReadDeadLetters(SpringContext& context, const Object& recoverer, const Listener& listener,
                                         bool lends_consumer) {
  const std::vector<Datum> arguments = ArgumentsOf(recoverer);
  const std::optional<bool> verifies = lends_consumer ? SwitchOf(context, recoverer, "setVerifyPartition") : false;
  std::vector<DeadLetters> all;
  for (const TopicRef& source : listener.topics) {
    DeadLetters letters{.span = recoverer.span,
                        .source = all.size(),
                        .skips_on_failure = SwitchOf(context, recoverer, "setFailIfSendResultIsError") == false};
    if (const Object* sender = arguments.empty() ? nullptr : arguments[0].As("KafkaTemplate"))
      letters.client = sender->client;
    if (arguments.size() < 2) {
      UseDefaultDestination(context, source.name, letters);
    } else {
      RunResolver(context, arguments.back(), source.name, letters);
    }
    if (verifies != false) letters.partition = verifies ? Partition::kAny : Partition::kUnknown;
    all.push_back(std::move(letters));
  }
  return all;
}

}  // namespace kafkalint
