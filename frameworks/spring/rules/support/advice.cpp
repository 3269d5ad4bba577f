#include "frameworks/spring/rules/support/advice.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "frameworks/spring/framework.h"
#include "model/text.h"

namespace kafkalint::spring {
namespace {

constexpr Version kPrefixMustDifferSinceBoot = {3, 0};

/// A line of Boot's to write a new one beside, from the file that the most profiles share.
const FrameworkProperty* BootNeighbour(const System& system, const Application& application) {
  const FrameworkProperty* best = nullptr;
  std::pair<std::size_t, bool> best_rank;
  for (const Application& variant : system.applications) {
    if (!variant.framework_facts || variant.folder != application.folder || variant.name != application.name) continue;
    for (const FrameworkProperty& line : variant.framework_facts->properties) {
      if (line.is_variable || !line.bound || !line.key.starts_with("spring.kafka.") || line.key.ends_with(']'))
        continue;
      const std::pair rank(variant.profiles.size(), !line.key.starts_with("spring.kafka.consumer."));
      if (best != nullptr && rank > best_rank) continue;
      best = &line;
      best_rank = rank;
    }
  }
  return best;
}

}  // namespace

std::optional<Change> MoveSetting(const Application& application, const Client& client, const Setting& setting,
                                  std::optional<Role> role) {
  if (!application.framework_facts) return std::nullopt;
  const std::vector<const FrameworkProperty*> lines = application.framework_facts->LinesAt(setting.key_span);
  if (lines.empty()) return std::nullopt;
  const FrameworkProperty* line = lines.front();
  const auto section = [&](std::optional<Role> of) {
    const std::string name = of ? fmt::format("spring.kafka.{}.", RoleName(*of)) : "spring.kafka.";
    return line->is_variable && !Contains(line->key, ".") ? Upper(ReplaceAll(name, ".", "_")) : name;
  };
  const std::string own = section(client.role);
  if (!line->key.starts_with(own)) return std::nullopt;
  return Change{Change::Kind::kRename, line->key_span, line->key, section(role) + line->key.substr(own.size())};
}

std::optional<Change> AddConsumerSetting(const System& system, const Application& application, const Client& client,
                                         std::string_view key, std::string value) {
  const bool starts_from_boot =
      client.maker == &kFactoryMaker && std::ranges::count(client.settings, Route::kConverted, &Setting::route) > 0;
  if (client.maker != &kBootMaker && !starts_from_boot) return std::nullopt;
  const FrameworkProperty* line = BootNeighbour(system, application);
  if (line == nullptr) return std::nullopt;
  return Change{Change::Kind::kAdd, line->key_span, line->key, fmt::format("spring.kafka.consumer.properties.{}", key),
                std::move(value)};
}

Diagnostic DescribeRefusal(const RefusedProperty& refused) {
  Diagnostic finding = {.severity = Severity::kError, .span = refused.span, .subject = refused.key};
  switch (refused.kind) {
    case RefusedProperty::Kind::kWrongValue:
      finding.message = fmt::format("Spring Boot cannot bind \"{}\" to {}, so the application does not start",
                                    IsSecretKey(refused.key) ? "***" : refused.value, refused.key);
      finding.help = Contains(refused.value, " #")
                         ? "move the comment to a line of its own: here it is part of the value"
                     : Trim(refused.value) != refused.value ? "remove the spaces around the value"
                                                            : "write " + refused.name;
      finding.related = {{refused.other, "bound here"}};
      break;
    case RefusedProperty::Kind::kEmptySection:
      finding.message =
          refused.key + " has no lines under it, which Spring Boot cannot bind, so the application does not start";
      finding.help = "remove it, or indent the lines that belong to it";
      break;
    case RefusedProperty::Kind::kValueForSection:
      finding.message =
          refused.key +
          " has a value where it needs keys under it, which Spring Boot cannot bind, so the application does not start";
      finding.help = "put the value under one of its keys";
      break;
    case RefusedProperty::Kind::kExclusive:
      finding.message =
          fmt::format("{} and {} exclude each other, so the application does not start", refused.name, refused.key);
      finding.help = "remove one of the two";
      finding.related = {{refused.other, "the other is set here"}};
      break;
    case RefusedProperty::Kind::kInSharedMap:
      finding.message =
          fmt::format("the Kafka binder refuses {} in its configuration map, so no binding starts", refused.key);
      finding.help = fmt::format("set {}brokers instead", refused.name);
      break;
    case RefusedProperty::Kind::kOnChannel:
      finding.message =
          fmt::format("the Kafka binder refuses {} on a binding, so \"{}\" never starts", refused.key, refused.name);
      finding.help = "declare a second binder under spring.cloud.stream.binders, and name it on the binding";
      break;
  }
  return finding;
}

// Before Boot 3, Spring named a listener's transactions after the partition, and wanted one prefix everywhere.
bool SharesTransactionPrefix(const Application& application) {
  return application.framework_facts && application.framework_facts->version &&
         *application.framework_facts->version < kPrefixMustDifferSinceBoot &&
         (!application.listeners.empty() || !application.framework_facts->sources_at_hand);
}

}  // namespace kafkalint::spring
