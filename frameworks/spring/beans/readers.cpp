#include "frameworks/spring/beans/readers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/boot.h"
#include "model/text.h"

namespace kafkalint {
namespace {

void NoteAnnotationReaders(SpringContext& context, ClassRef scope, const std::vector<Annotation>& annotations) {
  for (const Annotation& annotation : annotations) {
    for (const Expr& argument : annotation.arguments) {
      ForEachExpr(argument, [&](const Expr& part) {
        if (part.kind == Expr::Kind::kLiteral && Contains(part.text, "${"))
          context.environment().Expand(Value::Known(part.text, part.span), false);
      });
    }
    if (annotation.name.ends_with("Value"))
      context.environment().Expand(context.run().EvaluateIn(scope, annotation["value"]).value, false);
  }
}

void NoteLiterals(SpringEnvironment& environment, const Expr& code) {
  ForEachExpr(code, [&](const Expr& part) {
    if (part.kind != Expr::Kind::kLiteral || !Contains(part.text, "spring.")) return;
    if (Contains(part.text, "${")) {
      environment.Expand(Value::Known(part.text, part.span), false);
    } else if (part.text.starts_with("spring.kafka") || part.text.starts_with("spring.cloud.stream")) {
      // It may be a whole name, or the start of one.
      environment.Get(part.text, part.span);
      environment.BindMap(part.text.ends_with('.') ? part.text.substr(0, part.text.size() - 1) : part.text, part.span);
    }
  });
}

/// Whether any code but its own accessors has a use for a field.
bool IsUsed(jvm::ClassPath& program, ClassRef owner, const Variable& field) {
  const std::string stem = Upper(field.name.substr(0, 1)).append(field.name.substr(1));
  const std::array<std::string, 3> accessors = {"get" + stem, "is" + stem, field.name};
  bool used = false;
  const auto look = [&](const Expr& code) {
    ForEachExpr(code, [&](const Expr& part) { used |= std::ranges::find(accessors, part.text) != accessors.end(); });
  };
  for (const Class& type : owner.file->classes) {
    for (const Function& function : type.functions) {
      const bool is_accessor =
          function.name == accessors[0] || function.name == accessors[1] || function.name == "set" + stem;
      if (!is_accessor || !function.annotations.empty() || function.body.operands.size() > 1) look(function.body);
    }
    for (const Variable& other : type.fields) look(other.initial);
    std::ranges::for_each(type.instance_blocks, look);
  }
  const std::array<std::string, 4> calls = {"." + accessors[0], "::" + accessors[0], "." + accessors[1],
                                            "." + field.name + "}"};
  const std::array<std::string_view, 4> in_any_file = {calls[0], calls[1], calls[2], calls[3]};
  const std::array<std::string_view, 1> simple_name = {owner.SimpleName()};
  const std::array<std::string_view, 1> field_name = {field.name};
  Loader& loader = program.loader();
  return used || std::ranges::any_of(program.sources(), [&](const SourceFile* file) {
           return loader.Mentions(file->id, in_any_file) ||
                  (file->id != owner.file->id && loader.Mentions(file->id, simple_name) &&
                   loader.Mentions(file->id, field_name));
         });
}

/// A key under a client's or the listener's section is meant to tune it. Others are names, and unused ones do no harm.
bool LooksLikeTuning(std::string_view written) {
  const std::string key = Lower(written);
  const std::vector<std::string_view> parts = Split(key, '.');
  if (!key.starts_with("spring.kafka.") || parts.size() < 4 || (!ParseRole(parts[2]) && parts[2] != "listener"))
    return false;
  return !parts[2].starts_with("topic") && !parts[3].starts_with("topic") && !key.ends_with("topic") &&
         !key.ends_with("topics");
}

class DropFinder {
 public:
  DropFinder(SpringContext& context, FrameworkFacts& facts)
      : context_(context), facts_(facts), clients_(context.recorder().application().clients) {
    for (const Client& client : clients_) {
      if (client.usage != Usage::kUnused) NoteReached(client.settings);
    }
    for (const Object* map : context.built_maps()) {
      if (map->incomplete || map->settings.visibility() == Visibility::kOpen) NoteReached(map->settings);
    }
    for (const DroppedProperty& known : facts.dropped) reached_.insert(known.key_span);
  }

  void FindForRole(Role role) {
    const auto is_own = [&](const Client& client) {
      return client.role == role && client.maker == &spring::kFactoryMaker && client.usage == Usage::kUsed;
    };
    const auto own = std::ranges::find_if(clients_, is_own);
    const auto is_open = [&](const Client& client) {
      return is_own(client) && client.settings.visibility() == Visibility::kOpen;
    };
    if (own == clients_.end() || std::ranges::any_of(clients_, is_open) || context_.lost_track_of_properties()) return;
    for (const Setting& meant : BuildKafkaProperties(context_.environment(), context_.program().module(), role)) {
      const FrameworkProperty* property = PropertyAt(meant.key_span);
      if (property == nullptr || reached_.contains(meant.key_span) || HasLiveReader(*property)) continue;
      // A common key that the role has no use for is the other rules' to judge.
      if (meant.shared && std::ranges::any_of(clients_, [&](const Client& other) {
            return other.role != role && other.usage == Usage::kUnknown;
          }))
        continue;
      const Setting* instead = own->settings.Find(meant.key);
      const bool is_overwritten = instead != nullptr && std::ranges::count(instead->overrode, meant.key_span) > 0;
      facts_.dropped.push_back(
          {.kind = is_overwritten ? DroppedProperty::Kind::kOverwrittenByCode : DroppedProperty::Kind::kNotCopied,
           .key = property->key,
           .key_span = property->key_span,
           .cause = own->span,
           .name = own->name,
           .role = role,
           .harmless = instead != nullptr &&
                       (!instead->value.IsKnown() || EqualsIgnoreCase(instead->value.text, meant.value.text))});
      reached_.insert(meant.key_span);
    }
  }

