// What an environment has to say about its lines once the code has read them.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/binder.h"
#include "frameworks/spring/settings/boot.h"
#include "frameworks/spring/settings/config_files.h"
#include "frameworks/spring/settings/conversion.h"
#include "frameworks/spring/settings/sources.h"
#include "frameworks/spring/settings/stray_characters.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"
#include "resolve/settings/undefined_keys.h"

namespace kafkalint {
namespace {

using Sources = SpringEnvironment::Sources;

// The name under which the binder asks for a line's value, which for a list's item is the list's.
WantedName BoundName(const Property& line, const BootProperty* property) {
  if (property != nullptr && property->type != BootType::kMap && !Contains(property->name, "*")) {
    return Want(property->name);
  }
  return Want(line.is_variable ? Dotted(line.name) : line.key);
}

/// The lines that the binder takes for each list, which all the list's items ask about.
using BoundLists = std::map<std::string, std::vector<const Property*>>;

bool IsShadowed(const Property& line, const BootProperty* property, const PropertyResolver& resolver,
                BoundLists& lists) {
  const WantedName name = BoundName(line, property);
  const auto lacks_line = [&](const auto& items) { return std::ranges::find(items, &line) == items.end(); };
  if (const auto list = lists.find(name.key); list != lists.end()) return lacks_line(list->second);
  for (const PropertySource* source : resolver.sources) {
    const std::vector<const Property*> items = source->FindItems(name);
    if (items.size() > 1) lists.emplace(name.key, items);
    if (!items.empty()) return lacks_line(items);
  }
  return false;
}

void CheckValue(const Property& line, const Value& value, const BootProperty& property, FrameworkFacts& facts) {
  const std::string expected = Convert(value, property).expected;
  if (expected.empty()) return;
  facts.refused.push_back(
      {RefusedProperty::Kind::kWrongValue, line.key, value.span, expected, line.value.span, value.text});
}

bool IsSection(const Property& line, std::optional<Version> boot) {
  return std::ranges::any_of(AllBootProperties(), [&](const BootProperty& property) {
    return property.name.starts_with("spring.kafka.") && property.BindsIn(boot) && IsBelow(property.name, line.uniform);
  });
}

// YAML gives an empty text to a section or a map with no lines under it, and Boot cannot convert a text to either.
// Boot 4 takes it for an empty map, and for an empty admin section of the template or the listener.
bool RefusesAsText(const Property& line, const BootProperty* property, const PropertyResolver& resolver,
                   std::optional<Version> boot) {
  if (line.is_variable || resolver.gap || !IsBelow(line.uniform, "spring.kafka")) return false;
  const bool is_map =
      property != nullptr && property->type == BootType::kMap && Uniform(property->name) == line.uniform;
  const bool is_refused = is_map ? !line.value.Is("") || (boot && boot->major < 4)
                                 : property == nullptr && !Contains(line.uniform, "template.admin") &&
                                       !Contains(line.uniform, "listener.admin") && IsSection(line, boot);
  return is_refused && resolver.NamesBelow(line.key).empty();
}

// A placeholder in any other property is a reader too.
void ExpandEverything(PropertyResolver& resolver) {
  for (const PropertySource* source : resolver.sources) {
    for (const Property& line : source->properties()) {
      if (Contains(line.value.text, "${")) resolver.Expand(line.value, Audience::kAnyone);
    }
  }
}

Audience AudienceOf(const Property& line, bool is_bound) {
  if (!is_bound) return Audience::kAnyone;
  return IsSecretKey(Dotted(line.name)) ? Audience::kKafkaSecret : Audience::kKafkaBinder;
}

void AddLine(const Property& line, bool binds_kafka, bool binds_stream, Sources& sources, BoundLists& lists,
             FrameworkFacts& facts) {
  PropertyResolver& resolver = sources.data.resolver;
  std::vector<Span> readers = resolver.ReadersOf(line);
  const bool is_under_kafka = IsUnderKafka(line);
  if (!is_under_kafka && readers.empty() && (line.is_variable || !MeantForKafka(line.key, line.name, facts.version))) {
    return;
  }
  const BootProperty* property = FindBootProperty(line.name, facts.version, line.is_variable);
  const bool shadowed = IsShadowed(line, property, resolver, lists);
  const bool is_bound_now =
      property != nullptr && !shadowed && (property->name.starts_with("spring.kafka.") ? binds_kafka : binds_stream);

  FrameworkProperty described{.key = line.key,
                              .key_span = line.key_span,
                              .value = resolver.Expand(line.value, AudienceOf(line, is_bound_now)),
                              .is_variable = line.is_variable,
                              .shadowed = shadowed,
                              .bound = property != nullptr,
                              .readers = std::move(readers)};
  if (is_bound_now) CheckValue(line, described.value, *property, facts);
  if (binds_kafka && !shadowed && RefusesAsText(line, property, resolver, facts.version)) {
    facts.refused.push_back(
        {line.value.Is("") ? RefusedProperty::Kind::kEmptySection : RefusedProperty::Kind::kValueForSection, line.key,
         line.key_span});
    described.bound = true;
  }
  if (!described.bound && described.readers.empty()) described.readers = FindMentions(*sources.files, line);
  facts.properties.push_back(std::move(described));
}

void AddNeverLoaded(const Sources& sources, FrameworkFacts& facts) {
  for (const PropertySource* document : sources.data.never_loaded) {
    const auto line = std::ranges::find_if(document->properties(), IsUnderKafka);
    if (line == document->properties().end()) continue;
    const std::string_view file = FileName(sources.files->loader().Path(line->key_span.file));
    facts.dropped.push_back({DroppedProperty::Kind::kFileNotLoaded, line->key, line->key_span, {}, std::string(file)});
  }
}

}  // namespace

FrameworkFacts SpringEnvironment::Facts() const {
  const Binder binder(*this);
  const Module& module = binder.module();
  FrameworkFacts facts{.framework = &spring::kFramework,
                       .version = module.framework_version,
                       .dropped = sources_->dropped,
                       .refused = sources_->refused,
                       .missing_integration = FindBareSpringKafka(module)};
  const bool binds_stream = HasKafkaBinder(binder) || HasStreamsBinder(binder);
  const bool may_have_kafka = !module.dependencies_complete || FindDependency(module, "kafka") != nullptr;
  const bool binds_kafka = binds_stream || (may_have_kafka && HasKafkaAutoConfiguration(*this, module));
  ExpandEverything(binder.resolver());
  BoundLists lists;
  for (const PropertySource* source : binder.resolver().sources) {
    for (const Property& line : source->properties()) AddLine(line, binds_kafka, binds_stream, *sources_, lists, facts);
  }
  facts.IndexLines();
  AddNeverLoaded(*sources_, facts);
  facts.placeholders = CertainlyUnresolved(*sources_->files, sources_->files->Documents(), binder.resolver());
  return facts;
}

}  // namespace kafkalint
