#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "rules/rule.h"
#include "rules/support/end_changes.h"

namespace kafkalint::wire_format_changed {
namespace {

struct Step {
  const UseChange* change = nullptr;
  TopicEncoding before;
  TopicEncoding after;
  FormatChange kind = FormatChange::kNone;
};

struct TopicSteps {
  std::vector<Step> writers;
  std::vector<Step> readers;
};

bool HasFormatOf(const TopicEncoding& one, const TopicEncoding& other) {
  return !FormatOf(one).empty() && FormatOf(one) == FormatOf(other);
}

/// Whether there are steps, and all of them had this format already.
bool AllHad(const std::vector<Step>& steps, const TopicEncoding& end) {
  return !steps.empty() && std::ranges::all_of(steps, [&](const Step& step) { return HasFormatOf(step.before, end); });
}

/// Spring's deserializer takes the class from a header unless a setting names it. Text has no such header.
bool NeedsTypeHeader(const TopicEncoding& reader, RecordPart part) {
  const auto names_type = [&](const Setting& setting) {
    return setting.key.starts_with(fmt::format("spring.json.{}.", PartName(part)));
  };
  return reader.serialization->names_class && reader.class_name->type != ValueType::kObject &&
         reader.settings->visibility() != Visibility::kOpen && std::ranges::none_of(*reader.settings, names_type);
}

Diagnostic AtStep(const Transition& transition, const Step& step, RecordPart part) {
  const TopicUse& use = step.change->after;
  return {
      .span = step.after.class_name->span.Or(PlaceNow(transition, step.before.class_name->span)).Or(use.Where()),
      .subject = fmt::format("{}:{}", use.topic != nullptr ? use.topic->name.text : "", PartName(part)),
      .message = fmt::format("the {}s of {} are now {} by {} in place of {}", PartName(part), use.Title(),
                             use.Writes() ? "written" : "read", ShortName(step.after.class_name->text),
                             ShortName(step.before.class_name->text)),
      .label = fmt::format("{} {}", ShortName(step.before.class_name->text), transition.when),
      .help = "use a new topic for the new format; or first deploy readers that take both, and then change the writers",
      .related = {{use.Where(), use.Writes() ? "sent here" : "read here"}},
      .profiles = step.change->program->after->profiles};
}

std::optional<Diagnostic> CheckReader(const Transition& transition, const Step& reader, const TopicSteps& topic,
                                      RecordPart part) {
  const Serialization* now = reader.after.serialization;
  const bool takes_any =
      now != nullptr &&
      ((now->format.empty() && now->type != "Void") ||
       (now->type == "String" && (part == RecordPart::kKey || reader.kind == FormatChange::kTextOrJson)));
  if (reader.kind == FormatChange::kNone || takes_any) return std::nullopt;
  Diagnostic finding = AtStep(transition, reader, part);
  const auto names_class = [](const Step& step) {
    return step.before.serialization != nullptr && step.before.serialization->names_class;
  };
  if (reader.kind == FormatChange::kTextOrJson) {
    if (!NeedsTypeHeader(reader.after, part) || std::ranges::any_of(topic.writers, names_class)) return std::nullopt;
    finding.message += ", which fails on the stored records that have no type header";
    finding.help = fmt::format("set spring.json.{}.default.type to the class of those records", PartName(part));
    return finding;
  }
  // It mends a reader that never fitted.
  if (AllHad(topic.writers, reader.after)) return std::nullopt;
  const auto changed =
      std::ranges::find_if(topic.writers, [](const Step& step) { return step.kind != FormatChange::kNone; });
  if (reader.kind == FormatChange::kUnclear) {
    finding.severity = Severity::kInfo;
    finding.message += "; it must also take the records that are stored";
  } else {
    finding.message += fmt::format(", but the stored records are {}", FormatOf(reader.before));
    if (changed != topic.writers.end()) finding.message += ", and the old pods cannot read the new ones";
  }
  if (changed != topic.writers.end())
    finding.related.push_back({changed->after.class_name->span, "the writer changes too"});
  return finding;
}

std::optional<Diagnostic> CheckWriter(const Transition& transition, const Step& writer, const TopicSteps& topic) {
  if (writer.kind == FormatChange::kNone ||
      (writer.kind == FormatChange::kOther && AllHad(topic.readers, writer.after)))
    return std::nullopt;
  Diagnostic finding = AtStep(transition, writer, RecordPart::kValue);
  const bool may_be_alike =
      writer.kind == FormatChange::kUnclear ||
      (writer.kind == FormatChange::kTextOrJson && SendsOtherClass(*writer.change, RecordPart::kValue));
  if (may_be_alike) {
    finding.severity = Severity::kInfo;
    finding.message += "; unless the bytes stay the same, the topic then holds two formats";
    return finding;
  }
  const auto stays = std::ranges::find_if(topic.readers, [](const Step& step) {
    return step.kind == FormatChange::kNone && step.after.class_name != nullptr;
  });
  finding.message += writer.kind == FormatChange::kTextOrJson ? ", so a text gains or loses the quotes of JSON"
                                                              : ", so the topic holds two formats";
  if (stays == topic.readers.end()) return finding;
  finding.message += fmt::format(", and {} still reads with {}", ProgramTitle(*stays->change->program->after),
                                 ShortName(stays->after.class_name->text));
  finding.related.push_back(
      {stays->after.class_name->span.Or(stays->change->after.Where()), "this reader does not change"});
  return finding;
}

void CheckTopic(const Transition& transition, const TopicSteps& topic, RecordPart part, Findings& findings) {
  bool has_warning = false;
  for (const Step& reader : topic.readers) {
    if (std::optional<Diagnostic> finding = CheckReader(transition, reader, topic, part)) {
      has_warning = has_warning || finding->severity == Severity::kWarning;
      findings.push_back(std::move(*finding));
    }
  }
  // Other bytes for a key move it to another partition, which keys-remapped reports.
  if (has_warning || part == RecordPart::kKey) return;
  for (const Step& writer : topic.writers) {
    if (std::optional<Diagnostic> finding = CheckWriter(transition, writer, topic))
      findings.push_back(std::move(*finding));
  }
}

void Check(const System& system, Findings& findings) {
  if (system.transition == nullptr) return;
  const Programs earlier = ProgramsOf(*system.transition->earlier);
  const Programs programs = ProgramsOf(system);
  const std::vector<UseChange> changes = UseChanges(*system.transition);
  for (const RecordPart part : {RecordPart::kKey, RecordPart::kValue}) {
    // A client whose topics are not known stands alone.
    std::map<std::pair<std::string_view, std::size_t>, TopicSteps> topics;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const UseChange& change = changes[i];
      Step step = {&change, EncodingOf(earlier, *change.program->before, change.before, part),
                   EncodingOf(programs, *change.program->after, change.after, part)};
      step.kind = CompareFormats(step.before, step.after);
      TopicSteps& topic =
          change.after.topic != nullptr ? topics[{change.after.topic->name.text, 0}] : topics[{"", i + 1}];
      (change.after.Writes() ? topic.writers : topic.readers).push_back(step);
    }
    for (const auto& [name, topic] : topics) CheckTopic(*system.transition, topic, part, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "wire-format-changed",
    .severity = Severity::kWarning,
    .needs = Compared::kRef,
    .summary = "One end of a topic changes its serializer, and the other end or the stored records do not.",
    .why =
        R"(A topic keeps the records that were written before the change, and old pods write and read until they are replaced. So
changing both ends in one commit is not enough: the new readers meet old records, and the old readers meet new ones. A
deserializer that throws stops its partition, and one that does not gives wrong values.

The rule knows the formats of Kafka's, Spring's and Confluent's serializers, serdes and converters. It is an info where one of the
two classes is the project's own or takes plain bytes, and where the code moves between text and objects for JSON.

It is silent where the topic's name changes too, and where one end only comes to fit the other.)",
    .earlier = R"(-- consumer.properties --
group.id=billing
value.deserializer=org.apache.kafka.common.serialization.IntegerDeserializer
)",
    .bad = R"(-- consumer.properties --
group.id=billing
value.deserializer=org.apache.kafka.common.serialization.LongDeserializer
)",
    .good = R"(-- consumer.properties --
group.id=billing
value.deserializer=org.apache.kafka.common.serialization.ByteArrayDeserializer
)",
    .check = Check,
};

}  // namespace kafkalint::wire_format_changed
