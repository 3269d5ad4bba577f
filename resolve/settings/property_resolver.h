#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/framework_facts.h"
#include "model/loader.h"
#include "model/settings.h"
#include "resolve/settings/property_source.h"

namespace kafkalint {

/// Who wants a value, which decides what a placeholder without one amounts to.
enum class Audience : std::uint8_t {
  kAnyone,       ///< It may have nothing to do with Kafka.
  kKafkaCode,    ///< An annotation or a call that configures Kafka.
  kKafkaBinder,  ///< The framework, binding a property of its own.
  kKafkaSecret,  ///< The same for a secret, in which what looks like a placeholder may be the secret itself.
};

/// Where frameworks read `${key:default}` differently.
struct PlaceholderSyntax {
  /// A backslash before `${` makes it plain text.
  bool has_escapes = false;
  /// A key with this prefix has a random value.
  std::string_view random_prefix;
  /// In `${a:b:c}` the default is another placeholder, `${b:c}`, unless it stands in backticks. None nests.
  bool chains_defaults = false;

  bool IsRandom(std::string_view key) const { return !random_prefix.empty() && key.starts_with(random_prefix); }
};

/// Looks properties up in a stack of sources and fills their placeholders.
class PropertyResolver {
 public:
  PropertyResolver(Loader& loader, const Naming& naming, PlaceholderSyntax syntax)
      : loader_(&loader), naming_(&naming), syntax_(syntax) {}

  /// From the highest precedence down. They must outlive the resolver.
  std::vector<const PropertySource*> sources;
  /// Why further properties may come from outside the repository.
  std::optional<Value> gap;

  /// The line that `${key}` stands for.
  const Property* FindForPlaceholder(std::string_view key) const;
  /// As `${key}`, as text; nothing where no source has it.
  std::optional<Value> Get(std::string_view key, Span reader);
  /// A scalar, or a list's items as ValueType::kList, with the lines that it overrides.
  std::optional<Setting> Bind(std::string_view name, Span reader = {});
  /// The trimmed items of a list or of a text with commas.
  std::vector<Value> BindList(std::string_view name);
  /// Everything below a prefix as strings, keyed by the rest of each name.
  Settings BindMap(std::string_view prefix, Span reader = {});
  /// As Bind and BindMap, for a field of the program: numbers are text, and list items are keyed as `a[0].b`.
  std::optional<Value> BindField(std::string_view name, Span reader);
  Settings BindEntries(std::string_view prefix, Span reader);
  /// By their sources, and then in the order of their lines.
  std::vector<const Property*> LinesBelow(std::string_view prefix) const;
  /// The distinct elements that follow a prefix, such as the names of bindings.
  std::vector<NameElement> NamesBelow(std::string_view prefix) const;
  Value Expand(const Value& text, Audience audience);

  std::vector<Span> ReadersOf(const Property& property) const;
  const std::vector<UnresolvedPlaceholder>& unresolved() const { return unresolved_; }

 private:
  struct Expansion;

  Value Fill(const Value& text, Expansion& expansion);
  Value FillPlaceholder(std::string_view inside, const Value& site, Expansion& expansion);
  Value FillProperty(const Property& property, std::string_view key, const Value& site, Expansion& expansion);
  std::optional<Value> WithLostDollar(const Value& value, const Expansion& expansion);
  void NoteUnresolved(UnresolvedPlaceholder::Kind kind, std::string_view name, Span span, const Expansion& expansion);
  void NoteReader(const Property& property, std::string_view asked_for, Span reader);

  Loader* loader_;
  const Naming* naming_;
  PlaceholderSyntax syntax_;
  std::map<std::string, std::vector<Span>, std::less<>> readers_;
  std::vector<UnresolvedPlaceholder> unresolved_;
};

}  // namespace kafkalint
