#include "resolve/platform/containers/image.h"

#include <algorithm>
#include <array>

#include "model/path.h"
#include "model/text.h"
#include "resolve/build/kafka_version.h"

namespace kafkalint {
namespace {

constexpr auto kVendors = std::to_array<std::string_view>(
    {"apache",        "confluentinc", "bitnami",       "bitnamilegacy", "wurstmeister",
     "strimzi",       "debezium",     "provectuslabs", "kafbat",        "obsidiandynamics",
     "redpandadata",  "tchiotludo",   "edenhill",      "grafana",       "prom",
     "elasticsearch", "kibana",       "openzipkin",    "jaegertracing", "otel",
     "keycloak",      "minio",        "localstack",    "dpage",         "hashicorp",
     "danielqsj",     "axllent",      "mailhog",       "apicurio"});
constexpr auto kProducts = std::to_array<std::string_view>(
    {"postgres",  "mysql",         "mariadb", "mongo",    "mongo-express", "redis",     "valkey",    "memcached",
     "cassandra", "elasticsearch", "kibana",  "logstash", "rabbitmq",      "zookeeper", "kafka",     "kafka-ui",
     "nginx",     "httpd",         "haproxy", "traefik",  "envoy",         "consul",    "vault",     "adminer",
     "busybox",   "alpine",        "curl",    "influxdb", "keycloak",      "grafana",   "prometheus"});

struct KnownImage {
  std::string_view owner;
  std::string_view name;
  ImageFamily family;
  /// The oldest Kafka release that the tag `latest` can be today.
  Version latest;
};

constexpr auto kKnownImages = std::to_array<KnownImage>({
    {"apache", "kafka", ImageFamily::kApache, {4, 0}},
    {"apache", "kafka-native", ImageFamily::kApache, {4, 0}},
    {"confluentinc", "cp-kafka", ImageFamily::kConfluent, {4, 1}},
    {"confluentinc", "cp-server", ImageFamily::kConfluent, {4, 1}},
    {"confluentinc", "cp-enterprise-kafka", ImageFamily::kConfluent, {}},
    {"confluentinc", "confluent-local", ImageFamily::kConfluentLocal, {4, 1}},
    {"confluentinc", "cp-kafka-connect", ImageFamily::kConfluentConnect, {4, 1}},
    {"confluentinc", "cp-kafka-connect-base", ImageFamily::kConfluentConnect, {4, 1}},
    {"confluentinc", "cp-server-connect", ImageFamily::kConfluentConnect, {4, 1}},
    {"confluentinc", "cp-server-connect-base", ImageFamily::kConfluentConnect, {4, 1}},
    {"bitnami", "kafka", ImageFamily::kBitnami, {4, 0}},
    {"bitnamilegacy", "kafka", ImageFamily::kBitnami, {4, 0}},
    {"bitnamisecure", "kafka", ImageFamily::kBitnami, {4, 0}},
    {"wurstmeister", "kafka", ImageFamily::kWurstmeister, {2, 8, 1}},
    {"debezium", "kafka", ImageFamily::kDebezium, {}},
    {"debezium", "connect", ImageFamily::kDebeziumConnect, {}},
    {"debezium", "connect-base", ImageFamily::kDebeziumConnect, {}},
    {"strimzi", "kafka", ImageFamily::kStrimzi, {}},
});

/// Confluent's names tell the image under any owner.
const KnownImage* FindKnownImage(std::string_view owner, std::string_view name) {
  const auto found = std::ranges::find_if(kKnownImages, [&](const KnownImage& known) {
    return known.name == name && (known.owner == owner || known.owner == "confluentinc");
  });
  return found == kKnownImages.end() ? nullptr : &*found;
}

std::optional<Version> KafkaInConfluentTag(Version platform) {
  if (platform.major == 3) return Version{0, platform.minor < 3 ? 10 : 11};
  return KafkaInConfluent(platform);
}

std::optional<Version> VersionIn(const Image& image) {
  const std::string_view tag = image.tag;
  // Wurstmeister's tags are "SCALA-KAFKA", and it ended with 2.8.1.
  if (image.family == ImageFamily::kWurstmeister)
    return tag == "latest" ? Version{2, 8, 1} : ParseVersion(AfterLast(tag, '-'));
  if (image.family == ImageFamily::kStrimzi) {
    const std::size_t kafka = tag.find("kafka-");
    return kafka == std::string_view::npos ? std::nullopt : ParseVersion(tag.substr(kafka + 6));
  }
  const bool is_confluent = image.name.starts_with("cp-") || image.family == ImageFamily::kConfluentLocal;
  std::optional<Version> version = ParseVersion(tag);
  if (!version || (!is_confluent && image.family != ImageFamily::kApache && image.family != ImageFamily::kBitnami))
    return std::nullopt;
  if (is_confluent) version = KafkaInConfluentTag(*version);
  // Confluent's builds carry later fixes, and a tag without a patch number moves on, so neither is a ".0" release.
  if (version && (is_confluent || std::ranges::count(tag, '.') < 2)) version->patch = 1;
  return version;
}

TagReleases ReleasesOf(const Image& image, const KnownImage& known) {
  if (image.kafka_version) return {*image.kafka_version, *image.kafka_version};
  if (image.is_original && image.tag.starts_with("latest")) return {.oldest = known.latest};
  // Bitnami's tags "2" and "3" ended with the last release of that number.
  if (image.family == ImageFamily::kBitnami && image.tag == "2") return {{2, 8}, {2, 8, 1}};
  if (image.family == ImageFamily::kBitnami && image.tag == "3") return {{3, 0}, {3, 9, 1}};
  return {};
}

}  // namespace

Image ParseImage(std::string_view reference) {
  const bool has_digest = Contains(reference, "@");
  reference = reference.substr(0, reference.find('@'));
  const std::string_view last = FileName(reference);
  const std::string_view owner = FileName(Folder(reference));
  Image image = {.name = Lower(last.substr(0, last.find(':'))),
                 .tag = std::string(Contains(last, ":") ? AfterLast(last, ':') : "latest")};
  if (has_digest && image.tag.starts_with("latest")) image.tag.clear();
  const KnownImage* known = FindKnownImage(owner, image.name);
  if (known != nullptr) image.family = known->family;
  image.is_original = known != nullptr && known->owner == owner;
  image.kafka_version = VersionIn(image);
  if (known != nullptr) image.releases = ReleasesOf(image, *known);
  image.third_party = known != nullptr || std::ranges::find(kVendors, owner) != kVendors.end() ||
                      std::ranges::find(kProducts, image.name) != kProducts.end();
  return image;
}

}  // namespace kafkalint
