#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "model/text.h"
#include "support/edits.h"
#include "support/sandbox.h"

// Random Spring files with random faults, in random layouts. The file without the faults is the oracle.
namespace kafkalint {
namespace {

using nlohmann::json;

/// Keys are below `spring.kafka`. No two lines are for one setting.
struct Line {
  std::string key;
  std::string value;
  std::vector<std::string> wrong_keys;
  std::string wrong_value;
};

constexpr std::string_view kJaas =
    R"(org.apache.kafka.common.security.plain.PlainLoginModule required username="a" password="hunter2")";

std::vector<Line> Lines() {
  const std::string serdes = "org.apache.kafka.common.serialization.";
  return {
      {"bootstrap-servers", "kafka:9092", {"bootstrap-server", "bootstrap.servers"}},
      {"consumer.group-id", "shop", {"consumer.groop-id", "consumr.group-id", "producer.consumer.group-id"}},
      {"consumer.auto-offset-reset", "earliest", {"consumr.auto-offset-reset", "auto-offset-reset"}},
      {"consumer.max-poll-records", "10", {"consumer.max.poll.records", "producer.consumer.max-poll-records"}},
      {"consumer.properties.session.timeout.ms",
       "30000",
       {"consumer.session-timeout", "consumer.properties.sesion.timeout.ms"},
       "30s"},
      {"consumer.properties.fetch.max.bytes", "1048576", {"producer.properties.fetch.max.bytes"}, "1MB"},
      {"consumer.key-deserializer",
       serdes + "LongDeserializer",
       {"consumer.key-serializer"},
       serdes + "LongSerializer"},
      {"producer.value-serializer", serdes + "LongSerializer", {}, serdes + "LongDeserializer"},
      {"producer.properties.linger.ms",
       "1000",
       {"producer.linger-ms", "producer.properties.linger-ms", "consumer.properties.linger.ms"},
       "1s"},
      {"producer.properties.max.request.size", "2097152", {"producer.max-request-size"}, "2MB"},
      {"producer.retries", "3", {"producer.retires"}},
      {"listener.concurrency", "2", {"consumer.listener.concurrency", "listner.concurrency"}},
      {"template.default-topic", "orders", {"producer.template.default-topic"}},
  };
}

using Entries = std::vector<std::pair<std::string, std::string>>;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {
    for (const Line& line : Lines()) {
      if (OneIn(3)) continue;
      sound.emplace_back(line.key, line.value);
      faulty.emplace_back(
          line.wrong_keys.empty() || OneIn(2) ? line.key : line.wrong_keys[Below(line.wrong_keys.size())],
          line.wrong_value.empty() || OneIn(2) ? line.value : line.wrong_value);
    }
    if (OneIn(2)) AddLogin();
    for (std::size_t i = faulty.size(); i > 1; --i) std::swap(faulty[i - 1], faulty[Below(i)]);
  }

  std::string Render(const Entries& entries) {
    std::string text;
    if (is_yaml) {
      Entries rooted = {{"server.port", "80"}};
      for (const auto& [key, value] : entries) rooted.emplace(rooted.begin(), "spring.kafka." + key, value);
      if (OneIn(2)) std::ranges::reverse(rooted);
      text = (OneIn(4) ? "\xEF\xBB\xBF" : "") + Yaml(rooted, 0, false);
    } else {
      for (const auto& [key, value] : entries) {
        text += fmt::format("{}spring.kafka.{}{}{}\n", Filler(0), key, OneIn(2) ? "=" : " : ", value);
      }
    }
    if (!text.empty() && OneIn(3)) text.pop_back();
    return ReplaceAll(text, "\n", ending);
  }

 private:
  std::size_t Below(std::size_t count) { return random_() % count; }
  bool OneIn(std::size_t count) { return Below(count) == 0; }

  void AddLogin() {
    const std::string section = OneIn(2) ? "producer." : "";
    for (const auto& [key, value] : Entries{{"security.protocol", "SASL_SSL"},
                                            {"sasl.mechanism", "PLAIN"},
                                            {"sasl.jaas.config", std::string(kJaas) + ";"}}) {
      sound.emplace_back("properties." + key, value);
      faulty.emplace_back(fmt::format("{}properties.{}", section, key),
                          value.starts_with(kJaas) && OneIn(2) ? std::string(kJaas) : value);
    }
  }

  std::string Comment() { return fmt::format("# 注 {};", comments++); }

  std::string Filler(std::size_t column) {
    const std::string blank = OneIn(6) ? "\n" : "";
    return OneIn(4) ? fmt::format("{}{:{}}{}\n", blank, "", column, Comment()) : blank;
  }

  std::string Scalar(const std::string& value, std::size_t column) {
    if (value.starts_with(kJaas) && OneIn(2)) return fmt::format(">-\n{:{}}{}", "", column + step_, value);
    const std::string written = OneIn(4) ? "'" + value + "'" : value;
    return OneIn(5) ? written + "  " + Comment() : written;
  }

