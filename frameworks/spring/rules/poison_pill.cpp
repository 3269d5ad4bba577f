#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "frameworks/spring/rules/support/listener_signature.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::poison_pill {
namespace {

/// These throw on bytes that are not in their format.
constexpr auto kParsers = std::to_array<std::string_view>(
    {"org.springframework.kafka.support.serializer.JsonDeserializer",
     "org.springframework.kafka.support.serializer.JacksonJsonDeserializer",
     "io.confluent.kafka.serializers.KafkaAvroDeserializer", "io.confluent.kafka.serializers.KafkaJsonDeserializer",
     "io.confluent.kafka.serializers.json.KafkaJsonSchemaDeserializer",
     "io.confluent.kafka.serializers.protobuf.KafkaProtobufDeserializer"});

/// Where the project's own class throws, or nowhere for a library's. Absent where it is not known to throw.
std::optional<Span> RejectionBy(const Application& application, const Setting* deserializer) {
  if (deserializer == nullptr || !deserializer->value.IsKnown()) return std::nullopt;
  const std::string_view name = Trim(deserializer->value.text);
  if (std::ranges::count(kParsers, name) > 0) return Span();
  const auto own = std::ranges::find(application.serdes, name, &SerdeClass::name);
  return own != application.serdes.end() && own->rejects_at.InSource() ? std::optional(own->rejects_at) : std::nullopt;
}

std::string_view WrapperClass(const Application& application) {
  const std::optional<Version>& boot = application.framework_facts->version;
  return boot && *boot < Version{2, 3} ? "ErrorHandlingDeserializer2" : "ErrorHandlingDeserializer";
}

bool IsBatch(const Listener& listener) {
  return listener.container->batch && listener.container->batch->AsBool() != false;
}

/// A batch listener would get null for such a record, so its code has to change too.
std::optional<Fix> WrapFix(const Application& application, const Setting& deserializer,
                           const std::string& delegate_key) {
  const std::vector<const FrameworkProperty*> lines = application.framework_facts->LinesAt(deserializer.key_span);
  const auto reads_batches = [](const Listener& listener) { return listener.container && IsBatch(listener); };
  if (lines.empty() || lines[0]->is_variable || !lines[0]->key.starts_with("spring.kafka.consumer.") ||
      !lines[0]->readers.empty() || !deserializer.value.via.empty() ||
      std::ranges::any_of(application.listeners, reads_batches))
    return std::nullopt;
  const std::string name(Trim(deserializer.value.text));
  return Fix{.title = fmt::format("wrap {} in {}", AfterLast(name, '.'), WrapperClass(application)),
             .changes = {{Change::Kind::kSetValue, deserializer.value.span, name,
                          fmt::format("org.springframework.kafka.support.serializer.{}", WrapperClass(application))},
                         {Change::Kind::kAdd, lines[0]->key_span, lines[0]->key,
                          "spring.kafka.consumer.properties." + delegate_key, name}}};
}

Diagnostic Describe(const Application& application, const Listener& listener, const Setting& deserializer) {
  const std::string_view name = Trim(deserializer.value.text);
  const std::string delegate_key =
      fmt::format("spring.deserializer.{}.delegate.class", Split(deserializer.key, '.')[0]);
  Diagnostic finding{
      .span = deserializer.value.span,
      .subject = deserializer.key,
      .message = fmt::format("a record that {} cannot read fails in poll(), where no error handler can skip it, so its "
                             "partition is stuck on that record for ever",
                             AfterLast(name, '.')),
      .label = "throws on a malformed record",
      .help = deserializer.value.type == ValueType::kObject
                  ? fmt::format("pass new {}<>(...) around it", WrapperClass(application))
                  : fmt::format("set {} to {}, and {} to {}", deserializer.key, WrapperClass(application), delegate_key,
                                name),
      .related = {{listener.span, "this listener then gets no more records of that partition"},
                  {listener.container->errors.span, "this error handling never gets the record"}},
      .profiles = application.profiles,
      .fix = WrapFix(application, deserializer, delegate_key)};
  // A wrapper that the settings name is of no use beside an object.
  if (deserializer.value.type == ValueType::kObject) {
    for (const Span line : deserializer.overrode) finding.related.push_back({line, "the object replaces this setting"});
  }
  if (IsBatch(listener)) finding.help += "; a batch then has null in the place of such a record";
  return finding;
}

void CheckListener(const Application& application, const Listener& listener, Findings& findings) {
  const Client* consumer = ClientOf(application, listener);
  if (consumer == nullptr || !listener.container || listener.retries || listener.is_doubted) return;
  const ErrorHandling& errors = listener.container->errors;
  // Who retries for ever has chosen to stop rather than to skip.
  if (!errors.repeats_failed_poll || (errors.recovery == ErrorHandling::Recovery::kNever && errors.span.InSource()))
    return;
  for (const char* key : {"value.deserializer", "key.deserializer"}) {
    const Setting* deserializer = consumer->settings.Find(key);
    const std::optional<Span> rejection = RejectionBy(application, deserializer);
    if (!rejection) continue;
    findings.push_back(Describe(application, listener, *deserializer));
    findings.back().related.push_back({*rejection, "it throws here"});
    return;
  }
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (application.is_guess || !application.framework_facts) continue;
    for (const Listener& listener : application.listeners) CheckListener(application, listener, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "poison-pill",
    .severity = Severity::kWarning,
    .summary = "One record that cannot be deserialized stops a partition for ever.",
    .why = R"(A deserializer runs inside `poll()`. When it throws, Spring's container has no record to give to the error
handler. It logs the failure and polls again at the same offset, without a pause and without end. Retries, retry topics
and dead-letter topics do not help. An `ErrorHandlingDeserializer` around the deserializer hands the failure to the error
handler, which then skips or dead-letters the record.

It is reported once for each consumer factory. The deserializers that count are Spring's for JSON, Confluent's, and a
class of your own whose `deserialize` throws. It is not reported where the error handler stops the container, retries for
ever, or is code that may seek past the record.

Kafka Streams and a plain consumer stop with the exception. That is their documented default, and is not reported.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=catalog
spring.kafka.consumer.value-deserializer=org.springframework.kafka.support.serializer.JsonDeserializer
spring.kafka.consumer.properties.spring.json.value.default.type=java.lang.Long
-- src/main/java/Prices.java --
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Prices {
  @KafkaListener(topics = "prices")
  void update(Long cents) {
    System.out.println("price " + cents);
  }
}
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=catalog
spring.kafka.consumer.value-deserializer=org.springframework.kafka.support.serializer.ErrorHandlingDeserializer
spring.kafka.consumer.properties.spring.deserializer.value.delegate.class=org.springframework.kafka.support.serializer.JsonDeserializer
spring.kafka.consumer.properties.spring.json.value.default.type=java.lang.Long
)",
    .check = Check,
};

}  // namespace kafkalint::poison_pill
