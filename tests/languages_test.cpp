// Each fault in each language outside the JVM. A file under fixtures/languages/forms is a program with %BLANKS%.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <map>

#include "linter/rule_page.h"
#include "model/text.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

using Blanks = std::map<std::string, std::string>;

constexpr std::string_view kSurroundings = R"(-- kafkalint.toml --
topics.orders.partitions = 4
topics.vehicles.partitions = 4
cluster.config."group.min.session.timeout.ms" = 20000
-- deploy/app.yaml --
apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  replicas: %REPLICAS%
  template: {spec: {containers: [{name: app, image: example/app}]}}
-- app/Dockerfile --
FROM scratch
-- office/src/main/java/Retire.java --
import java.util.Map;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.StringSerializer;

class Retire {
  public static void main(String[] args) throws Exception {
    new KafkaProducer<>(Map.of("bootstrap.servers", "kafka.example.com:9092"), new StringSerializer(), new StringSerializer())
        .send(new ProducerRecord<>("vehicles", args[0], "retired")).get();
  }
}
)";

std::string FormOf(const std::string& language) {
  return ReadWholeFile("fixtures/languages/forms/" + language + ".form");
}

std::string Filled(const std::string& form, Blanks blanks) {
  blanks.insert({{"PRODUCER_KEY", "linger.ms"},
                 {"PRODUCER_VALUE", "5"},
                 {"CONSUMER_KEY", "fetch.min.bytes"},
                 {"CONSUMER_VALUE", "1"},
                 {"TOPIC", "orders"},
                 {"PARTITION", "-1"},
                 {"REPLICAS", "2"}});
  std::string project = std::string(kSurroundings) + form;
  for (const auto& [name, text] : blanks) project = ReplaceAll(project, fmt::format("%{}%", name), text);
  return project;
}

std::string Findings(const std::string& language, const Blanks& blanks) {
  const Sandbox sandbox(Filled(FormOf(language), blanks));
  return Lint();
}

class EveryLanguage : public testing::TestWithParam<std::string> {};

TEST_P(EveryLanguage, IsQuietWhenSound) { EXPECT_EQ(Findings(GetParam(), {}), ""); }

TEST_P(EveryLanguage, ShowsEachFault) {
  const std::vector<std::pair<std::string, Blanks>> faults = {
      {"error[conflicting-settings]", {{"CONSUMER_KEY", "max.poll.interval.ms"}, {"CONSUMER_VALUE", "30000"}}},
      {"error[conflicting-settings]", {{"PRODUCER_KEY", "queue.buffering.max.ms"}, {"PRODUCER_VALUE", "60000"}}},
      {"error[unknown-setting]", {{"PRODUCER_KEY", "sasl.jaas.config"}}},
      {"warning[misplaced-setting]", {{"PRODUCER_KEY", "group.id"}}},
      {"error[no-common-assignor]",
       {{"CONSUMER_KEY", "partition.assignment.strategy"}, {"CONSUMER_VALUE", "range,cooperative-sticky"}}},
      {"error[outside-broker-limits]", {{"CONSUMER_KEY", "session.timeout.ms"}, {"CONSUMER_VALUE", "10000"}}},
      {"warning[partitioner-mismatch]", {{"TOPIC", "vehicles"}}},
      {"error[partition-out-of-range]", {{"PARTITION", "4"}}},
      {"warning[idle-consumers]", {{"REPLICAS", "5"}}},
  };
  for (const auto& [finding, blanks] : faults) {
    const std::string findings = Findings(GetParam(), blanks);
    EXPECT_TRUE(Contains(findings, finding)) << "missing: " << finding << "\n" << findings;
  }
}

TEST_P(EveryLanguage, ReadsFilesAsWindowsSavesThem) {
  const std::string project = Filled(FormOf(GetParam()), {{"PRODUCER_VALUE", "soon"}});
  const Sandbox sandbox(project);
  const std::string plain = Lint();
  ASSERT_TRUE(Contains(plain, "error[invalid-value]")) << plain;
  for (const auto& [path, text] : SplitFiles(project)) {
    if (Contains(path, "/main.")) sandbox.Write(path, "\xEF\xBB\xBF" + ReplaceAll(text, "\n", "\r\n"));
  }
  EXPECT_EQ(Lint(), plain);
}

INSTANTIATE_TEST_SUITE_P(Languages, EveryLanguage,
                         testing::Values("c", "cpp", "python", "go", "rust", "javascript", "csharp"),
                         [](const auto& language) { return language.param; });

TEST(Python, EndsALineAtALoneCarriageReturn) {
  const std::string project = Filled(FormOf("python"), {{"PRODUCER_VALUE", "soon"}});
  const Sandbox sandbox(project);
  const std::string plain = Lint();
  ASSERT_TRUE(Contains(plain, "error[invalid-value]")) << plain;
  for (const auto& [path, text] : SplitFiles(project)) {
    if (path.ends_with(".py")) sandbox.Write(path, ReplaceAll(text, "\n", "\r"));
  }
  EXPECT_EQ(Lint(), plain);
}

/// Puts a shell script in the place of kafkalint-clang.
class WithOtherClang : public testing::Test {
 protected:
  void TearDown() override { unsetenv("KAFKALINT_CLANG"); }

  std::string FindingsWith(std::string_view script, const std::string& project) {
    const Sandbox sandbox(project);
    const std::filesystem::path program = std::filesystem::absolute("other-clang");
    if (!script.empty()) {
      sandbox.Write("other-clang", "#!/bin/sh\n" + std::string(script) + "\n");
      std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    }
    setenv("KAFKALINT_CLANG", program.c_str(), 1);
    return Lint();
  }
};

TEST_F(WithOtherClang, AFailureIsAFinding) {
  const std::string project = Filled(FormOf("c"), {});
  EXPECT_TRUE(Contains(FindingsWith("", project), "kafkalint-clang, which reads C and C++, is not installed"));
  EXPECT_TRUE(Contains(FindingsWith("kill -KILL $$", project), "crashed on it"));
  EXPECT_TRUE(Contains(FindingsWith("echo nonsense", project), "crashed on it"));
  EXPECT_TRUE(Contains(FindingsWith("exit 3", project), "[limit-exceeded]"));
}

TEST_F(WithOtherClang, CodeThatOnlyMentionsKafkaDoesNotNeedIt) {
  EXPECT_EQ(FindingsWith("", "-- main.c --\n#include <stdio.h>\nint main(void) { puts(\"Franz Kafka\"); }\n"), "");
}

}  // namespace
}  // namespace kafkalint
