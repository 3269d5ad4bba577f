#include <gtest/gtest.h>

#include "model/text.h"
#include "support/editor.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

struct Hovered {
  std::string project;
  std::string path;
  std::string text;
  std::string key;
};

std::string Pom(std::string_view group, std::string_view artifact, std::string_view version) {
  return std::string("-- pom.xml --\n<project><artifactId>app</artifactId><dependencies><dependency><groupId>")
      .append(group)
      .append("</groupId><artifactId>")
      .append(artifact)
      .append("</artifactId><version>")
      .append(version)
      .append("</version></dependency></dependencies></project>\n");
}

TEST(LspHover, GivesAKeysDefaultAndValueInEachEcosystem) {
  const std::string properties = "src/main/resources/application.properties";
  const std::vector<Hovered> cases = {
      {"-- package.json --\n{}\n", "main.ts",
       "import { Kafka } from 'kafkajs';\n"
       "new Kafka({ brokers: ['kafka:9092'] }).consumer({ groupId: 'g', session‸Timeout: 41000 });\n",
       "sessionTimeout"},
      {"-- package.json --\n{}\n", "main.js",
       "const Kafka = require('node-rdkafka');\nnew Kafka.Producer({ 'batch.‸size': 41000 });\n", "batch.size"},
      {"-- App.csproj --\n<Project />\n", "Program.cs",
       "using Confluent.Kafka;\n"
       "new ProducerBuilder<Null, string>(new ProducerConfig { Batch‸Size = 41000 }).Build();\n",
       "batch.size"},
      {"-- App.csproj --\n<Project />\n-- Program.cs --\nusing Confluent.Kafka;\n"
       "var section = WebApplication.CreateBuilder(args).Configuration.GetSection(\"Kafka\");\n"
       "new ProducerBuilder<Null, string>(section.Get<ProducerConfig>()).Build();\n",
       "appsettings.json", R"({"Kafka": {"Batch‸Size": 41000}})", "batch.size"},
      {"-- Cargo.toml --\n[package]\nname = \"app\"\n", "src/main.rs",
       "use rdkafka::{producer::FutureProducer, ClientConfig};\n"
       "fn main() { let p: FutureProducer = ClientConfig::new().set(\"batch.‸size\", \"41000\").create().unwrap(); }\n",
       "batch.size"},
      {Pom("io.quarkus", "quarkus-messaging-kafka", "3.20.1"), properties,
       "mp.messaging.outgoing.orders.connector=smallrye-kafka\nmp.messaging.outgoing.orders.batch.‸size=41000\n",
       "batch.size"},
      {Pom("io.micronaut.kafka", "micronaut-kafka", "5.9.0"), properties,
       "kafka.bootstrap.servers=kafka:9092\nkafka.producers.default.batch.‸size=41000\n", "batch.size"},
  };
  for (const Hovered& each : cases) {
    const Sandbox sandbox(each.project);
    Editor editor;
    editor.Open(each.path, each.text);
    const std::string hover = editor.AskAtCursor("textDocument/hover").dump();
    EXPECT_TRUE(Contains(hover, "`" + each.key + "`") && Contains(hover, "Default: ") && Contains(hover, "`41000`"))
        << each.text << hover;
  }
}

}  // namespace
}  // namespace kafkalint
