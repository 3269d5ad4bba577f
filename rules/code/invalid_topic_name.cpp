#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::invalid_topic_name {
namespace {

constexpr std::size_t kLongestName = 249;

bool IsLegal(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '.' || c == '_' || c == '-' || c == kHole;
}

/// A blank for the reader to fill in, or a placeholder that lost its dollar, which has a rule of its own.
bool IsBlank(const Value& name) {
  const std::string& text = name.text;
  return (text.empty() && name.certainty != Certainty::kKnown) || Contains(text, "<") ||
         (Contains(text, "{") && !Contains(text, "${"));
}

void CheckName(const Value& name, std::span<const std::string> profiles, bool is_send, Findings& findings) {
  const std::string& text = name.text;
  if (name.certainty == Certainty::kUnknown || name.type == ValueType::kNull || IsBlank(name)) return;
  // Elsewhere, something may still expand it.
  if (Contains(text, "$") && !is_send) return;
  std::string fault;
  std::string help = "use only ASCII letters, digits, dots, underscores and hyphens";
  if (text.empty() || text == "." || text == "..") {
    fault = "is not allowed";
  } else if (text.size() > kLongestName) {
    fault = fmt::format("is longer than {} characters", kLongestName);
    help = "shorten it";
  } else if (Contains(text, "${")) {
    fault = "has a placeholder that nothing fills in";
    help = "Spring fills placeholders only in annotations: inject the name with @Value";
  } else if (Contains(text, ",")) {
    fault = "is one name with a comma in it, not a list";
    help = R"(list the names one by one; in an annotation, split a property with "#{'${name}'.split(',')}")";
  } else if (!std::ranges::all_of(text, IsLegal)) {
    fault = Trim(text) != text ? "starts or ends with a blank" : "has a character that Kafka does not allow";
  } else {
    return;
  }
  Diagnostic finding{
      .severity = Severity::kError,
      .span = name.span,
      .subject = text,
      .message = fmt::format(R"(the topic name "{}" {}, so the broker refuses it)", Display(name), fault),
      .help = std::move(help),
      .profiles = {profiles.begin(), profiles.end()}};
  for (const Span use : name.via) finding.related.push_back({use, "it passes through here"});
  findings.push_back(std::move(finding));
}

/// An empty name beside others at one send is what a variable holds where no branch sets it. That may never happen.
void CheckSend(const Application& application, const Send& send, Findings& findings) {
  const std::size_t before = findings.size();
  CheckName(send.topic.name, application.profiles, true, findings);
  const auto is_alternative = [&](const Send& other) {
    return other.span == send.span && !other.topic.name.text.empty();
  };
  if (findings.size() == before || !send.topic.name.text.empty() ||
      std::ranges::none_of(application.sends, is_alternative))
    return;
  findings.back().severity = Severity::kWarning;
  findings.back().message += ", on the path where nothing else is assigned";
  findings.back().help = "do not send where no topic was chosen";
}

/// Metric names cannot tell a dot from an underscore, so a cluster takes only one of two such topics.
void CheckCollision(const Topic& topic, std::span<const std::string> profiles, Findings& findings) {
  if (topic.collides_with == nullptr) return;
  const Value& other = topic.collides_with->name;
  findings.push_back(
      {.severity = Severity::kError,
       .span = topic.name.span,
       .subject = topic.name.text,
       .message = fmt::format(
           R"(topic "{}" collides with "{}", as Kafka takes dots and underscores for the same, so it cannot be created)",
           topic.name.text, other.text),
       .help = "rename the one that does not exist yet",
       .related = {{other.span, "the other is declared here"}},
       .profiles = {profiles.begin(), profiles.end()}});
}

void Check(const System& system, Findings& findings) {
  for (const Topic& topic : system.topics) {
    if (topic.observed) continue;
    CheckName(topic.name, {}, false, findings);
    CheckCollision(topic, {}, findings);
  }
  for (const Application& application : system.applications) {
    for (const Topic& topic : application.topics) {
      CheckName(topic.name, application.profiles, false, findings);
      CheckCollision(topic, application.profiles, findings);
    }
    for (const Send& send : application.sends) CheckSend(application, send, findings);
    for (const Listener& listener : application.listeners) {
      if (listener.is_doubted && !listener.client) continue;
      for (const TopicRef& topic : listener.topics) CheckName(topic.name, application.profiles, false, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-topic-name",
    .severity = Severity::kError,
    .summary = "A topic's name is one that Kafka refuses.",
    .why =
        R"(A name has 1 to 249 ASCII letters, digits, dots, underscores and hyphens, and is neither `.` nor `..`. A cluster
also refuses a new topic that differs from one it has only in dots and underscores.

The usual causes are a trailing blank in a `.properties` value, and a list such as `orders,refunds` that a placeholder
hands to `@KafkaListener` as a single name. Blanks for the reader, such as `<your-topic>`, are not reported.

An empty name is a warning where other branches give the same send a name, as that path may never run.)",
    .exception =
        "org.apache.kafka.common.errors.InvalidTopicException: ...'new orders' contains one or more characters other "
        "than ASCII alphanumerics",
    .bad = R"(-- src/main/java/Seeder.java --
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.StringSerializer;

public class Seeder {
  public static void main(String[] args) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", "kafka.example.com:9092");
    try (var admin = Admin.create(settings);
        var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      NewTopic topic = new NewTopic("new orders", 3, (short) 1);
      admin.createTopics(List.of(topic)).all().get();
      producer.send(new ProducerRecord<>(topic.name(), "o1", "new")).get();
    }
  }
}
)",
    .good = R"(-- src/main/java/Seeder.java --
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.StringSerializer;

public class Seeder {
  public static void main(String[] args) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", "kafka.example.com:9092");
    try (var admin = Admin.create(settings);
        var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      NewTopic topic = new NewTopic("new-orders", 3, (short) 1);
      admin.createTopics(List.of(topic)).all().get();
      producer.send(new ProducerRecord<>(topic.name(), "o1", "new")).get();
    }
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::invalid_topic_name