  /// Kafka's own keys keep their dots more often than Spring's.
  std::string Yaml(Entries entries, std::size_t column, bool in_map) {
    std::string text;
    while (!entries.empty()) {
      const std::string first = entries.front().first;
      const std::string word = first.substr(0, first.find('.'));
      const bool nests = word != first && (in_map ? OneIn(4) : !OneIn(8));
      Entries below;
      std::erase_if(entries, [&](const auto& entry) {
        if (entry.first != first && !entry.first.starts_with(word + ".")) return false;
        below.push_back(entry);
        return true;
      });
      for (auto& [key, value] : below) {
        if (!nests) text += Filler(column);
        if (!nests) text += fmt::format("{:{}}{}: {}\n", "", column, key, Scalar(value, column));
        key.erase(0, word.size() + 1);
      }
      if (!nests) continue;
      text += Filler(column);
      text += fmt::format("{:{}}{}:{}\n", "", column, word, OneIn(6) ? " " + Comment() : "");
      text += Yaml(below, column + step_, in_map || word == "properties");
    }
    return text;
  }

  std::mt19937 random_;
  std::size_t step_ = 2 + Below(3);

 public:
  const bool is_yaml = !OneIn(4);
  const std::string ending = OneIn(3) ? "\r\n" : "\n";
  Entries sound;
  Entries faulty;
  int comments = 0;
};

json JsonFindings() { return json::parse(RunKafkalint({"--format", "json"}).out)["diagnostics"]; }

std::map<std::string, json> EffectiveSettings() {
  std::map<std::string, json> settings;
  const json config = json::parse(RunKafkalint({"config", "--format", "json"}).out);
  for (const json& application : config["applications"]) {
    for (const json& client : application["clients"]) {
      for (const auto& [key, setting] : client["settings"].items()) {
        settings[client["role"].get<std::string>() + " " + key] = setting["value"];
      }
    }
  }
  return settings;
}

class FixProperty : public testing::TestWithParam<unsigned> {
 protected:
  Generator generator_{GetParam()};
  const std::string path_ = fmt::format("src/main/resources/application.{}", generator_.is_yaml ? "yml" : "properties");
  const std::string text_ = generator_.Render(generator_.faulty);
  const Sandbox sandbox_;
};

TEST_P(FixProperty, FixingGivesTheSoundFileAndSettles) {
  SCOPED_TRACE(text_);
  sandbox_.Write(path_, text_);
  const Outcome diff = RunKafkalint({"--diff", "--unsafe-fixes"});
  EXPECT_FALSE(Contains(diff.out + diff.err, "hunter2"));
  const Outcome outcome = RunKafkalint({"--fix", "--unsafe-fixes", "--fail-on", "info"});
  const std::string fixed = ReadWholeFile(path_);
  SCOPED_TRACE(fixed);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_EQ(RunKafkalint({"--diff", "--unsafe-fixes"}).out, "");
  for (int i = 0; i < generator_.comments; ++i) EXPECT_TRUE(Contains(fixed, fmt::format("# 注 {};", i))) << i;
  EXPECT_EQ(ReplaceAll(fixed, generator_.ending, "").find_first_of("\r\n"), std::string::npos);
  // A last line that moves may leave a blank one at the end.
  if (!Contains(text_, generator_.ending + generator_.ending)) {
    EXPECT_EQ(fixed.ends_with('\n'), text_.ends_with('\n'));
  }

  const auto settings = EffectiveSettings();
  sandbox_.Write(path_, generator_.Render(generator_.sound));
  EXPECT_EQ(settings, EffectiveSettings());
}

TEST_P(FixProperty, EachFixAloneRemovesItsFinding) {
  SCOPED_TRACE(text_);
  sandbox_.Write(path_, text_);
  for (const json& finding : JsonFindings()) {
    EXPECT_FALSE(Contains(finding.dump(), "hunter2"));
    if (!finding.contains("fix") || finding["fix"].contains("masked")) continue;
    const std::string fixed = WithEdits({{path_, text_}}, finding["fix"]["edits"])[path_];
    sandbox_.Write(path_, fixed);
    for (const json& left : JsonFindings()) {
      EXPECT_NE(left["message"], finding["message"]) << fixed;
      EXPECT_NE(left["rule"], "syntax-error") << fixed;
    }
  }
}

/// FIX_SEEDS=1000 makes a longer search.
unsigned Seeds() {
  const char* wanted = std::getenv("FIX_SEEDS");
  return wanted != nullptr ? std::stoul(wanted) : 16;
}

INSTANTIATE_TEST_SUITE_P(, FixProperty, testing::Range(0U, Seeds()));

}  // namespace
}  // namespace kafkalint
