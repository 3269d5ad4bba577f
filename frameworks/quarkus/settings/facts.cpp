#include "frameworks/quarkus/settings/facts.h"

#include <algorithm>
#include <set>

#include "frameworks/quarkus/channels/wiring.h"
#include "frameworks/quarkus/framework.h"
#include "frameworks/quarkus/settings/naming.h"
#include "frameworks/quarkus/settings/unread_lines.h"
#include "model/text.h"
#include "resolve/settings/undefined_keys.h"

namespace kafkalint::quarkus {
namespace {

bool IsFrameworks(const Property& line) {
  const std::string name = AsVariableSeesIt(line.key);
  return name.starts_with("kafka.") || name.starts_with("mp.messaging.") || name.starts_with("quarkus.kafka") ||
         name == "quarkus.application.name";
}

/// The lines whose value a client or an enabled channel gets.
std::set<Span> LinesInForce(const Messaging& messaging, const Application& application) {
  std::set<Span> lines;
  for (const Client& client : application.clients) {
    for (const Setting& setting : client.maker->framework != nullptr ? client.settings : Settings()) {
      if (IsKafkaKey(setting.key)) lines.insert(setting.key_span);
    }
  }
  for (const Channel& channel : messaging.channels) {
    for (const Setting& attribute : channel.attributes) lines.insert(attribute.key_span);
  }
  return lines;
}

/// Quarkus's own keys have defaults, and its extensions and Dev Services add more.
std::vector<UnresolvedPlaceholder> PlaceholdersOf(Config& config) {
  std::vector<UnresolvedPlaceholder> found =
      CertainlyUnresolved(config.files(), config.files().Documents(), config.resolver());
  std::erase_if(found, [&](const UnresolvedPlaceholder& each) {
    const auto is_under_a_profile = [&](const PropertySource* document) {
      return std::ranges::any_of(document->properties(),
                                 [&](const Property& line) { return SplitProfiles(line.key).key == each.name; });
    };
    return each.kind == UnresolvedPlaceholder::Kind::kUndefined &&
           (config.MayBeCompleted() || each.name.starts_with("quarkus.") || each.name.starts_with("kafka.bootstrap") ||
            std::ranges::any_of(config.files().Documents(), is_under_a_profile));
  });
  return found;
}

}  // namespace

FrameworkFacts FactsOf(Config& config, const Messaging& messaging, Application& application) {
  PropertyResolver& resolver = config.resolver();
  FrameworkFacts facts{
      .framework = &kFramework, .version = config.version(), .sources_at_hand = messaging.sources_at_hand};
  // A placeholder under any profile is a reader.
  for (const PropertySource* document : config.files().Documents()) {
    for (const Property& line : document->properties()) resolver.Expand(line.value, Audience::kAnyone);
  }
  const std::set<Span> in_force = LinesInForce(messaging, application);
  UnreadLines unread(config, messaging, application);
  for (const PropertySource* source : resolver.sources) {
    for (const Property& line : source->properties()) {
      if (!line.key_span.InSource()) continue;
      std::vector<Span> readers = resolver.ReadersOf(line);
      const bool is_in_force = in_force.contains(line.key_span);
      std::optional<UnreadProperty> fault = readers.empty() ? unread.Judge(line) : std::nullopt;
      if (!IsFrameworks(line) && readers.empty() && !fault) continue;
      if (readers.empty() && !is_in_force) readers = unread.MentionsOf(line);
      if (fault && readers.empty()) facts.unread.push_back(*std::move(fault));
      const Audience audience = !is_in_force                              ? Audience::kAnyone
                                : IsSecretKey(AsVariableSeesIt(line.key)) ? Audience::kKafkaSecret
                                                                          : Audience::kKafkaBinder;
      facts.properties.push_back(
          {.key = line.key,
           .key_span = line.key_span,
           .value = resolver.Expand(line.value, audience),
           .is_variable = line.is_variable,
           .shadowed = resolver.FindForPlaceholder(line.is_variable ? line.uniform : line.key) != &line,
           .bound = IsFrameworks(line),
           .readers = std::move(readers)});
    }
  }
  facts.IndexLines();
  facts.placeholders = PlaceholdersOf(config);
  facts.refused = FindRefusedAttributes(config, messaging);
  facts.unwired = FindUnwiredChannels(config, messaging);
  for (Client& client : application.clients) {
    for (Setting& setting : client.settings) {
      if (std::ranges::count(facts.unread, setting.key_span, &UnreadProperty::key_span) > 0)
        setting.route = Route::kConverted;
    }
  }
  return facts;
}

}  // namespace kafkalint::quarkus
