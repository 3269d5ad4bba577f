#include "libraries/kafka_python/arguments.h"

#include <algorithm>

#include "model/text.h"

namespace kafkalint::kafka_python {
namespace {

using enum Role;
using enum Argument::Default;

constexpr Argument kKafkaPythonArguments[] = {
#include "libraries/kafka_python/generated/kafka_python.inc"
};
constexpr Argument kAiokafkaArguments[] = {
#include "libraries/kafka_python/generated/aiokafka.inc"
};

/// The constructors pick these defaults by whether the producer is idempotent.
Value DefaultBesideIdempotence(const Client& client, std::string_view name, Version release, const Value& usual) {
  const Effective asked = ArgumentValue(client, "enable_idempotence", release);
  const Effective transactions = ArgumentValue(client, "transactional_id", release);
  if (asked.Is("true") || transactions.IsPresent()) {
    if (name == "acks") return Value::Known("-1");
    return release < Version{3, 0} ? Value::Known("1") : usual;
  }
  if (!asked.value.IsKnown()) return asked.value;
  return name == "acks" && PackageOf(client) == Package::kAiokafka ? Value::Known("1") : usual;
}

Value DefaultOf(const Client& client, const Argument& argument, Version release) {
  Value usual = Value::Known(std::string(argument.default_text));
  if (argument.kind == kNone) usual.type = ValueType::kNull;
  if (argument.kind == kOpaque || argument.kind == kIgnored)
    usual = Value::Unknown({Cause::kUnsupportedForm, "the default"});
  const bool depends = argument.name == "acks" || argument.name == "max_in_flight_requests_per_connection";
  return depends && client.role == kProducer ? DefaultBesideIdempotence(client, argument.name, release, usual) : usual;
}

}  // namespace

std::span<const Argument> AllArguments(Package package) {
  if (package == Package::kKafkaPython) return kKafkaPythonArguments;
  return kAiokafkaArguments;
}

std::span<const Argument> ArgumentHistory(Package package, std::string_view name) {
  return std::ranges::equal_range(AllArguments(package), name, {}, &Argument::name);
}

const Argument* FindArgument(Package package, Role role, std::string_view name, Version release) {
  for (const Argument& argument : ArgumentHistory(package, name)) {
    if (argument.role == role && argument.releases.Has(release)) return &argument;
  }
  return nullptr;
}

std::string KeywordFor(std::string_view key) {
  if (key == "sasl.username") return "sasl_plain_username";
  if (key == "sasl.password") return "sasl_plain_password";
  return ReplaceAll(key, ".", "_");
}

Effective ArgumentValue(const Client& client, std::string_view key, Version release) {
  const Argument* argument = FindArgument(PackageOf(client), client.role, KeywordFor(key), release);
  if (argument == nullptr) return {key, Value::Known("", {}, ValueType::kNull)};
  if (const Setting* setting = client.settings.Find(argument->name)) return {argument->name, setting->value, setting};
  if (client.settings.visibility() == Visibility::kOpen)
    return {argument->name, Value::Unknown(client.settings.gap().cause)};
  return {argument->name, DefaultOf(client, *argument, release)};
}

}  // namespace kafkalint::kafka_python
