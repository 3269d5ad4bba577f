#include "kafka/catalog/catalog.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "kafka/catalog/effective.h"
#include "kafka/catalog/java_constants.h"
#include "kafka/jaas.h"
#include "kafka/values.h"

namespace kafkalint {
namespace {

TEST(Catalog, TablesAreSortedForLookUp) {
  EXPECT_TRUE(std::ranges::is_sorted(CatalogReleases()));
  EXPECT_TRUE(std::ranges::is_sorted(AllKeys(), {}, &KeyDef::name));
  EXPECT_TRUE(std::ranges::is_sorted(GeneratedConstants(), {}, &NamedConstant::name));
  EXPECT_TRUE(std::ranges::is_sorted(ConfluentConstants(), {}, &NamedConstant::name));
}

TEST(Catalog, EveryDefaultIsAcceptedInItsRelease) {
  for (const KeyDef& key : AllKeys()) {
    if (key.Is(KeyDef::kNoDefault)) continue;
    const Setting setting = {.key = std::string(key.name), .value = Value::Known(std::string(key.default_text))};
    EXPECT_FALSE(CheckValue(key, setting, key.releases.First())) << key.name << "=" << key.default_text;
  }
}

TEST(Catalog, DefaultsFollowTheRelease) {
  const Settings none;
  const auto linger = [&](std::optional<Version> version) {
    return EffectiveValue(none, Role::kProducer, version, "linger.ms").AsInteger();
  };
  EXPECT_EQ(linger(Version{3, 9}), 0);
  EXPECT_EQ(linger(Version{4, 0}), 5);
  EXPECT_EQ(linger(Version{9, 0}), 5);
  EXPECT_EQ(linger(std::nullopt), std::nullopt);
  EXPECT_EQ(Describe(EffectiveValue(none, Role::kProducer, std::nullopt, "acks")), "acks (all, the default)");
}

TEST(Catalog, OpenSettingsHaveNoDefaults) {
  Settings settings;
  settings.Open({Cause::kAddedBy, "a customizer"}, {});
  EXPECT_FALSE(EffectiveValue(settings, Role::kProducer, Version{3, 9}, "acks").value.IsKnown());
}

TEST(Catalog, KnowsJavaConstants) {
  EXPECT_EQ(JavaConstant("ProducerConfig", "BATCH_SIZE_CONFIG"), "batch.size");
  EXPECT_EQ(JavaConstant("JsonDeserializer", "TRUSTED_PACKAGES"), "spring.json.trusted.packages");
  EXPECT_EQ(JavaConstant("KafkaAvroSerializerConfig", "SCHEMA_REGISTRY_URL_CONFIG"), "schema.registry.url");
  EXPECT_EQ(JavaConstant("ConsumerConfig", "BATCH_SIZE_CONFIG"), std::nullopt);
}

TEST(Jaas, NoRefusalOfACutLineShowsTheSecret) {
  const std::string line = R"(a.B required username="u" password="hunter2" /* c */ hunter2='x\'y';)";
  ASSERT_TRUE(ParseJaas(line).complete);
  for (std::size_t length = 0; length < line.size(); ++length) {
    const auto refusal = ParseJaas(line.substr(0, length)).refusal;
    ASSERT_TRUE(refusal) << length;
    EXPECT_EQ((refusal->problem + refusal->remedy).find("hunt"), std::string::npos) << length;
  }
}

}  // namespace
}  // namespace kafkalint
