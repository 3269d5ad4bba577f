#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/value.h"
#include "resolve/settings/naming.h"

namespace kafkalint {

/// One line of configuration. YAML's numbers and booleans keep their ValueType, as a binder may convert them
/// differently.
struct Property {
  std::string key;
  Span key_span;
  /// With its placeholders still in it.
  Value value;
  bool is_variable = false;
  /// The source works these two out.
  PropertyName name;
  std::string uniform;
  /// Earlier lines of the same document with the very same key.
  std::vector<Span> duplicates;
};

/// One document of a file, a workload's variables, or its command line.
class PropertySource {
 public:
  explicit PropertySource(const Naming& naming) : naming_(&naming) {}

  void Add(Property property);
  /// Under any relaxed spelling, as the binder looks.
  const Property* Find(const WantedName& name) const;
  /// By the very key or, among variables, by the key with underscores and capitals.
  const Property* FindExactly(std::string_view key) const;
  /// As `${key}` finds it.
  const Property* FindForPlaceholder(std::string_view key) const;
  /// The property, or else the items `name[0]`, `name[1]` and so on.
  std::vector<const Property*> FindItems(const WantedName& name) const;
  /// In the order of their lines.
  std::vector<const Property*> Below(std::string_view uniform_prefix) const;

  const std::vector<Property>& properties() const { return properties_; }
  /// For changing values; names must stay as they are.
  std::vector<Property>& properties() { return properties_; }

 private:
  const Naming* naming_;
  std::vector<Property> properties_;
  std::multimap<std::string, std::size_t, std::less<>> by_uniform_;
  /// Most names that a framework asks for are not set, and these two tell so at once: a bit for each length of a
  /// uniform name, and whether any may be a list's.
  std::uint64_t lengths_ = 0;
  bool has_items_ = false;
};

}  // namespace kafkalint
