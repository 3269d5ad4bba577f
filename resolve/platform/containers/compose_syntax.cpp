#include "resolve/platform/containers/compose_syntax.h"

#include <algorithm>
#include <utility>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/compose_scalar.h"
#include "resolve/platform/containers/interpolation.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

Value NotUnderstood(const Node& node) {
  return Value::Unknown(node.tag == Node::Tag::kNone ? Cause{Cause::kTemplate} : Cause{Cause::kUnsupportedForm},
                        node.span);
}

bool HasTagInside(const Node& node) {
  return std::ranges::any_of(node.children,
                             [](const Node& child) { return child.tag != Node::Tag::kNone || HasTagInside(child); });
}

/// Compose does not look for tags below `!override`, and what then becomes of them is an accident.
bool IsUnderstood(const Node& node) {
  return node.tag != Node::Tag::kUnknown && !(node.tag == Node::Tag::kOverride && HasTagInside(node));
}

ComposeNode Named(std::string key, Span key_span, ComposeNode node) {
  node.key = std::move(key);
  node.key_span = key_span;
  return node;
}

/// A piece of an interpolated text.
Value PieceOf(Value whole, std::string_view piece) {
  if (piece == std::string(1, kHole)) return Value::Unknown(whole.cause, whole.span);
  if (!HasHole(piece)) whole.certainty = std::min(whole.certainty, Certainty::kReplaceable);
  whole.text = piece;
  return whole;
}

class ComposeSyntax {
 public:
  explicit ComposeSyntax(const ComposeScope& scope) : scope_(scope) {}

  ComposeNode Service(const Node& node) const {
    return Collection(node, [this](const Node& entry, ComposeNode& service) {
      service.Add(Named(entry.key, entry.key_span, Attribute(entry)));
    });
  }

  ComposeNode Config(const Node& node) const {
    return Collection(node, [this](const Node& entry, ComposeNode& config) {
      if (entry.key == "file") config.Add(Named(entry.key, entry.key_span, Path(entry)));
    });
  }

 private:
  using ItemReader = void (ComposeSyntax::*)(const Node&, ComposeNode&) const;

  ComposeNode Attribute(const Node& node) const {
    const std::string& key = node.key;
    if (key == "command" || key == "entrypoint") return Command(node);
    if (key == "image" || key == "container_name" || key == "hostname" || key == "network_mode" || key == "scale")
      return Scalar(node);
    if (key == "environment") return Items(node, &ComposeSyntax::AddVariable);
    if (key == "env_file") return Items(node, &ComposeSyntax::AddEnvFile);
    if (key == "build") return Items(node, &ComposeSyntax::AddBuildOption);
    if (key == "deploy") return Items(node, &ComposeSyntax::AddDeployOption);
    if (key == "ports") return Items(node, &ComposeSyntax::AddPort);
    if (key == "volumes") return Items(node, &ComposeSyntax::AddVolume);
    if (key == "configs" || key == "secrets") return Items(node, &ComposeSyntax::AddConfig);
    if (key == "networks" || key == "depends_on" || key == "profiles" || key == "extra_hosts")
      return Items(node, &ComposeSyntax::AddName);
    return {};
  }

  /// Calls `add(item, map)` for each entry of a map, or each item of a list. A scalar is a list of one.
  template <typename Add>
  static ComposeNode Collection(const Node& node, Add add) {
    ComposeNode map = ComposeNode::Map();
    if (!IsUnderstood(node) || (node.IsScalar() && HasHole(node.text))) {
      map.gap = NotUnderstood(node);
    } else if (node.IsScalar()) {
      Node item = node;
      item.key.clear();
      add(item, map);
    }
    if (map.gap) return map;
    for (const Node& item : node.children) {
      if (HasHole(item.key) || (node.IsList() && !IsUnderstood(item))) {
        map.Doubt(NotUnderstood(item));
      } else if (item.tag != Node::Tag::kReset) {
        add(item, map);
      }
    }
    return map;
  }

  ComposeNode Items(const Node& node, ItemReader add) const {
    if (!node && IsUnderstood(node)) return {};
    ComposeNode map = Collection(node, [&](const Node& item, ComposeNode& into) { (this->*add)(item, into); });
    map.is_list = node.IsList() && (node.key == "environment" || node.key == "networks");
    return map;
  }

  ComposeNode Scalar(const Node& node) const {
    return node || !IsUnderstood(node) ? ComposeNode::Of(scope_.ValueOf(node)) : ComposeNode();
  }

  ComposeNode Path(const Node& node) const { return ComposeNode::Of(scope_.PathOf(scope_.ValueOf(node))); }

  std::string Text(const Node& node) const { return Scalar(node).Text(); }

  ComposeNode Command(const Node& node) const {
    if (!IsUnderstood(node)) return ComposeNode::Of(NotUnderstood(node));
    ComposeNode command = ComposeNode::Of(Value::Known("", node.span));
    for (const Node* item : ItemsOf(node)) {
      if (item->tag == Node::Tag::kReset) continue;
      ComposeNode& word = command.children.emplace_back(ComposeNode::Of(scope_.ValueOf(*item)));
      word.written = item;
      word.variables = scope_.variables;
    }
    return command;
  }

  void AddVariable(const Node& item, ComposeNode& variables) const {
    const Node entry = item.key.empty() ? EntryOf(item) : item;
    if (item.key.empty() && (Contains(entry.key, "$") || HasHole(entry.key))) return AddBuiltVariable(item, variables);
    Node value = entry;
    value.quoted = value.quoted || item.key.empty();
    ComposeNode variable = Scalar(value);
    if (!variable) variable = Passed(entry.key_span);
    variables.Add(Named(entry.key, entry.key_span, std::move(variable)));
  }

