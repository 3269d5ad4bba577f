#include <fmt/core.h>

#include <algorithm>

#include "frameworks/spring/framework.h"
#include "frameworks/spring/rules/support/listener_signature.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::listener_signature_mismatch {
namespace {

bool IsCollection(const TypeName& type) {
  const std::string_view name = SimpleName(type);
  return name.ends_with("List") || name.ends_with("Set") || name.ends_with("Collection") ||
         name.ends_with("Iterable") || name == "ConsumerRecords";
}

// Whether the type can only be one record or its value. A type variable or Object may be anything.
bool IsSingle(const TypeName& type) {
  const std::string_view name = SimpleName(type);
  if (name == "Message") return type.arguments.size() == 1 && IsSingle(type.arguments.front());
  const bool is_array = (name.ends_with("[]") && name != "byte[]") || name == "Array";
  return name.size() > 1 && !IsCollection(type) && !is_array && name != "Object" && name != "Any";
}

std::string_view WhatOneRecordGets(const TypeName& type) {
  const TypeName& value = SimpleName(type) == "Message" ? type.arguments.front() : type;
  if (SimpleName(value) == "ConsumerRecord") return "every batch fails to convert";
  if (SimpleName(value) == "String") return "it gets each batch joined into one text";
  return "it gets only the first record of each batch, and the others are committed unseen";
}

// A record's own value can be a list, where something reads it as one.
bool MayReadLists(const Client* client, const Listener& listener) {
  const Setting* deserializer = client != nullptr ? ValueDeserializerOf(*client) : nullptr;
  if (listener.container->converts_messages || deserializer == nullptr || !deserializer->value.IsKnown()) return true;
  const std::string_view name = AfterLast(Trim(deserializer->value.text), '.');
  if (name == "StringDeserializer" || name == "ByteArrayDeserializer" || name == "KafkaAvroDeserializer") return false;
  const Setting* type = client->settings.Find("spring.json.value.default.type");
  return !name.ends_with("JsonDeserializer") || deserializer->value.type == ValueType::kObject ||
         client->settings.Find("spring.json.value.type.method") != nullptr ||
         (type != nullptr &&
          (!type->value.IsKnown() || Contains(type->value.text, "List") || Contains(type->value.text, "[")));
}

bool HoldsRecords(const TypeName& type) {
  if (SimpleName(type) == "ConsumerRecords") return true;
  const std::string_view item = type.arguments.size() == 1 ? SimpleName(type.arguments.front()) : "";
  return item == "ConsumerRecord" ||
         (item == "Message" && type.arguments.front().name.starts_with("org.springframework"));
}

void CheckListener(const Application& application, const Listener& listener, Findings& findings) {
  const ListenerParameter* payload = PayloadParameter(listener);
  const Value batch = listener.container->batch.value_or(Value::Known("false"));
  if (payload == nullptr || !batch.AsBool()) return;
  const std::string type = DisplayType(payload->type);
  Diagnostic finding{.span = payload->span, .subject = listener.name, .profiles = application.profiles};
  if (*batch.AsBool() && IsSingle(payload->type) && !listener.container->converts_messages) {
    finding.message = fmt::format("{} is a batch listener but takes one {}, so {}", listener.name, type,
                                  WhatOneRecordGets(payload->type));
    finding.label = "one record";
    finding.help = fmt::format("take a List<{}>, or set batch = \"false\" on the listener", type);
    finding.related = {{batch.span, "batch mode is switched on here"}};
  } else if (!*batch.AsBool() && IsCollection(payload->type) &&
             (HoldsRecords(payload->type) || !MayReadLists(ClientOf(application, listener), listener))) {
    finding.message =
        fmt::format("{} takes a {} but is no batch listener, so {}", listener.name, type,
                    HoldsRecords(payload->type) ? "every record fails to convert"
                                                : "it is called for each record, with its value as the list");
    finding.label = "a batch";
    finding.help = "set batch = \"true\" on the listener, or give it a container factory in batch mode";
    finding.related = {{batch.span, "batch mode is switched off here"}};
  } else {
    return;
  }
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (spring::IsAnothers(application)) continue;
    for (const Listener& listener : application.listeners) {
      if (listener.container && !listener.shares_partitions) CheckListener(application, listener, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "listener-signature-mismatch",
    .severity = Severity::kWarning,
    .summary = "A batch container calls a method that takes one record, or the reverse.",
    .why =
        R"(Spring does not check a listener's parameters against its container's mode: it converts what it has. A batch
handed to a method that takes one object becomes its first element, and the other records are committed unseen. Handed
to a `String` it becomes the values joined by commas. In the other direction a `List<String>` gets one record's value
split at its commas, and a list of `ConsumerRecord` fails on every record.

Nothing is reported where a message converter or an adapter stands in between, or where the deserializer may read one
record as a list.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=telemetry
spring.kafka.consumer.auto-offset-reset=earliest
spring.kafka.listener.type=batch
-- src/main/java/shop/Readings.java --
package shop;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Readings {
  @KafkaListener(topics = "readings")
  public void store(String reading) {}
}
)",
    .good = R"(-- src/main/java/shop/Readings.java --
package shop;

import java.util.List;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Readings {
  @KafkaListener(topics = "readings")
  public void store(List<String> readings) {}
}
)",
    .check = Check,
};

}  // namespace kafkalint::listener_signature_mismatch
