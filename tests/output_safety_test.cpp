#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "linter/report/formats.h"
#include "model/text.h"
#include "support/sandbox.h"

// What holds for every way in which a repository's text comes out.
namespace kafkalint {
namespace {

using Arguments = std::vector<std::string>;

/// Each output, standard error included, after the arguments that gave it.
std::vector<std::string> EveryOutput() {
  std::vector<Arguments> runs = {{"config"},
                                 {"config", "--format", "json"},
                                 {"init", "--print"},
                                 {"--diff", "--unsafe-fixes"},
                                 {"--write-baseline", "../known.json", "--preset", "production"}};
  for (const auto& format : FormatNames()) runs.push_back({"--format", std::string(format), "--preset", "production"});
  std::vector<std::string> outputs;
  for (const Arguments& arguments : runs) {
    const Outcome outcome = RunKafkalint(arguments);
    EXPECT_LE(outcome.status, 1) << outcome.err;
    outputs.push_back(Join(arguments, " ") + "\n" + outcome.out + outcome.err);
  }
  outputs.push_back(ReadWholeFile("../known.json"));
  return outputs;
}

std::string LineWith(const std::string& output, std::string_view part) {
  for (const std::string_view line : Split(output, '\n')) {
    if (Contains(line, part)) return output.substr(0, output.find('\n')).append(": ").append(line.substr(0, 400));
  }
  return "";
}

TEST(OutputSafety, NoEscapeOrWorkflowCommandGetsThrough) {
  const std::string commands = "##[error]a ##vso[task.complete]b ##teamcity[c] \x1b[31m \u009b31m \u202e \x7f";
  const Sandbox sandbox;
  sandbox.Write("::warning::folder\n::warning::/producer.properties",
                "batch.size=16KB\n::warning::context\n\u00a0::warning::context\nlinger.ms=" + commands +
                    "\nacks=\\n::warning::value\\r::warning::value\n\\:\\:warning\\:\\:key=1\nbuffer.memory=1\n");
  sandbox.Write("::warning::folder/producer.properties", "batch.size=100\nbuffer.memory=1\n");
  sandbox.Write("kafkalint.toml", R"(groups."::warning::\n::warning::\u001b ##[error]".topics = ["::warning::"])");
  for (const std::string& output : EveryOutput()) {
    for (const char* part : {"##[", "##vso[", "##teamcity[", "\x1b", "\u009b", "\u202e", "\x7f", "\r"}) {
      EXPECT_EQ(LineWith(output, part), "");
    }
    for (const std::string_view line : Split(output, '\n')) {
      EXPECT_FALSE(Trim(ReplaceAll(line, "\u00a0", " ")).starts_with("::warning::")) << LineWith(output, line);
    }
  }
  // JSON loses nothing by it.
  const nlohmann::json report = nlohmann::json::parse(RunKafkalint({"--format", "json"}).out);
  EXPECT_TRUE(Contains(report.dump(), "##[error]a ##vso[task.complete]b ##teamcity[c] \\u001b[31m \u009b31m \u202e"));
}

class Secrets : public testing::TestWithParam<const char*> {};

TEST_P(Secrets, ReachNoOutput) {
  const Sandbox sandbox(GetParam());
  EXPECT_NE(Lint({"--preset", "production"}), "") << "a finding has to show the line";
  for (const std::string& output : EveryOutput()) EXPECT_EQ(LineWith(output, "unter2"), "");
}

INSTANTIATE_TEST_SUITE_P(, Secrets,
                         testing::Values(
                             R"(-- producer.properties --
batch.size=16KB
ssl.key.password="hunter2"
ssl.keystore.password=hunter2 # staging
sasl.password=hunter2
basic.auth.user.info=shop:hunter2
)",
                             R"(-- producer.properties --
bootstrap.servers=SASL_SSL://shop:hunter2@kafka
schema.registry.url="https://shop:hunter2@registry"
ssl.keystore.pass=hunter2
batch.size=16KB
)",
                             R"(-- producer.properties --
bootstrap.servers=kafka:9092
sasl.jaas.confg=org.apache.kafka.common.security.plain.PlainLoginModule required username="a" password="b hunter2";
sasl.mechanism=org.apache.kafka.common.security.plain.PlainLoginModule required username=a password=hunter2;
security.protocol=SASL_SSL
)",
                             R"(-- producer.properties --
bootstrap.servers=kafka:9092
security.protocol=SASL_SSL
sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required
  username="shop"
  password="hunter2";
-- consumer.properties --
security.protocol=SASL_SSL
sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=a password=1/hunter2 hunter2;
)",
                             R"(-- src/main/resources/application.yml --
login: hunter2
spring.kafka:
  ssl.key-password: ${login}
  producer: {retires: 3, ssl: {key-store-password: hunter2}}
  properties:
    ssl.keystore.key: |
      hunter2
    linger-ms: 1
    sasl.jaas.config: ${JAAS:x required password="hunter2"}
)",
                             R"(-- src/main/resources/application.yml --
spring.kafka.ssl:
  key-password: *hunter2
-- b/src/main/resources/application.yml --
spring.kafka.ssl:
  key-password: "hunter2\q"
-- producer.json --
{"bootstrap.servers": "kafka:9092", "ssl.key.password": "hunter2\q"}
-- consumer.toml --
"bootstrap.servers" = "kafka:9092"
"ssl.key.password" = hunter2
)",
                             R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:3.9.0
    environment:
      KAFKA_NUM_PARTITONS: 3
      KAFKA_OPTS: -Djavax.net.ssl.keyStorePassword=hunter2
      KAFKA_LISTENER_NAME_INTERNAL_PLAIN_SASL_JAAS_CONFIG: x required user_admin="hunter2"
      KAFKA_CLIENT_PASSWORDS: hunter2,hunter2
)",
                             R"(-- src/main/java/Sender.java --
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.config.SslConfigs;
class Sender {
  static final String LOGIN = "hunter2";
  void send() {
    Properties props = new Properties();
    props.put("batch.size", "16KB"); props.put(SslConfigs.SSL_KEY_PASSWORD_CONFIG, LOGIN);
    props.put("ssl.keystore.pasword",
        "hunter2");
    new KafkaProducer<>(props);
  }
}
)",
                             R"(-- producer.properties --
bootstrap.servers=SASL_SSL://shop:a/hunter2@kafka
schema.registry.url="https://shop:a@hunter2/b@registry"
)",
                             R"(-- producer.properties --
security.protocol=SASL_SSL
sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \ 
  username="shop" password=\
  "hunter2";
ssl.keystore.key=-----BEGIN PRIVATE KEY-----
hunter2AAAAhunter2AAAA
linger.ms=5s
)",
                             R"(-- src/main/resources/application.yml --
spring.kafka:
  producer.batch-size: ${BATCH}
  properties.linger.ms: ${app.password}
app.password: hunter2
-- k8s/app.yaml --
apiVersion: v1
kind: Secret
metadata: {name: app}
stringData: {BATCH: hunter2}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  template:
    spec:
      containers:
        - {name: app, image: app, envFrom: [{secretRef: {name: app}}]}
-- kafkalint.toml --
applications.".".workloads = ["app"]
)"));

}  // namespace
}  // namespace kafkalint
