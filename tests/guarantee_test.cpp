// The delivery guarantee of a consumer, as `config --format json` states it.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "support/sandbox.h"

namespace kafkalint::guarantee_test {
namespace {

/// The guarantee of the one listener, then the numbers of the lines that decide it.
std::string Stated(const std::string& path, std::string_view code) {
  const Sandbox sandbox;
  sandbox.Write(path, code);
  const nlohmann::json config = nlohmann::json::parse(RunKafkalint({"config", "--format", "json"}).out);
  const nlohmann::json& delivery = config["applications"][0]["listeners"][0]["delivery"];
  std::string stated = delivery["guarantee"];
  for (const auto& line : delivery["lines"]) {
    if (!line["location"].is_null()) stated += fmt::format(" {}", line["location"]["line"].get<int>());
  }
  return stated;
}

/// The settings are on line 4, the poll on line 7, and the body starts on line 8.
std::string OfJava(std::string_view settings, std::string_view body, std::string_view end = "") {
  return Stated("src/main/java/App.java", fmt::format(R"(import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
class App {{ public static void main(String[] args) {{
  var consumer = new KafkaConsumer<String, String>(java.util.Map.of("group.id", "g"{}));
  consumer.subscribe(java.util.List.of("orders"));
  try {{ while (true) {{
    var records = consumer.poll(100);
    {}
  }} }} finally {{ {} }}
}} }})",
                                                      settings, body, end));
}

constexpr std::string_view kManual = R"(, "enable.auto.commit", false)";

TEST(Guarantee, TheOrderOfWorkAndCommitDecides) {
  EXPECT_EQ(OfJava(kManual, "Ledger.save(records);\nconsumer.commitSync();"), "at-least-once 7 8 4 9");
  EXPECT_EQ(OfJava(kManual, "consumer.commitSync();\nLedger.save(records);"), "at-most-once 7 8 9");
  EXPECT_EQ(OfJava("", "Ledger.save(records);"), "at-least-once 7 8");
}

TEST(Guarantee, IsUnknownWhereRecordsMayBeBothLostAndRepeated) {
  EXPECT_EQ(OfJava(kManual, "consumer.commitAsync();\nLedger.save(records);"), "unknown 8");
  EXPECT_EQ(OfJava(kManual, "if (Clock.isDue()) consumer.commitSync();\nLedger.save(records);"), "unknown 8");
  EXPECT_EQ(OfJava(kManual, "Pools.main().submit(() -> Ledger.save(records));\nconsumer.commitSync();"), "unknown 8");
  EXPECT_EQ(OfJava(kManual, "Ledger.save(records);", "consumer.commitSync();"), "unknown 9");
  EXPECT_EQ(OfJava("", "Ledger.save(records);", "consumer.close();"), "unknown 9");
  EXPECT_EQ(OfJava(kManual, "Ledger.save(records, consumer);"), "unknown 8");
  EXPECT_EQ(OfJava(kManual, "Ledger.save(records);"), "unknown");
}

TEST(Guarantee, ATransactionNeedsCommittedReads) {
  constexpr std::string_view kBody = R"(var producer = new KafkaProducer<String, String>(new java.util.Properties());
    Ledger.save(records);
    producer.sendOffsetsToTransaction(Offsets.of(records), consumer.groupMetadata());)";
  EXPECT_EQ(OfJava(kManual, kBody), "at-least-once 10");
  EXPECT_EQ(OfJava(fmt::format(R"({}, "isolation.level", "read_committed")", kManual), kBody), "exactly-once 10 4");
}

TEST(Guarantee, LibrdkafkaStoresAtThePoll) {
  const auto with = [](std::string_view settings, std::string_view after) {
    return Stated("app.py", fmt::format(R"(from confluent_kafka import Consumer
consumer = Consumer({{"group.id": "g"{}}})
consumer.subscribe(["orders"])
while True:
    message = consumer.poll(1)
    save(message)
    {}
)",
                                        settings, after));
  };
  EXPECT_EQ(with("", "pass"), "unknown");
  EXPECT_EQ(with(R"(, "enable.auto.offset.store": False)", "consumer.store_offsets(message)"), "at-least-once 5 6 2 7");
}

TEST(Guarantee, ReadMessageCommitsFirst) {
  EXPECT_EQ(Stated("main.go", R"(package main
import "github.com/segmentio/kafka-go"
func main() {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for {
		message, _ := reader.ReadMessage(nil)
		save(message)
	}
})"),
            "at-most-once 6 6 7");
}

TEST(Guarantee, AContainerCommitsAfterItsListener) {
  EXPECT_EQ(Stated("src/main/java/Orders.java", R"(import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.boot.autoconfigure.SpringBootApplication;
@SpringBootApplication class Orders {
  @KafkaListener(topics = "orders", groupId = "g")
  void bill(String order) { Ledger.save(order); }
})"),
            "at-least-once 5");
}

TEST(Guarantee, StreamsStatesItsOwn) {
  const auto with = [](std::string_view line) {
    return Stated("src/main/java/App.java", fmt::format(R"(import org.apache.kafka.streams.*;
class App {{ public static void main(String[] args) {{
  var settings = new java.util.Properties();
  settings.put("application.id", "copy"); {}
  var builder = new StreamsBuilder();
  builder.stream("a").to("b");
  new KafkaStreams(builder.build(), settings).start();
}} }})",
                                                        line));
  };
  EXPECT_EQ(with(""), "at-least-once");
  EXPECT_EQ(with(R"(settings.put("processing.guarantee", "exactly_once_v2");)"), "exactly-once 4");
}

}  // namespace
}  // namespace kafkalint::guarantee_test
