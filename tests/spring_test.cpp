#include <gtest/gtest.h>

#include "frameworks/spring/catalog/boot_catalog.h"
#include "frameworks/spring/settings/boot_versions.h"
#include "frameworks/spring/settings/conversion.h"
#include "resolve/settings/profiles.h"
#include "resolve/settings/yaml_scalar.h"

namespace kafkalint {
namespace {

using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

void ExpectConverted(std::string_view property, Pairs pairs) {
  const BootProperty* found = FindBootProperty(ParsePropertyName(property), std::nullopt);
  ASSERT_NE(found, nullptr);
  for (const auto& [written, expected] : pairs) {
    const Conversion conversion = Convert(Value::Known(written), *found);
    const std::string absent = conversion.expected.empty() ? "unset" : "refused";
    EXPECT_EQ(conversion.value ? conversion.value->text : absent, expected) << written;
  }
}

TEST(SpringTest, YamlScalarsAreTypedAsInYaml11) {
  const Pairs pairs = {{"010", "8"},     {"09", "09"},       {"0x1F", "31"}, {"-1_000", "-1000"}, {"1:30", "90"},
                       {"1:60", "1:60"}, {"Off", "false"},   {"oFF", "oFF"}, {"~", ""},           {"1.50", "1.5"},
                       {"1e7", "1.0E7"}, {"1.2.3", "1.2.3"}, {"-", "-"},     {"0x", "0x"},        {".", "."}};
  for (const auto& [written, expected] : pairs) {
    EXPECT_EQ(YamlScalarValue({.kind = Node::Kind::kScalar, .text = written}).text, expected);
  }
  EXPECT_EQ(YamlScalarValue({.kind = Node::Kind::kScalar, .quoted = true, .text = "010"}).text, "010");
}

TEST(SpringTest, ValuesAreConvertedAsByBootsBinder) {
  ExpectConverted(
      "spring.kafka.producer.batchSize",
      {{"16 KB", "16384"}, {"010", "10"}, {"", "unset"}, {"16kb", "refused"}, {"99999999999TB", "refused"}});
  ExpectConverted(
      "spring.kafka.consumer.fetch-max-wait",
      {{"2M", "120000"}, {"P1DT1.5S", "86401500"}, {"-PT1S", "-1000"}, {"P1M", "refused"}, {"1 s", "refused"}});
  ExpectConverted("spring.kafka.producer.retries", {{"#10", "16"}, {"-", "refused"}, {"2147483648", "refused"}});
  ExpectConverted("spring.cloud.stream.kafka.default.consumer.ackMode",
                  {{"count-time", "COUNT_TIME"}, {"auto", "refused"}});
}

TEST(SpringTest, ProfileExpressions) {
  const std::vector<std::string> active = {"prod", "eu"};
  for (const char* holds : {"prod", "!dev", "prod & !(dev | us)", "dev | eu", "!!prod"}) {
    EXPECT_TRUE(MatchesProfiles(holds, active)) << holds;
  }
  for (const char* fails : {"", "dev", "prod & us", "(prod", "prod & eu | dev", "!"}) {
    EXPECT_FALSE(MatchesProfiles(fails, active)) << fails;
  }
}

TEST(SpringTest, CatalogFollowsBootsReleases) {
  const PropertyName name = ParsePropertyName("spring.kafka.consumer.max-poll-interval");
  EXPECT_EQ(FindBootProperty(name, Version{3, 4, 13}), nullptr);
  EXPECT_NE(FindBootProperty(name, Version{3, 5, 0}), nullptr);
  EXPECT_NE(FindBootProperty(name, Version{9, 0, 0}), nullptr);
  EXPECT_EQ(BootManagedKafka({2, 7, 3}), (Version{3, 1, 2}));
  EXPECT_EQ(BootManagedKafka({1, 5, 0}), std::nullopt);
}

}  // namespace
}  // namespace kafkalint
