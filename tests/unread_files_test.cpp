#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "linter/report/formats.h"
#include "model/text.h"
#include "support/sandbox.h"

// What is skipped is said, with its cause.
namespace kafkalint {
namespace {

std::string AsUtf16(std::string_view ascii) {
  std::string text = "\xFF\xFE";
  for (const char c : ascii) text += {c, '\0'};
  return text;
}

TEST(UnreadFiles, Utf16IsNamedAndNotConverted) {
  const Sandbox sandbox;
  sandbox.Write("producer.properties", AsUtf16("bootstrap.servers=kafka:9092\nbatch.size=16KB\n"));
  const std::string findings = Lint();
  EXPECT_TRUE(Contains(findings, "producer.properties:1") && Contains(findings, "UTF-16")) << findings;
  EXPECT_FALSE(Contains(findings, "16KB")) << findings;
  EXPECT_EQ(RunKafkalint({"--strict"}).status, 1);
}

TEST(UnreadFiles, AByteOrderMarkHidesTheFirstKeyOfProperties) {
  const Sandbox sandbox;
  sandbox.Write("producer.properties",
                "\xEF\xBB\xBF"
                "bootstrap.servers=kafka:9092\nacks=all\n");
  EXPECT_TRUE(Contains(Lint(), "byte order mark")) << Lint();
  sandbox.Write("producer.properties", "\xEF\xBB\xBF\nbootstrap.servers=kafka:9092\nacks=all\n");
  EXPECT_EQ(Lint(), "");
}

TEST(UnreadFiles, ANamedFileThatGitIgnoresIsNoPass) {
  const Sandbox sandbox("-- .gitignore --\nlocal/\n-- local/producer.properties --\nbatch.size=16KB\n");
  const Outcome outcome = RunKafkalint({"local/producer.properties"});
  EXPECT_TRUE(Contains(outcome.out + outcome.err, ".gitignore") || Contains(outcome.out, "16KB")) << outcome.out;
}

TEST(UnreadFiles, KustomizePastItsDepth) {
  const Sandbox sandbox(
      "-- k0/topic.yaml --\napiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: {name: t}\nspec: {partitions: "
      "1}\n"
      "-- k0/kustomization.yaml --\nresources: [topic.yaml]\n");
  for (int i = 1; i < 80; ++i)
    sandbox.Write("k" + std::to_string(i) + "/kustomization.yaml", "resources: [../k" + std::to_string(i - 1) + "]\n");
  EXPECT_TRUE(Contains(Lint(), "limit-exceeded")) << Lint();
}

TEST(UnreadFiles, EveryFormatSaysWhatWasNotChecked) {
  const Sandbox sandbox("-- Gemfile --\ngem \"karafka\"\n");
  for (const std::string_view format : FormatNames()) {
    const Outcome outcome = RunKafkalint({"--format", std::string(format)});
    EXPECT_EQ(outcome.status, 0) << format;
    EXPECT_TRUE(Contains(outcome.out, "karafka is not checked")) << format;
    EXPECT_FALSE(Contains(outcome.out, "No findings")) << format;
  }
  EXPECT_EQ(nlohmann::json::parse(RunKafkalint({"--format", "json"}).out)["summary"]["not_analysed"], 1);
}

}  // namespace
}  // namespace kafkalint
