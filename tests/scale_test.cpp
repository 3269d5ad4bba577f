#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "linter/files/line_index.h"
#include "linter/files/read_file.h"
#include "linter/files/word_search.h"
#include "linter/terminal.h"
#include "model/text.h"
#include "resolve/link/patterns.h"
#include "support/sandbox.h"

// Long lists, lines and files are searched in other ways than short ones. The results must be the same.
namespace kafkalint {
namespace {

/// `#` stands for the number.
std::string Numbered(std::string_view piece, int count) {
  std::string text;
  for (int n = 0; n < count; ++n) text += ReplaceAll(piece, "#", std::to_string(n));
  return text;
}

std::string RandomText(std::mt19937& random, const std::vector<std::string_view>& pieces, std::size_t most) {
  std::string text;
  for (std::size_t left = random() % most; left > 0; --left) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Scale, ColumnsOfALongLineAreCountedInCodePoints) {
  const std::string line = Numbered("aé語😀\xFF#\x80", 200);
  const std::string text = "first\r\n" + line + "\rlast";
  const LineIndex lines(text);
  EXPECT_EQ(lines.Bounds(1), std::pair(0U, 5U));
  EXPECT_EQ(text.substr(lines.Bounds(2).first, lines.Bounds(2).second - lines.Bounds(2).first), line);
  for (std::size_t at = 0; at <= line.size(); ++at)
    ASSERT_EQ(lines.Position(7 + at), std::pair(std::size_t{2}, 1 + CountCodePoints(line.substr(0, at)))) << at;
  EXPECT_EQ(lines.Position(text.size()), std::pair(std::size_t{3}, std::size_t{5}));
}

TEST(Scale, ManyWordsAreFoundAtEveryOffset) {
  constexpr std::string_view kWords[] = {"group.id", "log.dirs", "bootstrap.servers"};
  const WordSearch search(kWords);
  std::mt19937 random(1);
  int found = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::string text =
        RandomText(random, {"group", ".id", "log.", "dirs", "bootstrap.", "servers", "x", "yy"}, 9);
    const bool is_there = std::ranges::any_of(kWords, [&](std::string_view word) { return Contains(text, word); });
    ASSERT_EQ(search.IsAnyIn(text), is_there) << text;
    found += is_there ? 1 : 0;
  }
  EXPECT_GT(found, 300);
}

TEST(Scale, EachOfManyPatternsGetsItsOwnTopics) {
  const NamesByPattern expected = {{".*[.]dlq", {"a.dlq", "b.dlq"}}, {"a|b", {"a"}}, {"a.*", {"a", "a.dlq"}}};
  EXPECT_EQ(MatchPatterns({".*[.]dlq", "a|b", "a.*", "(", "dlq"}, {"a", "a.dlq", "b.dlq"}), expected);
}

TEST(Scale, EveryFixOfALargeFileIsMadeButThoseThatWouldRepeatAKey) {
  constexpr std::string_view kTopic =
      "---\napiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata:\n  name: t#\nspec:\n  config:\n";
  const auto file = [&](std::string_view config) {
    return Numbered(std::string(kTopic).append(config), 400) + ReplaceAll(kTopic, "#", "-last") +
           "    segment.ms: 60000\n    segment.mss: 1000\n";
  };
  const Sandbox sandbox("-- topics.yaml --\n" + file("    retention.ms: 7d\n    segment.mss: 60000\n"));
  RunKafkalint({"--fix", "--unsafe-fixes"});
  EXPECT_EQ(ReadFile("topics.yaml").text, file("    retention.ms: 604800000\n    segment.ms: 60000\n"));
}

TEST(Scale, NamesAreFoundAmongManyMembersAndVariables) {
  const Sandbox sandbox(
      "-- src/main/java/Main.java --\nimport org.apache.kafka.clients.producer.*;\n" +
      Numbered("class T# { static final String NAME = \"t#\"; }\n", 40) + "class Main {\n" +
      Numbered("static String f#(int n) { return \"no\"; }\nstatic String f#() { return T#.NAME + C#; }\n"
               "static final String C# = \"-c#\";\n",
               40) +
      "public static void main(String[] args) {\n" + Numbered("String v# = \"-v#\";\n", 100) +
      "new KafkaProducer<String, String>(new java.util.Properties()).send(new ProducerRecord<>(f23() + v3 + v99, "
      "\"\"));}}");
  EXPECT_TRUE(Contains(RunKafkalint({"topics"}).out, "t23-c23-v3-v99"));
}

TEST(Scale, UnitsOfCppShareTheirHeaders) {
  std::string files = R"(-- common.h --
#include <librdkafka/rdkafkacpp.h>
#include <map>
#include <string>
inline std::map<std::string, std::string> Common() { return {{"linger.sm", "5"}}; }
)";
  files += Numbered(R"(-- app#/main.cpp --
%include <memory>
%include "../common.h"
int main() {
  std::string error;
  std::unique_ptr<RdKafka::Conf> conf(RdKafka::Conf::create(RdKafka::Conf::CONF_GLOBAL));
  for (const auto& [key, value] : Common()) conf->set(key, value, error);
  conf->set("client.id", std::string("app") + "#", error);
  RdKafka::Producer::create(conf.get(), error);
}
)",
                    4);
  const Sandbox sandbox(ReplaceAll(files, "%", "#"));
  const std::string config = RunKafkalint({"config"}).out;
  for (int n = 0; n < 4; ++n) EXPECT_TRUE(Contains(config, fmt::format("client.id = app{}", n))) << config;
  EXPECT_EQ(Split(ReplaceAll(config, "linger.sm = 5", "\1"), '\1').size(), 5) << config;
}

}  // namespace
}  // namespace kafkalint
