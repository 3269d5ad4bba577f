#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "model/text.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

class LinkEvidence : public testing::Test {
 protected:
  void WriteService(const std::string& folder, std::string_view address, std::string_view topic,
                    std::string_view more = "", std::string_view group = "laboratory") {
    sandbox.Write(folder + "/pom.xml",
                  fmt::format("<project><artifactId>{}</artifactId><dependencies><dependency>"
                              "<groupId>org.springframework.kafka</groupId><artifactId>spring-kafka</artifactId>"
                              "</dependency></dependencies></project>",
                              AfterLast(folder, '/')));
    sandbox.Write(
        folder + "/src/main/resources/application.properties",
        fmt::format("spring.kafka.bootstrap-servers={}\nspring.kafka.consumer.group-id={}\n{}", address, group, more));
    sandbox.Write(folder + "/src/main/java/App.java", fmt::format(R"(import org.springframework.kafka.annotation.*;
@SpringBootApplication class App {{ @KafkaListener(topics = "{}", concurrency = "3") void on(String s) {{}} }})",
                                                                  topic));
  }

  static nlohmann::json Config() { return nlohmann::json::parse(RunKafkalint({"config", "--format", "json"}).out); }

  /// The evidence of each link whose text has `part`, after a + or a -.
  static std::string EvidenceFor(std::string_view part) {
    std::set<std::string> found;
    const nlohmann::json config = Config();
    for (const auto& link : config["links"]) {
      if (Contains(link["what"].get<std::string>(), part))
        found.insert((link["linked"].get<bool>() ? "+" : "-") + link["evidence"].get<std::string>());
    }
    return Join(std::vector(found.begin(), found.end()), " ");
  }

  static bool SharesGroup() { return Contains(Lint(), "mixed-subscriptions"); }

  Sandbox sandbox;
};

TEST_F(LinkEvidence, SharedAddressOutranksFolderNames) {
  for (const auto& [one, other] :
       {std::pair("blood-sample", "invoicing"), {"examples/a", "examples/b"}, {"01-a", "02-b"}}) {
    WriteService(one, "kafka.example.com:9092", "draws", "", one + std::string("-laboratory"));
    WriteService(other, "kafka.example.com:9092", "invoices", "", one + std::string("-laboratory"));
  }
  EXPECT_EQ(EvidenceFor("group blood-sample"), "+same-address");
  EXPECT_EQ(EvidenceFor("group examples"), "+same-address");
  EXPECT_EQ(EvidenceFor("group 01"), "+same-address");
  EXPECT_TRUE(SharesGroup());
}

TEST_F(LinkEvidence, LocalhostDoesNotOutrankAFolderNameAndConfigSaysWhy) {
  WriteService("blood-sample", "localhost:9092", "draws");
  WriteService("invoicing", "localhost:9092", "invoices");
  EXPECT_FALSE(SharesGroup());
  EXPECT_EQ(EvidenceFor("group"), "-sample-name");
  EXPECT_TRUE(Contains(RunKafkalint({"config"}).out, "its folder is named as a sample"));
}

TEST_F(LinkEvidence, AContainerNameOutranksAWordButNotAFolderOfSamples) {
  for (const char* folder : {"examples/a", "examples/b"}) WriteService(folder, "kafka:9092", "draws", "", "lessons");
  for (const char* folder : {"blood-sample", "invoicing"}) WriteService(folder, "kafka:9092", folder);
  EXPECT_EQ(EvidenceFor("group lessons"), "-separate-samples");
  EXPECT_EQ(EvidenceFor("group laboratory"), "+same-address");
}

TEST_F(LinkEvidence, ASampleKeepsItsOwnTopicBesideAnotherOnItsBroker) {
  WriteService("examples/a", "kafka.example.com:9092", "draws");
  sandbox.Write("examples/a/topics.yaml", "topics: [{name: draws, partitions: 2}]");
  sandbox.Write("examples/b/topics.sh",
                "kafka-topics.sh --bootstrap-server kafka.example.com:9092 --create --topic draws --partitions 9\n");
  EXPECT_TRUE(Contains(Lint(), "3 consumers, 2 partitions")) << Lint();
}

TEST_F(LinkEvidence, ProfilesAreNamedWhereTheirLinksDiffer) {
  WriteService("draws", "kafka:9092", "draws",
               "#---\nspring.config.activate.on-profile=prod\nspring.kafka.client-id=a");
  sandbox.Write("dev/topics.yaml", "topics: [{name: draws, partitions: 3}]");
  EXPECT_EQ(EvidenceFor("(no profile)"), "+only-candidate");
  EXPECT_EQ(EvidenceFor("(profile prod)"), "-other-stage");
}

TEST_F(LinkEvidence, DeclinedWorkloadsAreExplained) {
  WriteService("draws", "kafka:9092", "draws");
  sandbox.Write("compose.yaml", "# kafka\nservices: {board: {image: acme/dashboard}}");
  EXPECT_EQ(EvidenceFor("workload board"), "-pulled-image");
  sandbox.Write("compose.yaml", "# kafka\nservices: {api: {build: draws}, old-draws: {image: old}}");
  EXPECT_EQ(EvidenceFor("workload old-draws"), "-deployed-already");
}

