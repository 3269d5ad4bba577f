#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>

#include "kafka/assign/group_plan.h"
#include "model/framework.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/group_wording.h"

namespace kafkalint::dead_letter_mismatch {
namespace {

using Writer = DeadLetters::Writer;

/// A topic that is declared or read.
struct NamedTopic {
  const Value* name = nullptr;
  /// Null for a declaration outside applications.
  const Application* application = nullptr;
  bool is_read = false;
};

std::string LettersAndDigits(std::string_view text) {
  std::string kept = Lower(text);
  std::erase_if(kept, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0; });
  return kept;
}

/// The topic whose dead letters a name such as "orders.DLT" or "dlq-orders" is for, in letters and digits alone.
std::string SourceNamedIn(std::string_view topic) {
  const std::string name = LettersAndDigits(topic);
  for (const std::string_view mark :
       {"dlt", "dlq", "deadletter", "deadletters", "deadlettertopic", "deadletterqueue"}) {
    if (name.ends_with(mark)) return name.substr(0, name.size() - mark.size());
    if (name.starts_with(mark)) return name.substr(mark.size());
  }
  return "";
}

bool IsSpringsSpelling(std::string_view name, const std::string& source) {
  return name == source + ".DLT" || name == source + "-dlt";
}

/// Who declares, reads and writes the topics that are named like dead-letter topics.
class DeadLetterTopics {
 public:
  explicit DeadLetterTopics(const System& system) {
    for (const Topic& topic : system.topics) Add({&topic.name});
    for (const Application& application : system.applications) {
      if (!application.is_guess) AddApplication(application);
    }
  }

  /// One that is meant for the source's dead letters, and that nothing writes.
  const NamedTopic* Unwritten(const Application& application, const TopicRef& source) const {
    const NamedTopic* best = nullptr;
    for (auto [at, end] = by_source_.equal_range(LettersAndDigits(source.name.text)); at != end; ++at) {
      const NamedTopic& topic = at->second;
      const bool is_telling = IsSpringsSpelling(topic.name->text, source.name.text);
      const bool is_near =
          topic.application == &application ||
          (topic.application == nullptr ? is_telling || source.declaration != nullptr
                                        : is_telling && topic.application->folder != application.folder);
      if (!is_near || written_.contains(topic.name->text) ||
          (!is_telling && has_unknown_writes_.contains(&application)))
        continue;
      if (best == nullptr || (topic.is_read && !best->is_read)) best = &topic;
    }
    return best;
  }

  bool IsRead(const std::string& name) const { return read_.contains(name); }

 private:
  void Add(const NamedTopic& topic) {
    if (!topic.name->IsKnown()) return;
    if (topic.is_read) read_.insert(topic.name->text);
    if (std::string source = SourceNamedIn(topic.name->text); !source.empty())
      by_source_.emplace(std::move(source), topic);
  }

  void AddWrite(const Application& application, const Value& name) {
    if (name.IsKnown()) written_.insert(name.text);
    if (!name.IsKnown()) has_unknown_writes_.insert(&application);
  }

  void AddApplication(const Application& application) {
    for (const Topic& topic : application.topics) {
      if (!topic.if_absent) Add({&topic.name, &application});
    }
    for (const Send& send : application.sends) AddWrite(application, send.topic.name);
    for (const Listener& listener : application.listeners) {
      for (const TopicRef& topic : listener.topics)
        listener.retries ? AddWrite(application, topic.name) : Add({&topic.name, &application, true});
      if (!listener.container) continue;
      for (const DeadLetters& letters : listener.container->errors.dead_letters)
        AddWrite(application, letters.topic.name);
    }
  }

