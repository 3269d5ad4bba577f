#include "languages/rust/sources.h"

#include <algorithm>

#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/units/binding.h"

namespace kafkalint::rust {
namespace {

Datum LayerOf(const Datum& layer) { return layer.As("Perhaps") != nullptr ? LayerOf((*layer.object)["layer"]) : layer; }

Datum InDocument(const Datum& document, const KeyPath& path) {
  Datum found = document;
  for (auto key = path.begin(); key != path.end() && !found.unassigned; ++key) found = EntryOf(found, *key, false);
  return found;
}

/// The crates lower a variable's name and cut it at each separator, so it never gives a key that holds either.
std::optional<std::string> VariableFor(const Object& variables, const KeyPath& path) {
  const std::string& separator = variables["separator"].value.text;
  const auto is_spelled = [&](const std::string& key) {
    return key == Lower(key) && (separator.empty() || !Contains(key, separator));
  };
  if (!std::ranges::all_of(path, is_spelled)) return std::nullopt;
  return Upper(variables["prefix"].value.text + Join(path, separator.empty() ? "." : separator));
}

Datum InVariables(Call& call, const Object& variables, const KeyPath& path) {
  std::optional<std::string> name = VariableFor(variables, path);
  if (!name) return {.unassigned = true};
  for (const Setting& variable : Environment(call).object->settings) {
    if (EqualsIgnoreCase(variable.key, *name)) name = variable.key;
  }
  if (Contains(*name, ".") && Environment(call).object->settings.Find(*name) == nullptr) return {.unassigned = true};
  const Datum value = EnvironmentVariable(call, KnownDatum(*name, call.span));
  return value.IsNull() || (value.value.Is("") && variables["ignore_empty"].value.Is("true"))
             ? Datum{.unassigned = true}
             : value;
}

}  // namespace

Datum NewSources(Call& call, std::vector<Datum> layers, const KeyPath& path) {
  Datum sources = call.run.NewObject("Sources", call.span);
  sources.object->items = std::move(layers);
  sources.object->fields["path"].datum = KnownDatum(Join(path, "."), call.span);
  return sources;
}

KeyPath PathOfSources(const Object& sources) {
  const std::string& path = sources["path"].value.text;
  const std::vector<std::string_view> keys = Split(path, '.');
  return path.empty() ? KeyPath() : KeyPath(keys.begin(), keys.end());
}

Datum DocumentWith(Call& call, const Datum& key, const Datum& value) {
  const std::vector<std::string_view> keys = Split(key.value.text, '.');
  if (!key.IsScalar() || keys.size() > 16) return call.Unknown();
  Datum document = value;
  for (auto step = keys.rbegin(); step != keys.rend(); ++step) {
    const Datum map = NewMap(call.run, {}, call.span);
    PutEntry(call, *map.object, KnownDatum(std::string(*step), key.value.span), std::exchange(document, map));
  }
  return document;
}

Datum FindSetting(Call& call, const Object& sources, const KeyPath& path, Datum fallback) {
  Datum value = std::move(fallback);
  for (const Datum& each : sources.items) {
    const Datum layer = LayerOf(each);
    const Datum found =
        layer.As("Variables") != nullptr ? InVariables(call, *layer.object, path) : InDocument(layer, path);
    if (found.unassigned) continue;
    if (each.As("Perhaps") != nullptr && !found.may_be_unset) {
      value = UnknownDatum({Cause::kCondition}, found.value.span);
      value.value.via = {(*each.object)["test"].value.span};
    } else if (found.IsNull()) {
      value = found;
    } else if (found.may_be_unset && value.may_be_unset) {
      // A variable says more than a file that is not found.
      if (value.value.cause.kind != Cause::kVariable) value = found;
    } else {
      value = SettingOr(call, found, value);
    }
  }
  return value;
}

std::vector<Datum> KeysBelow(Call& call, const Object& sources, const KeyPath& path) {
  std::vector<Datum> keys;
  const auto add = [&](const std::string& key, Span span) {
    const auto same = std::ranges::find_if(keys, [&](const Datum& each) { return each.value.text == key; });
    (same != keys.end() ? *same : keys.emplace_back()) = KnownDatum(key, span);
  };
  for (const Datum& each : sources.items) {
    const Datum layer = LayerOf(each);
    if (layer.As("Variables") == nullptr) {
      const Object* map = InDocument(layer, path).As("Map");
      if (map == nullptr) continue;
      for (const Setting& entry : map->settings) add(entry.key, entry.key_span);
      continue;
    }
    const std::string& separator = (*layer.object)["separator"].value.text;
    const std::optional<std::string> name = VariableFor(*layer.object, path);
    if (!name || separator.empty() || path.empty()) continue;
    for (const Setting& variable : Environment(call).object->settings) {
      if (!Upper(variable.key).starts_with(*name + separator)) continue;
      const std::string rest = Lower(variable.key.substr(name->size() + separator.size()));
      add(rest.substr(0, rest.find(separator)), variable.key_span);
    }
  }
  return keys;
}

bool MayHaveMoreKeys(const Object& sources, const KeyPath& path) {
  return std::ranges::any_of(sources.items, [&](const Datum& each) {
    const Datum found = InDocument(LayerOf(each), path);
    const Object* map = found.As("Map");
    if (LayerOf(each).As("Variables") != nullptr) return false;
    return map != nullptr ? map->settings.visibility() == Visibility::kOpen
                          : !found.unassigned && !found.value.IsKnown();
  });
}

}  // namespace kafkalint::rust
