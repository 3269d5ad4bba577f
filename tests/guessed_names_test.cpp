// What is tried where the repository does not plainly say a consumer's topic or group.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "model/text.h"
#include "support/consumers.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

constexpr const char* kReadsVariables = R"(-- main.py --
import os
from kafka import KafkaConsumer
KafkaConsumer(os.environ["KAFKA_TOPIC"], group_id=os.environ["KAFKA_GROUP"])
)";

std::string ReadsKeys(const std::string& topic, const std::string& settings) {
  return ConsumersOf(
      "-- main.py --\nimport loader\nfrom kafka import KafkaConsumer\nsettings = loader.load()\n"
      "KafkaConsumer(" +
      topic + ", group_id='g')\n" + settings);
}

TEST(GuessedNames, TakesVariablesFromTerraformAndFromAScript) {
  EXPECT_EQ(ConsumersOf(std::string(kReadsVariables) + R"(-- infra/prod.tfvars --
settings = [{ name = "KAFKA_TOPIC", value = "orders" }, { name = "KAFKA_GROUP", value = "billing" }]
-- start.sh --
export KAFKA_TOPIC=local
export KAFKA_GROUP=mine
)"),
            "? in ?\nlocal in mine [start.sh]\norders in billing [prod.tfvars]\n");
}

TEST(GuessedNames, ConfigMarksAGuess) {
  const Sandbox sandbox(std::string(kReadsVariables) + "-- start.sh --\nexport KAFKA_TOPIC=orders\n");
  const nlohmann::json runs = nlohmann::json::parse(RunKafkalint({"config", "--format", "json"}).out)["applications"];
  ASSERT_EQ(runs.size(), 2);
  for (const nlohmann::json& run : runs)
    EXPECT_EQ(run["guessed"], run["listeners"][0]["topics"][0]["name"] == "orders");
  const std::string text = RunKafkalint({"config"}).out;
  EXPECT_TRUE(Contains(text, "profile start.sh (a guess)\n")) << text;
  EXPECT_EQ(text.find("(a guess)"), text.rfind("(a guess)"));
}

TEST(GuessedNames, KeepsTheContainersOfOneFileApart) {
  EXPECT_EQ(ConsumersOf(std::string(kReadsVariables) + R"(-- deploy/template.yml --
jobs:
  - env: [{name: KAFKA_TOPIC, value: orders}, {name: KAFKA_GROUP, value: "${GROUP}"}]
  - env: [{name: KAFKA_TOPIC, value: refunds}]
parameters: [{name: GROUP, value: billing}]
)"),
            "? in ?\norders in billing [template.yml]\nrefunds in ? [template.yml]\n");
}

TEST(GuessedNames, LeavesAFarFileToTheModuleThatAlsoReadsIt) {
  const std::string project = "-- shop/requirements.txt --\n" + ReplaceAll(kReadsVariables, "main.py", "shop/main.py") +
                              "-- deploy/all/vars.env --\nKAFKA_TOPIC=orders\nKAFKA_GROUP=billing\n";
  EXPECT_EQ(ConsumersOf(project), "? in ?\norders in billing [vars.env]\n");
  EXPECT_EQ(ConsumersOf(project + "-- other/job.py --\nimport os\nos.environ['KAFKA_TOPIC']\n"), "? in ?\n");
}

TEST(GuessedNames, TakesTheKeyThatIsSpelledLikeTheAccess) {
  const std::string file =
      "-- app.yaml --\ninput: {topic: orders}\nretry: {topic: again}\noutput: {name_of_topic: x}\n";
  EXPECT_EQ(ReadsKeys("settings.input.topic", file), "? in g\norders in g [keys like those of app.yaml]\n");
  EXPECT_EQ(ReadsKeys("settings.get('retry.topic')", file), "? in g\nagain in g [keys like those of app.yaml]\n");
  EXPECT_EQ(ReadsKeys("settings.topic", file), "? in g\n");
}

TEST(GuessedNames, GivesAParameterTheKeyOfItsName) {
  EXPECT_EQ(ConsumersOf("-- reader.py --\nfrom kafka import KafkaConsumer\n"
                        "def read(incoming_topic): KafkaConsumer(incoming_topic, group_id='g')\n"
                        "-- app.yaml --\narguments: {incoming_topic: orders}\n"),
            "? in g\norders in g [keys like those of app.yaml]\n");
}

TEST(GuessedNames, NeverTakesAKeyThatIsForSomethingElse) {
  EXPECT_EQ(ReadsKeys("settings.group_id", R"(-- api.json --
{"groupId": "org.shop", "artifactId": "kafka-api"})"),
            "? in g\n");
  EXPECT_EQ(ReadsKeys("settings.topic", "-- app.yaml --\ntopic: $TOPIC\n"), "? in g\n");
  EXPECT_EQ(ReadsKeys("settings.topic", "-- system-tests/app.yaml --\ntopic: orders\n"), "? in g\n");
  EXPECT_EQ(ReadsKeys("settings.topic", "-- app.yaml --\nproducer: {topic: invoices}\n"), "? in g\n");
}

TEST(GuessedNames, LaysEachStageOverTheDefaults) {
  EXPECT_EQ(ReadsKeys("f'{settings.STAGE}.orders'",
                      "-- settings.toml --\n[default]\nSTAGE = 'dev'\n[development]\nDEBUG = true\n"
                      "[production]\nSTAGE = 'live'\n"),
            "dev.orders in g [keys like those of settings.toml]\nlive.orders in g [keys like those of settings.toml]\n"
            "….orders in g\n");
}

TEST(GuessedNames, KeepsTheDefaultThatAnArgumentMayReplace) {
  EXPECT_EQ(ConsumersOf(R"(-- src/main/java/Main.java --
import org.apache.kafka.clients.consumer.KafkaConsumer;
class Main {
  public static void main(String[] words) {
    String topic = "orders";
    for (String word : words) topic = word;
    new KafkaConsumer<String, String>(Map.of("group.id", Library.config().getString("group.id", "billing")))
        .subscribe(List.of(topic));
  }
})"),
            "? in ?\norders in billing [nothing replaces the code's defaults]\n");
}

constexpr const char* kSwitchedOff = R"(-- src/main/java/shop/App.java --
package shop;
@SpringBootApplication class App {}
-- src/main/java/shop/Orders.java --
package shop;
import org.springframework.kafka.annotation.KafkaListener;
@Component CONDITION class Orders { @KafkaListener(topics = "bad name", groupId = "billing") void on(String m) {} }
-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka:9092
orders.mode=false
)";

TEST(GuessedNames, ShowsAListenerThatASettingTurnsOff) {
  for (const char* condition :
       {R"(@ConditionalOnProperty("orders.mode"))", R"(@ConditionalOnExpression("${orders.mode}"))",
        R"(@ConditionalOnExpression("'${orders.mode}' == 'kafka'"))"}) {
    EXPECT_EQ(ConsumersOf(ReplaceAll(kSwitchedOff, "CONDITION", condition)), "bad name in billing [switches on]\n");
  }
}

TEST(GuessedNames, NoFindingRestsOnAListenerThatIsTurnedOff) {
  const auto check = [](const char* condition) {
    const Sandbox sandbox(ReplaceAll(kSwitchedOff, "CONDITION", condition));
    return RunKafkalint({"check"}).out;
  };
  EXPECT_TRUE(Contains(check(""), "invalid-topic-name"));
  EXPECT_FALSE(Contains(check(R"(@ConditionalOnProperty("orders.mode"))"), "invalid-topic-name"));
}

}  // namespace
}  // namespace kafkalint