  std::multimap<std::string, NamedTopic> by_source_;
  std::set<std::string_view> read_;
  std::set<std::string_view> written_;
  std::set<const Application*> has_unknown_writes_;
};

std::string RenameRemedy(const Application& application, const DeadLetters& letters, const std::string& source,
                         const std::string& meant) {
  if (letters.writer == Writer::kChannel)
    return fmt::format("set {} to {}", application.framework_facts->framework->advice.dead_letter_key, meant);
  if (letters.writer == Writer::kRecoverer)
    return fmt::format("have the recoverer's destination resolver return new TopicPartition(\"{}\", -1)", meant);
  return meant.starts_with(source) ? fmt::format("set the dead-letter suffix to \"{}\"", meant.substr(source.size()))
                                   : fmt::format("declare and read \"{}\" instead", letters.topic.name.text);
}

std::optional<Diagnostic> CheckName(const DeadLetterTopics& topics, const Application& application,
                                    const TopicRef& source, const DeadLetters& letters) {
  const TopicRef& written = letters.topic;
  const bool is_declared =
      written.declaration != nullptr ? !written.declaration->if_absent : written.evidence != Evidence::kNone;
  // A name of the user's own choice counts only where it is another spelling of the same.
  const bool is_for_source =
      letters.has_default_name || SourceNamedIn(written.name.text) == LettersAndDigits(source.name.text);
  if (is_declared || !is_for_source || topics.IsRead(written.name.text)) return std::nullopt;
  const NamedTopic* meant = topics.Unwritten(application, source);
  if (meant == nullptr) return std::nullopt;
  const std::string& name = meant->name->text;
  const bool has_changed =
      letters.has_default_name && letters.writer == Writer::kRecoverer && IsSpringsSpelling(name, source.name.text);
  Diagnostic finding{
      .message =
          fmt::format(R"(the failed records of "{}" go to "{}", which nothing declares or reads, so "{}" gets none)",
                      source.name.text, written.name.text, name),
      .label = has_changed ? "the default suffix is .DLT up to Spring Kafka 3.2, and -dlt from 3.3" : "another name",
      .help = fmt::format(R"({}; look in "{}" for earlier failures)",
                          RenameRemedy(application, letters, source.name.text, name), written.name.text)};
  AddPlaces(finding.related, *meant->name, meant->is_read ? "this is read" : "this is declared");
  return finding;
}

std::optional<Diagnostic> CheckPartition(const TopicRef& source, const DeadLetters& letters) {
  const bool is_created = letters.topic.declaration == nullptr && letters.creates_partitions;
  const Value& count = is_created ? *letters.creates_partitions : letters.topic.partitions;
  const bool keeps_number = letters.partition == DeadLetters::Partition::kSame;
  const std::int64_t highest = keeps_number ? PartitionsOf(source).value_or(0) - 1
                               : letters.partition == DeadLetters::Partition::kFixed
                                   ? *letters.fixed_partition.AsInteger()
                                   : -1;
  const std::int64_t partitions = count.AsInteger().value_or(0);
  if (partitions <= 0 || highest < partitions) return std::nullopt;
  Diagnostic finding{
      .message = fmt::format(
          R"(a failed record of "{}" goes to {} of "{}", which has only {}, so {})", source.name.text,
          keeps_number ? fmt::format("the same partition, up to {},", highest) : fmt::format("partition {}", highest),
          letters.topic.name.text, Counted(partitions, "partition"),
          letters.skips_on_failure ? "the record is lost" : "its own partition is stuck on it"),
      .label = "does not check that the partition exists",
      .help = fmt::format(R"(give "{}" {}, or {})", letters.topic.name.text, Counted(highest + 1, "partition"),
                          letters.writer == Writer::kChannel
                              ? "set dlqPartitions to 1"
                              : "have the recoverer's destination resolver return partition -1")};
  AddPlaces(finding.related, count,
            fmt::format("\"{}\" has {}", letters.topic.name.text, Counted(partitions, "partition")));
  if (keeps_number)
    AddPlaces(finding.related, source.partitions,
              fmt::format("\"{}\" has {}", source.name.text, Counted(highest + 1, "partition")));
  return finding;
}

void Check(const System& system, Findings& findings) {
  std::optional<DeadLetterTopics> topics;
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) {
      if (application.is_guess || !listener.container || listener.is_doubted) continue;
      for (const DeadLetters& letters : listener.container->errors.dead_letters) {
        const TopicRef& source = listener.topics[letters.source];
        if (!source.name.IsKnown() || !letters.topic.name.IsKnown()) continue;
        if (!topics) topics.emplace(system);
        std::optional<Diagnostic> finding = CheckName(*topics, application, source, letters);
        if (!finding) finding = CheckPartition(source, letters);
        if (!finding) continue;
        finding->span = letters.span;
        finding->subject = source.name.text;
        finding->related.push_back({listener.span, "the records fail here"});
        finding->profiles = application.profiles;
        findings.push_back(*std::move(finding));
      }
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "dead-letter-mismatch",
    .severity = Severity::kWarning,
    .summary = "Failed records go to another topic than the dead-letter topic, or to a partition that it lacks.",
    .why = R"(`DeadLetterPublishingRecoverer` writes to `TOPIC.DLT` up to Spring Kafka 3.2, and to `TOPIC-dlt` from 3.3
(Boot 3.4). Cloud Stream writes to `error.TOPIC.GROUP`. Where the project declares or reads another name, that topic stays
empty. The records land in a topic that the broker creates and nobody reads. A broker that creates no topics refuses them.

The name is reported where nothing declares or reads the topic that is written, and nothing writes a topic that is named
after the source with `dlt`, `dlq` or `dead-letter`.

A dead letter keeps the number of its partition. From Spring Kafka 2.7 the recoverer checks that the partition exists, so a
smaller dead-letter topic does no harm. The partition is reported where nothing checks it:

- Before 2.7, and in Cloud Stream. The send fails and the record is lost.
- With `setVerifyPartition(false)`, and before 4.0 for a batch that is recovered as a whole. The record is tried for ever.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=payments
-- kafkalint.toml --
[versions]
spring-boot = "3.5"
-- src/main/java/Payments.java --
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.stereotype.Component;

@Component
public class Payments {
  @Bean
  DefaultErrorHandler errorHandler(KafkaTemplate<?, ?> template) {
    return new DefaultErrorHandler(new DeadLetterPublishingRecoverer(template));
  }

  @KafkaListener(topics = "payments")
  void pay(String cents) {
    System.out.println("paid " + Long.parseLong(cents));
  }

  @KafkaListener(topics = "payments.DLT", groupId = "review")
  void review(String payment) {
    System.out.println("review " + payment);
  }
}
)",
    .good = R"(-- src/main/java/Payments.java --
import org.apache.kafka.common.TopicPartition;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.stereotype.Component;

@Component
public class Payments {
  @Bean
  DefaultErrorHandler errorHandler(KafkaTemplate<?, ?> template) {
    return new DefaultErrorHandler(
        new DeadLetterPublishingRecoverer(template, (record, e) -> new TopicPartition(record.topic() + ".DLT", -1)));
  }

  @KafkaListener(topics = "payments")
  void pay(String cents) {
    System.out.println("paid " + Long.parseLong(cents));
  }

  @KafkaListener(topics = "payments.DLT", groupId = "review")
  void review(String payment) {
    System.out.println("review " + payment);
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::dead_letter_mismatch