  void FindForContainers(const std::vector<const Object*>& factories) {
    const auto may_be_boots = [](const Object* factory) {
      return factory == nullptr || factory->incomplete || !(*factory)["configured"].unassigned;
    };
    if (factories.empty() || std::ranges::any_of(factories, may_be_boots) || context_.lost_track_of_properties())
      return;
    const Object& factory = *factories[0];
    for (const FrameworkProperty& property : facts_.properties) {
      if (!Lower(property.key).starts_with("spring.kafka.listener.") || PropertyAt(property.key_span) == nullptr ||
          HasLiveReader(property))
        continue;
      const std::string name = ReplaceAll(ReplaceAll(Lower(AfterLast(property.key, '.')), "-", ""), "_", "");
      const auto sets_the_same = [&](const auto& field) {
        const Value& value = field.second.datum.value;
        const bool is_batch = name == "type" && field.first == "setBatchListener" &&
                              value.Is("true") == EqualsIgnoreCase(property.value.text, "batch");
        return is_batch ||
               (Lower(field.first) == "set" + name &&
                (!value.IsKnown() || EqualsIgnoreCase(value.text, ReplaceAll(property.value.text, "-", "_"))));
      };
      facts_.dropped.push_back({.kind = DroppedProperty::Kind::kNotConfigured,
                                .key = property.key,
                                .key_span = property.key_span,
                                .cause = factory.span,
                                .harmless = std::ranges::any_of(factory.fields, sets_the_same)});
    }
  }

  /// Keys that Boot does not know, and that go into a field which nothing uses.
  void FindForIdleFields() {
    for (const FrameworkProperty& property : facts_.properties) {
      if (property.bound || property.shadowed || property.readers.empty() || !LooksLikeTuning(property.key) ||
          HasLiveReader(property))
        continue;
      facts_.dropped.push_back(
          {DroppedProperty::Kind::kUnusedField, property.key, property.key_span, property.readers[0]});
    }
  }

 private:
  void NoteReached(const Settings& settings) {
    for (const Setting& setting : settings) {
      reached_.insert(setting.key_span);
      if (setting.route != Route::kCode) reached_.insert(setting.overrode.begin(), setting.overrode.end());
    }
  }

  const FrameworkProperty* PropertyAt(Span key) const {
    const std::vector<const FrameworkProperty*> lines = facts_.LinesAt(key);
    if (!key.InSource() || lines.empty()) return nullptr;
    return lines[0]->bound && !lines[0]->shadowed && !lines[0]->is_variable ? lines[0] : nullptr;
  }

  bool IsIdleField(Span reader) const {
    for (const ClassRef type : context_.program().kafka_classes()) {
      if (type.file->id != reader.file) continue;
      for (const Variable& field : type->fields) {
        const Annotation* value = context_.program().Annotated(type, field.annotations, "Value");
        if (value != nullptr && value->span.Contains(reader))
          return !field.name.empty() && !IsUsed(context_.program(), type, field);
      }
    }
    return false;
  }

  bool HasLiveReader(const FrameworkProperty& property) const {
    return std::ranges::any_of(property.readers,
                               [&](Span reader) { return reader.InSource() && !IsIdleField(reader); });
  }

  SpringContext& context_;
  FrameworkFacts& facts_;
  const std::vector<Client>& clients_;
  std::set<Span> reached_;
};

}  // namespace

void NoteReaders(SpringContext& context) {
  for (const ClassRef type : context.program().kafka_classes()) {
    NoteAnnotationReaders(context, type, type->annotations);
    for (const Variable& field : type->fields) {
      NoteAnnotationReaders(context, type, field.annotations);
      NoteLiterals(context.environment(), field.initial);
    }
    for (const Function& function : type->functions) {
      NoteAnnotationReaders(context, type, function.annotations);
      for (const Variable& parameter : function.parameters) NoteAnnotationReaders(context, type, parameter.annotations);
      NoteLiterals(context.environment(), function.body);
    }
    if (context.program().Annotated(type, type->annotations, "ConfigurationProperties") != nullptr) {
      context.Inject(type, {.type = {type->name}});
    }
  }
}

void FindDroppedProperties(SpringContext& context, const std::vector<const Object*>& container_factories,
                           FrameworkFacts& facts) {
  DropFinder finder(context, facts);
  for (const Role role : {Role::kProducer, Role::kConsumer, Role::kAdmin}) finder.FindForRole(role);
  finder.FindForContainers(container_factories);
  finder.FindForIdleFields();
}

}  // namespace kafkalint