TEST_F(LinkEvidence, SharedDeploymentOutranksFolderNames) {
  WriteService("examples/draws", "${BROKERS}", "draws");
  WriteService("examples/invoicing", "${BROKERS}", "invoices");
  EXPECT_EQ(EvidenceFor("group"), "-separate-samples");
  sandbox.Write("compose.yaml", R"(services:
  draws: {build: examples/draws, environment: {BROKERS: 'kafka:9092'}}
  invoicing: {build: examples/invoicing, environment: {BROKERS: 'kafka:9092'}}
)");
  EXPECT_EQ(EvidenceFor("group"), "+same-environment");
  EXPECT_EQ(EvidenceFor("workload"), "+build-context");
  EXPECT_TRUE(SharesGroup());
}

TEST_F(LinkEvidence, OneDeploymentWithTwoClustersHasTwoGroups) {
  WriteService("draws", "east.example.com:9092", "draws");
  WriteService("invoicing", "west.example.com:9092", "invoices");
  sandbox.Write("compose.yaml", "# kafka\nservices: {draws: {build: draws}, invoicing: {build: invoicing}}");
  EXPECT_EQ(EvidenceFor("workload"), "+build-context");
  EXPECT_EQ(EvidenceFor("group"), "-other-address");
  EXPECT_FALSE(SharesGroup());
}

TEST_F(LinkEvidence, OnlyAPublicAddressOutranksAStageInAPath) {
  const auto declare = [&](std::string_view address) {
    WriteService("draws", address, "draws", "#---\nspring.config.activate.on-profile=prod\nspring.kafka.client-id=a");
    sandbox.Write(
        "blood-test/topics.sh",
        fmt::format("kafka-topics.sh --bootstrap-server {} --create --topic draws --partitions 2\n", address));
    const nlohmann::json config =
        nlohmann::json::parse(RunKafkalint({"config", "--profile", "prod", "--format", "json"}).out);
    return config["links"].at(0)["evidence"].get<std::string>();
  };
  EXPECT_EQ(declare("kafka.example.com:9092"), "same-address");
  EXPECT_EQ(declare("kafka.kafka.svc:9092"), "other-stage");
  EXPECT_EQ(declare("kafka-0.kafka-headless.kafka:9092"), "other-stage");
  EXPECT_EQ(declare("mykafka.io:9092"), "same-address");
}

TEST_F(LinkEvidence, StockAndCommonIdsAreExplained) {
  for (const char* name : {"a", "b"}) WriteService(name, "localhost:9092", name, "", "my-group");
  for (const char* name : {"c", "d", "e", "f", "g"}) WriteService(name, "localhost:9092", name);
  EXPECT_EQ(EvidenceFor("group my-group"), "-stock-name");
  EXPECT_EQ(EvidenceFor("group laboratory"), "-common-name");
  EXPECT_FALSE(SharesGroup());
}

TEST_F(LinkEvidence, ClustersAndTopicsAreExplained) {
  WriteService("draws", "localhost:9092", "draws");
  sandbox.Write("compose.yaml", "services: {kafka: {image: apache/kafka:3.9.1, ports: ['9092:9092']}}");
  sandbox.Write("topics.sh",
                "kafka-topics.sh --bootstrap-server localhost:9092 --create --topic draws --partitions 3\n");
  EXPECT_EQ(EvidenceFor("cluster"), "+same-address");
  EXPECT_EQ(EvidenceFor("topic"), "+same-cluster");
  WriteService("draws", "localhost:9999", "draws");
  EXPECT_EQ(EvidenceFor("cluster"), "-other-address");
  sandbox.Write("kafkalint.toml", "[topics.draws]\npartitions = 6\n");
  EXPECT_EQ(EvidenceFor("topic"), "+stated");
}

TEST_F(LinkEvidence, IdsStayWhenOtherModulesChange) {
  WriteService("draws", "kafka:9092", "draws");
  sandbox.Write("compose.yaml", "# kafka\nservices: {worker: {build: draws}}");
  const auto ids = [] {
    std::set<std::string> found;
    const nlohmann::json config = Config();
    for (const auto& application : config["applications"]) EXPECT_TRUE(found.insert(application["id"]).second);
    return found;
  };
  const std::set<std::string> before = ids();
  EXPECT_TRUE(before.contains("draws:draws@compose.yaml:worker")) << *before.begin();
  WriteService("analysis", "kafka:9092", "results");
  sandbox.Write("compose.yaml", "# kafka\nservices: {first: {build: analysis}, worker: {build: draws}}");
  EXPECT_TRUE(std::ranges::includes(ids(), before));
  EXPECT_GT(ids().size(), before.size());
}

TEST_F(LinkEvidence, APlaceholderMayBeSetByAnyLaunchFile) {
  WriteService("draws", "kafka:9092", "draws", "spring.kafka.consumer.client-id=${lab.client-name}");
  const auto is_reported_with = [&](std::string_view path, std::string_view text) {
    sandbox.Write(path, text);
    const bool is_reported = Contains(Lint(), "lab.client-name");
    sandbox.Write(path, "");
    return is_reported;
  };
  EXPECT_TRUE(is_reported_with("run.sh", "java -Dlab.name=a -jar client.jar"));
  EXPECT_TRUE(is_reported_with("other/src/main/run.sh", "LAB_CLIENTNAME=a"));
  EXPECT_FALSE(is_reported_with("draws/src/main/run.sh", "LAB_CLIENTNAME=a"));
  EXPECT_FALSE(is_reported_with("run.sh", "java -Dlab.client-name=a"));
  EXPECT_FALSE(is_reported_with("run.sh", R"(printf 'A=1\nLAB_CLIENT_NAME=a' >.env)"));
  EXPECT_FALSE(is_reported_with("draws/application.yml.example", "lab: {client-name: a}"));
}

}  // namespace
}  // namespace kafkalint