  /// In the list form a placeholder may give the name too.
  void AddBuiltVariable(const Node& item, ComposeNode& variables) const {
    const Value whole = scope_.ValueOf(item);
    const std::size_t equals = whole.text.find('=');
    const std::string name = whole.text.substr(0, equals);
    if (whole.certainty == Certainty::kUnknown || HasHole(name))
      return variables.Doubt(Value::Unknown(whole.cause, item.span));
    if (name.empty()) return;
    variables.Add(Named(name, item.span,
                        equals == std::string::npos
                            ? Passed(item.span)
                            : ComposeNode::Of(PieceOf(whole, std::string_view(whole.text).substr(equals + 1)))));
  }

  static ComposeNode Passed(Span span) {
    return {.kind = ComposeNode::Kind::kValue, .is_passed = true, .value = Value::Unknown({Cause::kVariable}, span)};
  }

  /// Compose tells two of them apart by their paths as they are written.
  void AddEnvFile(const Node& item, ComposeNode& files) const {
    const Node& path = item.IsMap() ? item["path"] : item;
    ComposeNode file = Path(path);
    for (const char* option : {"required", "format"}) file.Add(Named(option, {}, Scalar(item[option])));
    files.Add(Named(scope_.folder + "/" + Text(path), path.span, std::move(file)));
  }

  void AddBuildOption(const Node& item, ComposeNode& build) const {
    if (item.key.empty() || (item.key == "context" && item)) build.Add(Named("context", item.span, Path(item)));
    if (item.key == "dockerfile" || item.key == "dockerfile_inline")
      build.Add(Named(item.key, item.span, Scalar(item)));
  }

  void AddDeployOption(const Node& item, ComposeNode& deploy) const {
    if (item.key == "replicas" || item.key == "mode") deploy.Add(Named(item.key, item.key_span, Scalar(item)));
  }

  void AddPort(const Node& item, ComposeNode& ports) const {
    const std::string text = item.IsMap() ? Text(item["published"]) + ":" + Text(item["target"]) : Text(item);
    ports.Add(Named(text, item.span, ComposeNode::Of(Value::Known("", item.span))));
  }

  /// Its value is the path that it mounts, and unknown for a named volume.
  void AddVolume(const Node& item, ComposeNode& volumes) const {
    Value source = scope_.ValueOf(item.IsMap() ? item["source"] : item);
    std::string target = Text(item["target"]);
    bool is_bound = Text(item["type"]) == "bind";
    if (!item.IsMap()) {
      const std::string text = Text(item);
      std::vector<std::string_view> parts = Split(text, ':');
      const bool has_drive = parts.size() > 2 && parts[0].size() == 1 && parts[0] != "." && !HasHole(parts[0]);
      if (has_drive) parts.erase(parts.begin());
      target = parts[parts.size() > 1 ? 1 : 0];
      is_bound = parts.size() > 1 && !has_drive && text.starts_with('.');
      source = PieceOf(source, parts[0]);
    }
    const Value unseen = Value::Unknown({Cause::kNotFound, "the volume"}, item.span);
    volumes.Add(Named(target, item.span, ComposeNode::Of(is_bound ? scope_.PathOf(source) : unseen)));
  }

  /// Its value is the name of a top-level entry.
  void AddConfig(const Node& item, ComposeNode& configs) const {
    ComposeNode source = Scalar(item.IsMap() ? item["source"] : item);
    std::string target = item["target"] ? Text(item["target"]) : "/" + source.Text();
    configs.Add(Named(std::move(target), item.span, std::move(source)));
  }

  void AddName(const Node& item, ComposeNode& names) const {
    ComposeNode entry = ComposeNode::Map();
    entry.Add(Named("aliases", {}, Items(item["aliases"], &ComposeSyntax::AddName)));
    if (!IsUnderstood(item)) entry.gap = NotUnderstood(item);
    names.Add(Named(item.key.empty() ? Text(item) : item.key, item.span, std::move(entry)));
  }

  const ComposeScope& scope_;
};

}  // namespace

Value ComposeScope::ValueOf(const Node& scalar) const {
  if (scalar.tag == Node::Tag::kUnknown || !scalar.IsScalar())
    return Value::Unknown({Cause::kUnsupportedForm}, scalar.span);
  if (scalar.quoted || scalar.tag != Node::Tag::kNone || Contains(scalar.text, "$") || HasHole(scalar.text))
    return Interpolate(scalar, *variables);
  const std::optional<std::string> text = ReprintedByCompose(scalar.text);
  return text ? Value::Known(*text, scalar.span) : Value::Unknown({Cause::kUnsupportedForm}, scalar.span);
}

Value ComposeScope::PathOf(Value path) const {
  const bool is_local = path.IsKnown() && !path.text.starts_with('~') && !Contains(path.text, ":");
  std::optional<std::string> joined = is_local ? JoinPath(folder, path.text) : std::nullopt;
  if (!joined) return Value::Unknown(path.cause.Or({Cause::kNotFound}), path.span);
  path.text = std::move(*joined);
  return path;
}

ComposeNode ReadComposeService(const Node& service, const ComposeScope& scope) {
  return Named(service.key, service.key_span, ComposeSyntax(scope).Service(service));
}

ComposeNode ReadComposeConfig(const Node& config, const ComposeScope& scope) {
  return Named(config.key, config.key_span, ComposeSyntax(scope).Config(config));
}

}  // namespace kafkalint
