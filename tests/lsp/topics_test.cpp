#include <fmt/core.h>
#include <gtest/gtest.h>

#include "linter/lsp/plain_text.h"
#include "linter/report/code_span.h"
#include "linter/rule_page.h"
#include "model/text.h"
#include "support/editor.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kCompany = R"(-- topics.yaml --
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: orders}
spec: {partitions: 6}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: refunds}
spec: {partitions: 3}
-- billing/src/main/resources/application.yml --
app:
  topic: refunds
  stage: eu
  group: billing-${app.stage}
spring.kafka.consumer.group-id: ${app.group}
-- billing/src/main/java/Billing.java --
@org.springframework.stereotype.Component
class Billing {
  static final String ORDERS = "orders";
  org.springframework.kafka.core.KafkaTemplate<String, String> template;
  @org.springframework.kafka.annotation.KafkaListener(topics = {ORDERS, "${app.topic}"})
  void on(String event) { template.send("audit", event); }
}
-- shop/main.py --
import os
from confluent_kafka import Producer
producer = Producer({"bootstrap.servers": "kafka:9092"})
producer.produce("orders", value="paid")
producer.produce(os.environ["TOPIC"], value="paid")
producer.flush()
-- compose.yaml --
services:
  kafka:
    image: apache/kafka:4.1.0
    environment:
      KAFKA_NUM_PARTITIONS: ${PARTITIONS}
-- .env --
PARTITIONS=2
)";
constexpr const char* kBilling = "billing/src/main/java/Billing.java";
constexpr const char* kSettings = "billing/src/main/resources/application.yml";

/// `marked` is a piece of the file with the cursor in it, and takes the place of `old` or else of itself.
Json AskCompany(const std::string& method, const std::string& path, const std::string& marked, std::string old = "",
                const Json& more = Json::object(), const Json& capabilities = Json::object()) {
  const Sandbox sandbox(kCompany);
  Editor editor(".", capabilities);
  if (old.empty()) old = ReplaceAll(marked, "‸", "");
  for (const ExampleFile& file : SplitFiles(kCompany)) {
    if (file.path == path) editor.Open(path, ReplaceAll(file.text, old, marked));
  }
  return editor.AskAtCursor("textDocument/" + method, more);
}

std::string FilesAndLines(const Json& locations) {
  std::vector<std::string> places;
  for (const Json& each : locations) {
    places.push_back(fmt::format("{}:{}", AfterLast(each["uri"].get<std::string>(), '/'),
                                 each["range"]["start"]["line"].get<int>() + 1));
  }
  return Join(places, " ");
}

std::string Definitions(const std::string& path, const std::string& marked) {
  return FilesAndLines(AskCompany("definition", path, marked));
}

std::string References(const std::string& path, const std::string& marked, bool with_declarations) {
  return FilesAndLines(
      AskCompany("references", path, marked, "", {{"context", {{"includeDeclaration", with_declarations}}}}));
}

std::string Labels(const std::string& path, const std::string& marked, const std::string& old) {
  std::vector<std::string> labels;
  for (const Json& item : AskCompany("completion", path, marked, old)) labels.push_back(item["label"]);
  return Join(labels, " ");
}

TEST(LspDefinition, LeadsFromAUseOfATopicToItsDeclaration) {
  EXPECT_EQ(Definitions("shop/main.py", "\"ord‸ers\""), "topics.yaml:3");
  EXPECT_EQ(Definitions(kBilling, "\"ord‸ers\""), "topics.yaml:3");
  EXPECT_EQ(Definitions(kBilling, "{ORD‸ERS,"), "topics.yaml:3");
  EXPECT_EQ(Definitions(kSettings, "ref‸unds"), "topics.yaml:8");
  EXPECT_EQ(Definitions(kBilling, "\"au‸dit\""), "");
  EXPECT_EQ(Definitions(kBilling, "class Bil‸ling"), "");
}

TEST(LspDefinition, LeadsFromAPlaceholderToItsValue) {
  EXPECT_EQ(Definitions(kBilling, "${app.to‸pic}"), "application.yml:2");
  EXPECT_EQ(Definitions(kSettings, "${app.gr‸oup}"), "application.yml:4");
  EXPECT_EQ(Definitions(kSettings, "${app.st‸age}"), "application.yml:3");
  EXPECT_EQ(Definitions("compose.yaml", "${PART‸ITIONS}"), ".env:1");
}

TEST(LspReferences, ListProducersAndConsumersInEveryLanguage) {
  EXPECT_EQ(References("topics.yaml", "ord‸ers", false), "Billing.java:5 main.py:4");
  EXPECT_EQ(References("shop/main.py", "ord‸ers", true), "Billing.java:5 main.py:4 topics.yaml:3");
  EXPECT_EQ(References("topics.yaml", "ref‸unds", false), "Billing.java:5");
}

TEST(LspHover, TellsWhoUsesTheTopicOfASend) {
  const auto hover = [](const std::string& marked) {
    return AskCompany("hover", "shop/main.py", marked)["contents"].value("value", "");
  };
  EXPECT_TRUE(hover("\"ord‸ers\"").starts_with(R"(**Topic `orders`** (6 partitions)

- Declared by `topics.yaml:3`
- Written by `shop/main.py`
- Read by `billing` in group `billing-eu`)"))
      << hover("\"ord‸ers\"");
  EXPECT_TRUE(Contains(hover("TO‸PIC"), "Its name is not known")) << hover("TO‸PIC");
}

TEST(LspHover, IsPlainTextForAClientThatTakesNoOther) {
  const Json hover = AskCompany("hover", "shop/main.py", "\"ord‸ers\"", "", Json::object(),
                                {{"textDocument", {{"hover", {{"contentFormat", Json::array({"plaintext"})}}}}}});
  EXPECT_EQ(hover["contents"]["kind"], "plaintext");
  EXPECT_TRUE(
      hover["contents"].value("value", "").starts_with("Topic orders (6 partitions)\n\n- Declared by topics.yaml:3"));
  EXPECT_EQ(AsPlainText("**" + Code("a`**b") + "** [Reference](https://example.com/#c)\n```text\n**d\n```"),
            "a`**b Reference: https://example.com/#c\n**d");
}

TEST(LspCompletion, OffersTheNamesOfTopics) {
  EXPECT_EQ(Labels("shop/main.py", "produce(\"‸\")", "produce(\"orders\", value=\"paid\")"), "audit orders refunds");
  EXPECT_EQ(Labels("shop/main.py", "produce(\"ref‸", "produce(\"orders\", value=\"paid\")"), "audit orders refunds");
  EXPECT_EQ(Labels(kBilling, "ORDERS = \"or‸\"", "ORDERS = \"orders\""), "audit orders refunds");
  EXPECT_EQ(Labels(kSettings, "topic: ‸", "topic: refunds"), "audit orders refunds");
  EXPECT_FALSE(Contains(Labels(kBilling, "\"audit\", \"‸\")", "\"audit\", event)"), "orders"));
  EXPECT_FALSE(Contains(Labels(kSettings, "stage: ‸", "stage: eu"), "orders"));
}

}  // namespace
}  // namespace kafkalint
