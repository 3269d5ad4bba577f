// Each fault in every format that can express it. A file under fixtures/formats is a project with %BLANKS%.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "linter/rule_page.h"
#include "model/text.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

using Blanks = std::map<std::string, std::string>;

struct Fault {
  std::string rule;
  /// The endings of the blanks that a format must have for the fault to be written in it.
  std::string needs;
  Blanks blanks;
};

struct Family {
  std::string folder;
  std::string stated;
  /// With these, no format has a warning or an error.
  Blanks sound;
  std::vector<Fault> faults;
};

const std::vector<Family>& Families() {
  static const std::vector<Family> kFamilies = {
      {"topics",
       "cluster.brokers = 3\npolicy.max-partitions = 60\n",
       {{"NAME", "orders"}, {"PARTITIONS", "3"}, {"REPLICAS", "1"}, {"KEY", "retention.ms"}, {"VALUE", "1000"}},
       {{"idle-consumers", "PARTITIONS", {{"THREADS", "4"}}},
        {"partition-out-of-range", "PARTITIONS", {{"SEND", "3, order, order"}}},
        {"policy-violation", "PARTITIONS", {{"PARTITIONS", "63"}}},
        {"invalid-topic-name", "NAME", {{"NAME", "orders+returns"}}},
        {"replication-above-brokers", "REPLICAS", {{"REPLICAS", "4"}}},
        {"min-isr-too-high", "KEY REPLICAS", {{"KEY", "min.insync.replicas"}, {"VALUE", "2"}}},
        {"invalid-value", "KEY", {{"KEY", "cleanup.policy"}, {"VALUE", "compacted"}}},
        {"misplaced-setting", "%KEY", {{"KEY", "log.retention.hours"}}},
        {"unknown-setting", "%KEY", {{"KEY", "retension.ms"}}},
        {"record-size-mismatch",
         "KEY",
         {{"KEY", "max.message.bytes"}, {"PROPERTY", "spring.kafka.producer.properties.max.request.size=5000000"}}},
        {"null-key-to-compacted-topic", "KEY", {{"KEY", "cleanup.policy"}, {"VALUE", "compact"}, {"SEND", "order"}}}}},
      {"brokers",
       "",
       {{"REPLICAS", "1"}, {"LISTENER", "PLAINTEXT"}, {"KEY", "num.io.threads"}, {"VALUE", "4"}},
       {{"replication-above-brokers", "REPLICAS", {{"REPLICAS", "3"}}},
        {"invalid-listeners", "LISTENER", {{"LISTENER", "INTERNAL"}}},
        {"invalid-value", "KEY", {{"VALUE", "many"}}},
        {"misplaced-setting", "KEY", {{"KEY", "max.poll.records"}}},
        {"unknown-setting", "KEY", {{"KEY", "num.partition"}}},
        {"auto-created-topic", "KEY", {{"KEY", "num.partitions"}, {"THREADS", "5"}}},
        {"outside-broker-limits", "KEY", {{"KEY", "group.max.session.timeout.ms"}, {"VALUE", "30000"}}},
        {"record-size-mismatch",
         "KEY",
         {{"KEY", "message.max.bytes"},
          {"VALUE", "2000000"},
          {"PROPERTY", "spring.kafka.producer.properties.max.request.size=5000000"}}}}},
      {"workloads",
       "topics.'shop.eu.orders'.partitions = 4\n",
       {{"COPIES", "2"}, {"VARIABLE", "SPRING_KAFKA_LISTENER_CONCURRENCY"}, {"VALUE", "2"}},
       {{"idle-consumers", "COPIES", {{"COPIES", "5"}}},
        {"idle-consumers", "VARIABLE", {{"THREADS", "${THREADS:1}"}, {"VARIABLE", "THREADS"}, {"VALUE", "3"}}},
        {"duplicate-member-identity", "COPIES", {{"PROPERTY", "spring.kafka.producer.transaction-id-prefix=tx-"}}},
        {"buffer-memory-below-batch-size", "VARIABLE", {{"VARIABLE", "SPRING_KAFKA_PRODUCER_BUFFER_MEMORY"}}}}},
      {"spring",
       "topics.'shop.eu.orders'.partitions = 4\n",
       {{"ROLE", "producer"}, {"KEY", "linger.ms"}, {"VALUE", "5"}},
       {{"buffer-memory-below-batch-size", "KEY", {{"KEY", "buffer.memory"}}},
        {"invalid-value", "KEY", {{"VALUE", "5s"}}},
        {"unknown-setting", "KEY", {{"ROLE", "consumer"}, {"KEY", "max-poll-records"}}},
        {"wrong-serializer-kind",
         "KEY",
         {{"KEY", "value.serializer"}, {"VALUE", "org.apache.kafka.common.serialization.StringDeserializer"}}},
        {"partitioner-ignores-key",
         "KEY",
         {{"KEY", "partitioner.class"}, {"VALUE", "org.apache.kafka.clients.producer.RoundRobinPartitioner"}}},
        {"idempotence-conflict",
         "KEY",
         {{"KEY", "enable.idempotence"}, {"VALUE", "true"}, {"PROPERTY", "spring.kafka.producer.acks=1"}}},
        {"ack-mode-conflict",
         "KEY",
         {{"ROLE", "consumer"},
          {"KEY", "enable.auto.commit"},
          {"VALUE", "true"},
          {"PROPERTY", "spring.kafka.listener.ack-mode=manual"}}},
        {"invalid-jaas",
         "KEY",
         {{"KEY", "sasl.jaas.config"},
          {"VALUE", "org.apache.kafka.common.security.plain.PlainLoginModule required"},
          {"PROPERTY", "spring.kafka.security.protocol=SASL_SSL\nspring.kafka.properties.sasl.mechanism=PLAIN"}}},
        {"ssl-store-on-classpath",
         "KEY",
         {{"KEY", "ssl.truststore.location"},
          {"VALUE", "classpath:trust.jks"},
          {"PROPERTY", "spring.kafka.security.protocol=SSL"}}},
        {"duplicate-member-identity",
         "KEY",
         {{"ROLE", "consumer"},
          {"KEY", "group.instance.id"},
          {"MEMBER", R"(@KafkaListener(topics = "refunds") void repay(String refund) {})"}}}}},
  };
  return kFamilies;
}

