// The effect trace, as `config --format json` shows it.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "support/sandbox.h"

namespace kafkalint::trace_test {
namespace {

/// One line for each effect: "polled 7 loop 6 try 5 thread 3". Only "async" marks one that is not awaited.
std::string Trace(const std::string& path, std::string_view code) {
  const Sandbox sandbox;
  sandbox.Write(path, code);
  const nlohmann::json config = nlohmann::json::parse(RunKafkalint({"config", "--format", "json"}).out);
  std::string lines = "\n";
  for (const auto& application : config["applications"]) {
    for (const auto& client : application["clients"]) {
      for (const auto& effect : client["trace"]) {
        const auto add = [&](const std::string& word, const char* field) {
          if (!effect[field].is_null()) lines += fmt::format("{} {}", word, effect[field]["line"].template get<int>());
        };
        add(effect["effect"], "location");
        add(" loop", "loop");
        add(" " + effect["clause"].get<std::string>(), "handler");
        add(" thread", "thread");
        lines += effect["awaited"] == true ? "\n" : " async\n";
      }
    }
  }
  return lines;
}

TEST(Trace, JavaConsumerWithHandlers) {
  EXPECT_EQ(Trace("src/main/java/App.java", R"(import org.apache.kafka.clients.consumer.*;
class App { static void work(String value) {}
  public static void main(String[] args) {
    var consumer = new KafkaConsumer<String, String>(new java.util.Properties());
    consumer.subscribe(java.util.List.of("orders"));
    try {
      while (args.length > 0) {
        for (var record : consumer.poll(100))
          work(record.value());
        consumer.commitAsync();
      }
    } catch (Exception e) {
      consumer.commitSync();
    } finally {
      consumer.close();
    }
  }
})"),
            R"(
made 4 thread 3
subscribed 5 thread 3
polled 8 loop 7 try 6 thread 3
handled 9 loop 8 try 6 thread 3
committed 10 loop 7 try 6 thread 3 async
committed 13 catch 6 thread 3
closed 15 finally 6 thread 3
)");
}

TEST(Trace, JavaProducerWithFuturesThreadsAndAResource) {
  EXPECT_EQ(Trace("src/main/java/App.java", R"(import org.apache.kafka.clients.producer.*;
class App {
  public static void main(String[] args) {
    try (var producer = new KafkaProducer<String, String>(new java.util.Properties())) {
      producer.send(new ProducerRecord<>("a", "x"));
      var future = producer.send(new ProducerRecord<>("b", "x"));
      future.get();
      new Thread(() -> producer.flush()).start();
      Elsewhere.keep(producer);
      return;
    }
  }
})"),
            R"(
made 4 try 4 thread 3
sent 5 try 4 thread 3 async
sent 6 try 4 thread 3
flushed 8 thread 8
handed-on 9 try 4 thread 3
closed 4 finally 4 thread 3
)");
}

TEST(Trace, KotlinUseAndFinallyAfterReturn) {
  EXPECT_EQ(Trace("src/main/kotlin/App.kt", R"(import org.apache.kafka.clients.producer.*
fun main() {
  KafkaProducer<String, String>(java.util.Properties()).use { producer ->
    try {
      producer.send(ProducerRecord("a", "x"))
      return
    } finally {
      producer.flush()
    }
  }
})"),
            R"(
made 3 thread 2
sent 5 try 4 thread 2 async
flushed 8 finally 4 thread 2
closed 3 thread 2
)");
}

// Awaiting aiokafka's send only queues the record.
TEST(Trace, PythonAwaitsAndTasks) {
  EXPECT_EQ(Trace("app.py", R"(import asyncio
from aiokafka import AIOKafkaProducer
async def drain(producer):
    await producer.flush()
async def main():
    async with AIOKafkaProducer() as producer:
        await producer.send("a", b"x")
        await (await producer.send("b", b"x"))
        await producer.send_and_wait("c", b"x")
        producer.send_and_wait("d", b"x")
        asyncio.create_task(drain(producer))
asyncio.run(main())
)"),
            R"(
made 6 try 6
sent 7 try 6 async
sent 8 try 6
sent 9 try 6
sent 10 try 6 async
flushed 4 thread 11
closed 6 finally 6
)");
}

TEST(Trace, PythonConsumerThatStoresAndCommits) {
  EXPECT_EQ(Trace("app.py", R"(from confluent_kafka import Consumer
consumer = Consumer({"group.id": "g"})
consumer.subscribe(["orders"])
while True:
    message = consumer.poll(1)
    if message.error():
        continue
    handle(message.value())
    consumer.store_offsets(message)
    consumer.commit()
    consumer.commit(asynchronous=False)
)"),
            R"(
made 2
subscribed 3
polled 5 loop 4
handled 8 loop 4
stored 9 loop 4
committed 10 loop 4 async
committed 11 loop 4
)");
}

// ReadMessage commits before the program has the message.
TEST(Trace, GoDeferAndGoroutines) {
  EXPECT_EQ(Trace("main.go", R"(package main
import "github.com/segmentio/kafka-go"
func main() {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	defer reader.Close()
	for {
		message, _ := reader.ReadMessage(nil)
		go work(message)
	}
}
)"),
            R"(
made 4 thread 3
subscribed 4 thread 3
polled 7 loop 6 thread 3
committed 7 loop 6 thread 3
handled 8 loop 6 thread 8
closed 5 finally 5 thread 3
)");
}

TEST(Trace, CppWithACatch) {
  EXPECT_EQ(Trace("main.cpp", R"(#include <librdkafka/rdkafka.h>
int main() {
  rd_kafka_t* consumer = rd_kafka_new(RD_KAFKA_CONSUMER, rd_kafka_conf_new(), nullptr, 0);
  try {
    rd_kafka_consumer_poll(consumer, 100);
    rd_kafka_commit(consumer, nullptr, 1);
  } catch (...) {
    rd_kafka_commit(consumer, nullptr, 0);
  }
  rd_kafka_consumer_close(consumer);
})"),
            R"(
made 3 thread 2
polled 5 try 4 thread 2
committed 6 try 4 thread 2 async
committed 8 catch 4 thread 2
closed 10 thread 2
)");
}

}  // namespace
}  // namespace kafkalint::trace_test
