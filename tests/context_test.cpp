#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "model/text.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

std::string WithoutSteps(const std::string& fixture) { return fixture.substr(0, fixture.find("-- findings")); }

TEST(FactsFile, HoldsNoSecret) {
  const Sandbox sandbox(R"(-- pom.xml --
<project><artifactId>billing</artifactId>
  <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>3.4.1</version></parent>
  <dependencies><dependency><groupId>org.springframework.kafka</groupId><artifactId>spring-kafka</artifactId></dependency></dependencies>
</project>
-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=me:hush1@kafka:9092
spring.kafka.properties.sasl.jaas.config=a.PlainLoginModule required username="billing-user" password="hush2";
spring.kafka.ssl.key-store-password=hush3
spring.kafka.properties.basic.auth.user.info=me:hush4
spring.kafka.properties.vendor.licence=hush5
spring.kafka.consumer.properties.client.rack=${DB_PASSWORD}
spring.kafka.consumer.group-id=billing-group
-- deploy.yaml --
apiVersion: apps/v1
kind: Deployment
metadata: {name: billing}
spec:
  template:
    spec:
      containers:
        - name: app
          image: example/billing
          args: [--kafka.topic=orders, --api, hush6, hush8, --kafka.password=hush7]
          env:
            - {name: DB_PASSWORD, value: hush9}
            - {name: CHAT_HOOK, value: "https://chat.example.com/hush10"}
            - {name: KAFKA_API_KEY, value: hush11}
            - {name: KAFKA_LOGIN, value: "user=me;pwd=hush12"}
            - {name: JAVA_OPTS, value: "-Dcloud.id=hush13 -Dkafka.threads=3"}
            - {name: PIN, value: "7391846"}
            - {name: ORDERS_TOPIC, value: orders.v1}
-- server.properties --
node.id=1
process.roles=broker
listener.name.sasl.plain.sasl.jaas.config=a.PlainLoginModule required user_me="hush14";
-- topics.sh --
kafka-topics --bootstrap-server me:hush15@kafka:9092 --create --topic orders
)");
  const Outcome exported = RunKafkalint({"export"});
  ASSERT_EQ(exported.status, 0) << exported.err;
  for (const char* secret : {"hush", "7391846"}) {
    const std::size_t at = exported.out.find(secret);
    EXPECT_EQ(at, std::string::npos) << exported.out.substr(at - 150, 200);
  }
  for (const char* fact : {"billing-user", "billing-group", "orders.v1", "--kafka.topic=orders", "-Dkafka.threads=3"})
    EXPECT_TRUE(Contains(exported.out, fact)) << fact;
}

TEST(FactsFile, IsTheSameForEitherLineEnding) {
  const std::string files = "-- a/topics.sh --\nkafka-topics --create --topic b\nkafka-topics --create --topic a\n";
  const Sandbox sandbox(files);
  const std::string first = RunKafkalint({"export", "a"}).out;
  sandbox.Write("a/topics.sh", ReplaceAll(files.substr(files.find('\n') + 1), "\n", "\r\n"));
  EXPECT_EQ(RunKafkalint({"export", "a"}).out, first);
  EXPECT_EQ(nlohmann::json::parse(first)["topics"][0]["name"]["value"], "a");
}

/// Each stands for a file that was edited by hand or cut by a merge.
TEST(FactsFile, WithoutAnyOneFieldIsUsedOrRefused) {
  const Sandbox sandbox(WithoutSteps(ReadWholeFile("fixtures/context/stored-version-1.txtar")));
  const nlohmann::ordered_json whole = nlohmann::ordered_json::parse(ReadWholeFile("facts.json"));
  std::set<std::string> kinds;
  const nlohmann::ordered_json leaves = whole.flatten();
  for (const auto& [leaf, value] : leaves.items()) {
    for (nlohmann::ordered_json::json_pointer field(leaf); !field.empty(); field = field.parent_pointer()) {
      std::string kind = field.to_string();
      std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
      nlohmann::ordered_json cut = whole;
      if (!kinds.insert(kind).second || !cut[field.parent_pointer()].is_object()) continue;
      cut[field.parent_pointer()].erase(field.back());
      sandbox.Write("cut.json", cut.dump());
      const Outcome outcome = RunKafkalint({"project", "--context", "cut.json", "--preset", "production"});
      EXPECT_TRUE(outcome.status < 2 || Contains(outcome.err, "cut.json: ")) << kind << outcome.err;
    }
  }
  EXPECT_GT(kinds.size(), 100);
}

TEST(FileOutsideTheProject, BringsNoNeighbours) {
  const Sandbox sandbox(
      "-- elsewhere/producer.properties --\nacks=all\n-- elsewhere/consumer.properties --\ngroup.id=other\n");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::create_directory("project");
  std::filesystem::current_path("project");
  const std::string shown = RunKafkalint({"config", "../elsewhere/producer.properties"}).out;
  std::filesystem::current_path(before);
  EXPECT_TRUE(Contains(shown, "acks = all")) << shown;
  EXPECT_FALSE(Contains(shown, "other")) << shown;
}

}  // namespace
}  // namespace kafkalint
