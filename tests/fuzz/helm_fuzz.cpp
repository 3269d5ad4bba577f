#include "fuzz.h"

namespace kafkalint {
namespace {

constexpr std::string_view kValues = R"(
replicaCount: 3
image: {repository: shop/billing, tag: "1.0"}
topics:
  - {name: orders, partitions: 6, config: {retention.ms: 604800000}}
extra: "{{ .Release.Name }}-kafka"
global: {kafka: {bootstrap: "main-kafka-bootstrap:9092"}}
)";

}  // namespace

/// What follows a zero byte is a second values file.
void Fuzz(std::string_view input) {
  const std::size_t end = input.find('\0');
  CheckProject({{"chart/Chart.yaml", "name: kafka-topics\n"},
                {"chart/templates/all.yaml", std::string(input.substr(0, end))},
                {"chart/values-prod.yaml", end == std::string_view::npos ? "" : std::string(input.substr(end + 1))},
                {"chart/values.yaml", std::string(kValues)}});
}

}  // namespace kafkalint
