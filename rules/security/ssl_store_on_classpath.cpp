#include <fmt/core.h>

#include "rules/support/owner.h"
#include "rules/support/security.h"

namespace kafkalint::ssl_store_on_classpath {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.client == nullptr) return;
  for (const std::string_view key : {"ssl.truststore.location", "ssl.keystore.location"}) {
    const Effective location = owner.Get(key);
    if (!IsStated(location) || !location.value.text.starts_with("classpath:")) continue;
    const std::string store = Display(location.value);
    if (location.setting->route == Route::kConverted) {
      findings.push_back(
          AtValue(*location.setting, Severity::kWarning,
                  fmt::format("{} is no file once the application is packaged, and the start then fails", store),
                  "mount the store and point to it with file:, or use an SSL bundle"));
    } else if (LoadsSslStores(owner)) {
      findings.push_back(AtValue(
          *location.setting, Severity::kError,
          fmt::format("Kafka opens {} as a path and does not look on the class path, so {}", store, owner.Failure()),
          "give the path of a file"));
    }
  }
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings); }

}  // namespace

extern const Rule kRule = {
    .id = "ssl-store-on-classpath",
    .severity = Severity::kError,
    .summary = "An SSL store is on the class path, and Kafka needs a file.",
    .why = R"(Kafka opens `ssl.truststore.location` and `ssl.keystore.location` as paths and knows nothing of
`classpath:`, so under those keys the client cannot be created.

Spring Boot's `trust-store-location` and `key-store-location` do take `classpath:`, and turn it into a path. That
works from an IDE, where resources are files, and fails with "must be on a file system" once they are inside a jar.
It is a warning. An SSL bundle (`spring.kafka.ssl.bundle`, from Boot 3.2) can read stores from the class path.)",
    .exception =
        "org.apache.kafka.common.KafkaException: Failed to load SSL keystore classpath:truststore.jks of type JKS",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SSL
ssl.truststore.location=classpath:truststore.jks
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SSL
ssl.truststore.location=/etc/kafka/truststore.jks
)",
    .check = Check,
};

}  // namespace kafkalint::ssl_store_on_classpath
