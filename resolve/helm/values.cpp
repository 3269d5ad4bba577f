#include "resolve/helm/values.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "model/text.h"
#include "resolve/helm/printing.h"
#include "resolve/helm/scalars.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::helm {
namespace {

/// Gives each line of a long text its own place, so that a finding in a file that it holds can point there.
Text LinesOf(Loader& loader, const Node& scalar) {
  const std::string_view written = loader.Text(scalar.span.file).substr(0, scalar.span.end);
  Text text = Written(scalar.text, scalar.span, Origin::Kind::kValue);
  std::vector<Origin> lines;
  std::size_t at = scalar.span.begin;
  for (const std::string_view line : Split(scalar.text, '\n')) {
    if (line.empty()) continue;
    at = written.find(line, at);
    if (at == std::string_view::npos) return text;
    const auto size = static_cast<std::uint32_t>(line.size());
    const auto begin = static_cast<std::uint32_t>(at);
    lines.push_back(
        {static_cast<std::uint32_t>(line.data() - scalar.text.data()), size, {scalar.span.file, begin, begin + size}});
    at += size;
  }
  text.origins = std::move(lines);
  return text;
}

Datum ScalarOf(Machine& machine, const Node& node) {
  if (node.text.size() == 1 && HasHole(node.text)) return {};
  const std::optional<Datum> plain = node.quoted ? std::nullopt : PlainScalar(node.text);
  Datum value = plain ? *plain
                : Contains(node.text, "\n") && node.span.InSource()
                    ? machine.heap().String(LinesOf(machine.loader(), node))
                    : machine.heap().String(node.text, node.span);
  value.span = node.span;
  return node.tag == Node::Tag::kGuess ? machine.heap().Guessed(value) : value;
}

}  // namespace

Text FileText(Loader& loader, FileId file) {
  const std::string_view bytes = loader.Text(file);
  const std::uint32_t start = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  return Written(bytes.substr(start), {file, start, static_cast<std::uint32_t>(bytes.size())}, Origin::Kind::kTemplate);
}

Datum DatumOf(Machine& machine, const Node& node) {
  Heap& heap = machine.heap();
  const Heap::Level level(heap);
  if (node.IsScalar()) return ScalarOf(machine, node);
  Datum value = node.IsMap() ? heap.NewMap() : Datum::Nil();
  if (node.IsList()) {
    std::vector<Datum> items;
    items.reserve(node.children.size());
    for (const Node& item : node.children) items.push_back(DatumOf(machine, item));
    value = heap.NewList(std::move(items));
  }
  value.span = node.span;
  if (!node.IsMap()) return value;
  for (const Node& child : node.children) {
    if (HasHole(child.key)) {
      value.map->is_open = true;
      continue;
    }
    heap.Charge(sizeof(Map::Entry) + child.key.size());
    const Datum inner = DatumOf(machine, child);
    // Helm's releases differ on whether a key with a null stays.
    value.map->entries[child.key] = {inner, child.key_span, inner.kind > Datum::Kind::kNil};
  }
  return value;
}

Node NodeOf(Heap& heap, const Datum& value) {
  const Heap::Level level(heap);
  Node node = {.span = value.span};
  if (value.list != nullptr) {
    node.kind = Node::Kind::kList;
    for (const Datum& item : value.list->items) node.children.push_back(NodeOf(heap, item));
  } else if (value.map != nullptr) {
    node.kind = Node::Kind::kMap;
    for (const auto& [key, entry] : value.map->entries) {
      Node& child = node.children.emplace_back(NodeOf(heap, entry.value));
      child.key = key;
      child.key_span = entry.key_span;
    }
  } else if (!value.Is(Datum::Kind::kNil)) {
    const bool is_known =
        value.IsKnown() && !value.is_guess && (value.text == nullptr || !Contains(value.Bytes(), "{{"));
    node = Scalar(!is_known                       ? std::string(1, kHole)
                  : value.Is(Datum::Kind::kFloat) ? JsonFloat(value.real)
                                                  : Print(heap, value).text,
                  value.span);
    node.quoted = value.text != nullptr;
  }
  return node;
}

void OpenMaps(Heap& heap, const Datum& value) {
  const Heap::Level level(heap);
  if (value.map == nullptr) return;
  value.map->is_open = true;
  for (const auto& [key, entry] : value.map->entries) OpenMaps(heap, entry.value);
}

Datum Overlaid(Heap& heap, const Datum& base, const Datum& over, bool removes) {
  const Heap::Level level(heap);
  if (base.map == nullptr || over.map == nullptr) {
    const Datum copy = heap.DeepCopy(over);
    if (base.Is(Datum::Kind::kUnknown)) OpenMaps(heap, copy);
    return copy;
  }
  Datum result = heap.NewMap();
  result.span = over.span.InSource() ? over.span : base.span;
  result.map->is_open = base.map->is_open || over.map->is_open;
  heap.Charge((base.map->entries.size() + over.map->entries.size()) * sizeof(Map::Entry));
  for (const auto& [key, entry] : base.map->entries) {
    if (over.map->entries.contains(key)) continue;
    result.map->entries[key] = {over.map->is_open ? Datum() : heap.DeepCopy(entry.value), entry.key_span,
                                entry.is_sure};
  }
  for (const auto& [key, entry] : over.map->entries) {
    const Datum below = base.map->At(key);
    if (removes && entry.value.Is(Datum::Kind::kNil) && below.kind > Datum::Kind::kNil) continue;
    result.map->entries[key] = {Overlaid(heap, below, entry.value, removes), entry.key_span, entry.is_sure};
  }
  return result;
}

Datum ValueAt(const Datum& root, std::string_view path) {
  Datum value = root;
  for (const std::string_view key : Split(path, '.')) {
    if (value.map == nullptr) return value.Is(Datum::Kind::kUnknown) ? value : Datum::Nil();
    value = value.map->At(key);
  }
  return value;
}

}  // namespace kafkalint::helm