std::string FilledForm(std::string form, Blanks blanks, const Family& family) {
  blanks.insert(family.sound.begin(), family.sound.end());
  blanks.insert({{"THREADS", "1"}, {"SEND", "order, order"}, {"PROPERTY", ""}, {"MEMBER", ""}});
  blanks["UNDERSCORED_KEY"] = ReplaceAll(blanks["KEY"], ".", "_");
  blanks["UPPER_KEY"] = Upper(blanks["UNDERSCORED_KEY"]);
  blanks["Role"] = blanks["ROLE"] == "producer" ? "Producer" : "Consumer";
  for (const auto& [name, text] : blanks) form = ReplaceAll(form, fmt::format("%{}%", name), text);
  return form;
}

struct Format {
  const Family* family = nullptr;
  std::string path;
};

std::vector<Format> Formats() {
  std::vector<Format> formats;
  for (const Family& family : Families()) {
    for (const auto& entry : std::filesystem::directory_iterator("fixtures/formats/" + family.folder))
      formats.push_back({&family, entry.path().string()});
  }
  std::ranges::sort(formats, {}, &Format::path);
  return formats;
}

std::string FormatFindings(const Format& format, const Blanks& blanks, std::string_view line_end = "\n") {
  const std::string form = ReadWholeFile("fixtures/formats/service.form") + ReadWholeFile(format.path);
  const std::string project = FilledForm(form, blanks, *format.family);
  const Sandbox sandbox;
  for (const auto& [path, text] : SplitFiles(project)) {
    // A shell does not take CRLF.
    sandbox.Write(path, path.ends_with(".sh") ? std::string(text) : ReplaceAll(text, "\n", line_end));
  }
  sandbox.Write("kafkalint.toml", format.family->stated);
  return Lint();
}

class EveryFormat : public testing::TestWithParam<Format> {};

TEST_P(EveryFormat, IsQuietWhenSound) {
  const std::string findings = FormatFindings(GetParam(), {});
  EXPECT_FALSE(Contains(findings, "warning[") || Contains(findings, "error[") || Contains(findings, "kafkalint:"))
      << findings;
}

TEST_P(EveryFormat, ShowsEachFaultWithEitherLineEnd) {
  const std::string form = ReadWholeFile(GetParam().path);
  for (const Fault& fault : GetParam().family->faults) {
    const auto is_in_form = [&](std::string_view blank) { return Contains(form, std::string(blank) + "%"); };
    if (!std::ranges::all_of(Split(fault.needs, ' '), is_in_form)) continue;
    const std::string findings = FormatFindings(GetParam(), fault.blanks);
    // No client depends on this line of a broker on a developer's machine.
    const bool may_be_info = GetParam().family->folder == "brokers" && fault.rule == "misplaced-setting";
    EXPECT_TRUE(Contains(findings, "warning[" + fault.rule + "]") || Contains(findings, "error[" + fault.rule + "]") ||
                (may_be_info && Contains(findings, "info[" + fault.rule + "]")))
        << "missing: " << fault.rule << "\n"
        << findings;
    EXPECT_EQ(findings, FormatFindings(GetParam(), fault.blanks, "\r\n"));
  }
}

std::string FormatName(const testing::TestParamInfo<Format>& format) {
  return format.param.family->folder + "_" +
         ReplaceAll(std::filesystem::path(format.param.path).stem().string(), "-", "_");
}

INSTANTIATE_TEST_SUITE_P(, EveryFormat, testing::ValuesIn(Formats()), FormatName);

}  // namespace
}  // namespace kafkalint
