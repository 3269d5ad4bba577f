#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "model/text.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

void WriteSample(const Sandbox& sandbox, const std::string& folder, int partitions, int threads) {
  sandbox.Write(folder + "/src/main/resources/application.properties", "spring.kafka.bootstrap-servers=localhost:9092");
  sandbox.Write(folder + "/src/main/java/App.java", fmt::format(R"(import org.springframework.kafka.annotation.*;
@Component class App {{ @KafkaListener(groupId = "demo", topics = "test", concurrency = "{}") void on(String s) {{}} }})",
                                                                threads));
  sandbox.Write(folder + "/compose.yaml", "services: {kafka: {image: apache/kafka:3.9.1, ports: ['9092:9092']}}");
  sandbox.Write(folder + "/topics.sh",
                fmt::format("kafka-topics.sh --bootstrap-server localhost:9092 --create --topic test --partitions {}\n",
                            partitions));
}

TEST(Linking, ThirtySamplesWithTheSameNamesStayApart) {
  const Sandbox sandbox;
  for (int i = 0; i < 30; ++i)
    WriteSample(sandbox, fmt::format("{0}{0}-app", static_cast<char>('A' + i % 26)) + (i > 25 ? "s" : ""), 1 + i % 5,
                1 + i % 5);
  EXPECT_EQ(Lint(), "");

  WriteSample(sandbox, "faulty", 2, 3);
  const std::string findings = Lint();
  EXPECT_TRUE(Contains(findings, "3 consumers, 2 partitions")) << findings;
  EXPECT_FALSE(Contains(findings, "-app")) << findings;
}

TEST(Linking, OutputIsTheSameForAnyNumberOfJobs) {
  const Sandbox sandbox;
  for (int i = 0; i < 40; ++i) WriteSample(sandbox, fmt::format("service{}", i), 1 + i % 3, 3);
  for (const char* command : {"check", "config"}) {
    const Outcome alone = RunKafkalint({command, "--jobs", "1"});
    EXPECT_TRUE(Contains(alone.out, "service39"));
    EXPECT_EQ(alone.out, RunKafkalint({command, "--jobs", "7"}).out);
  }
}

class Since : public testing::Test {
 protected:
  void Declare(std::string_view path, int partitions) {
    sandbox.Write(path, fmt::format("topics: [{{name: prices, partitions: {}, config: {{cleanup.policy: compact}}}}]",
                                    partitions));
  }

  void SetUp() override {
    Declare("topics.yaml", 6);
    Commit();
  }

  Sandbox sandbox;
};

TEST_F(Since, FindsATopicThatShrinksOrGrows) {
  EXPECT_EQ(Lint({"--since", "HEAD"}), "");
  Declare("topics.yaml", 3);
  EXPECT_TRUE(Contains(Lint({"--since", "HEAD"}), "error[partition-count-decreased]"));
  EXPECT_EQ(Lint(), "");
  Declare("topics.yaml", 12);
  const std::string grown = Lint({"--since", "HEAD"});
  EXPECT_TRUE(Contains(grown, "warning[keys-remapped]") && Contains(grown, "50%")) << grown;
}

TEST_F(Since, FollowsADeclarationToAnotherFile) {
  sandbox.Write("topics.yaml", "");
  Declare("kafka/topics.yaml", 3);
  EXPECT_TRUE(Contains(Lint({"--since", "HEAD"}), "error[partition-count-decreased]"));
}

TEST_F(Since, RefusesWhatIsNoRef) {
  for (const char* ref : {"--since=nowhere", "--since=--output=written"}) {
    const Outcome outcome = RunKafkalint({"check", ref});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(Contains(outcome.err, "is no git ref")) << outcome.err;
  }
}

}  // namespace
}  // namespace kafkalint
