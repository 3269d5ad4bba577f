#include "frameworks/spring/beans/unwired.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "frameworks/spring/settings/stream_bindings.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

constexpr std::string_view kDefinitionKey = "spring.cloud.function.definition";

/// A name under `spring.cloud.stream.bindings`.
struct ConfiguredBinding {
  UnwiredChannel::Idle idle;
  /// The name that Cloud Stream generates, where `function.bindings` gives it this other one.
  std::string generated;
  /// What stands before `-in-0` or `-out-0`. Empty for a name of another form.
  std::string stem;
};

/// One entry of the definition: a function, or several that are composed.
struct DefinedFunction {
  std::string text;
  std::vector<std::string> parts;

  std::string Stem() const { return Join(parts, ""); }
};

std::string StemOfBinding(std::string_view name, std::string_view side) {
  const std::size_t at = name.rfind(side);
  const bool has_form = at != std::string_view::npos && ParseInteger(name.substr(at + side.size()));
  return has_form ? std::string(name.substr(0, at)) : "";
}

bool TakesInput(const FunctionBean& function) { return !function.type.name.ends_with("Supplier"); }

/// Libraries of these groups have no function beans.
bool MayBringFunctions(const Dependency& dependency) {
  static constexpr auto kGroups = std::to_array<std::string_view>(
      {"org.springframework", "org.apache", "org.projectlombok", "org.jetbrains", "com.fasterxml", "io.confluent",
       "io.micrometer", "io.projectreactor", "org.postgresql", "org.springdoc"});
  return std::ranges::none_of(kGroups, [&](std::string_view group) { return dependency.group.starts_with(group); }) ||
         Contains(dependency.group, ".fn") || Contains(dependency.group, ".app") ||
         Contains(dependency.artifact, "bus");
}

class UnwiredFinder {
 public:
  UnwiredFinder(SpringContext& context, const std::vector<FunctionBean>& functions)
      : context_(context), program_(context.program()), binder_(context.environment()), functions_(functions) {}

  std::vector<UnwiredChannel> Run() && {
    if ((!HasKafkaBinder(binder_) && !HasStreamsBinder(binder_)) || !ReadDefinition()) return {};
    ReadConfigured();
    const std::vector<Binding> bindings = FindBindings(binder_, functions_);
    std::ranges::copy_if(bindings, std::back_inserter(unconfigured_),
                         [&](const Binding& binding) { return binding.is_bound_at_start && !HasLines(binding.name); });
    for (const DefinedFunction& defined : defined_) {
      for (const std::string& part : defined.parts) CheckFunctionExists(part);
    }
    for (const ConfiguredBinding& binding : configured_) CheckBinding(binding);
    CheckBinderSections(bindings);
    if (!found_.empty() && (SourcesMention("EnableBinding") || IsDefinedElsewhere())) return {};
    return std::move(found_);
  }

 private:
  /// False where it cannot be told which functions are started.
  bool ReadDefinition() {
    PropertyResolver& resolver = binder_.resolver();
    if (resolver.gap || !binder_.Since(2, 2) ||
        std::ranges::any_of(functions_, [](const FunctionBean& each) { return each.is_input_channel.has_value(); }))
      return false;
    for (const char* key : {"spring.cloud.stream.function.routing.enabled", "spring.cloud.function.routing-expression",
                            "spring.cloud.function.ineligible-definitions", "spring.cloud.function.scan.packages"}) {
      if (resolver.Bind(key)) return false;
    }
    for (const std::string_view key : {std::string_view("spring.cloud.stream.function.definition"), kDefinitionKey}) {
      const std::optional<Setting> line = resolver.Bind(key);
      if (!line || definition_) continue;
      if (line->value.certainty != Certainty::kKnown || line->value.type == ValueType::kList) return false;
      if (!Trim(line->value.text).empty()) definition_ = line->value;
    }
    const std::string text = definition_ ? definition_->text : "";
    for (const std::string_view entry : Split(text, ';')) {
      if (Trim(entry).empty()) continue;
      DefinedFunction& defined = defined_.emplace_back(DefinedFunction{std::string(Trim(entry))});
      const std::string chain = ReplaceAll(entry, ",", "|");
      for (const std::string_view part : Split(chain, '|')) defined.parts.emplace_back(Trim(part));
    }
    return true;
  }

  std::vector<const Property*> LinesBelow(const std::string& prefix) const {
    std::vector<const Property*> lines;
    for (const PropertySource* source : binder_.resolver().sources)
      std::ranges::copy(source->Below(Uniform(prefix)), std::back_inserter(lines));
    return lines;
  }

  /// Nowhere if a variable sets a part, as that cannot spell a binding's name.
  Span FirstLineBelow(const std::string& prefix) const {
    const std::vector<const Property*> lines = LinesBelow(prefix);
    if (lines.empty() || std::ranges::any_of(lines, &Property::is_variable)) return {};
    return std::ranges::min(lines, {}, &Property::key_span)->key_span;
  }

  /// The name is a key of a map, so its dashes count. Its letter case does so only in some releases.
  bool HasLines(const std::string& binding) const {
    constexpr std::size_t kNamePlace = 4;
    return std::ranges::any_of(LinesBelow("spring.cloud.stream.bindings." + binding), [&](const Property* line) {
      return line->is_variable || Contains(binding, ".") || line->name.size() <= kNamePlace ||
             EqualsIgnoreCase(line->name[kNamePlace].text, binding);
    });
  }

  void ReadConfigured() {
    PropertyResolver& resolver = binder_.resolver();
    const Settings aliases = resolver.BindMap("spring.cloud.stream.function.bindings");
    for (const NameElement& name : resolver.NamesBelow("spring.cloud.stream.bindings")) {
      const std::string prefix = "spring.cloud.stream.bindings." + name.text;
      ConfiguredBinding binding{.idle = {.binding = name.text}, .generated = name.text};
      binding.idle.line = FirstLineBelow(prefix);
      const Value topic = binder_.ValueOf(prefix + ".destination").value_or(Value());
      if (topic.IsKnown() && !topic.is_secret) binding.idle.topic = topic.text;
      for (const Setting& alias : aliases) {
        if (EqualsIgnoreCase(alias.value.text, name.text)) binding.generated = alias.key;
      }
      const std::string input = StemOfBinding(binding.generated, "-in-");
      binding.stem = input.empty() ? StemOfBinding(binding.generated, "-out-") : input;
      binding.idle.is_input = !input.empty() || (binding.stem.empty() && binder_.Bind(prefix + ".group"));
      configured_.push_back(std::move(binding));
    }
  }

  const FunctionBean* FunctionNamed(std::string_view name) const {
    const auto found =
        std::ranges::find_if(functions_, [&](const FunctionBean& each) { return EqualsIgnoreCase(each.name, name); });
    return found == functions_.end() ? nullptr : &*found;
  }

  const DefinedFunction* DefinitionWith(std::string_view function) const {
    const auto found = std::ranges::find_if(
        defined_, [&](const DefinedFunction& each) { return std::ranges::count(each.parts, function) > 0; });
    return found == defined_.end() ? nullptr : &*found;
  }

  bool SourcesMention(std::string_view word) const {
    return std::ranges::any_of(
        program_.sources(), [&](const SourceFile* file) { return program_.loader().Mentions(file->id, {&word, 1}); });
  }

  /// A `main` method or a script may pass the definition.
  bool IsDefinedElsewhere() const {
    static constexpr auto kWords = std::to_array<std::string_view>({"function.definition=", "function.definition\""});
    return std::ranges::any_of(program_.module().files, [&](const SourceFile* file) {
      return (jvm::IsSourceCode(file->path) || file->path.ends_with(".sh") || file->path.ends_with("Dockerfile")) &&
             program_.loader().Mentions(file->id, kWords);
    });
  }

  /// Whether the code has a bean of this name under any condition, or may register one.
  bool MayBeBean(const std::string& name) const {
    if (name.empty()) return true;
    const std::string class_name = Upper(name.substr(0, 1)) + name.substr(1);
    const auto declares_it = [&](ClassRef type) {
      return type.SimpleName() == class_name || std::ranges::any_of(type->functions, [&](const Function& method) {
               return method.name == name && program_.Annotated(type, method.annotations, "Bean") != nullptr;
             });
    };
    return SourcesMention('"' + name + '"') || SourcesMention("registerBean") || SourcesMention("registerSingleton") ||
           SourcesMention("FunctionRegistration") ||
           std::ranges::any_of(program_.ClassesMentioning(std::array<std::string_view, 2>{name, class_name}),
                               declares_it);
  }

  bool HasOnlyOwnFunctions() const {
    const Module& module = program_.module();
    return module.dependencies_complete && std::ranges::none_of(module.dependencies, MayBringFunctions);
  }

  void CheckFunctionExists(const std::string& name) {
    if (std::ranges::count(functions_, name, &FunctionBean::name) > 0 || name == "functionRouter") return;
    // The only function answers to any name, which is enough for a supplier.
    if (functions_.size() == 1 && !TakesInput(functions_[0])) return;
    std::vector<std::string_view> left_out;
    for (const FunctionBean& function : functions_) {
      if (DefinitionWith(function.name) == nullptr) left_out.push_back(function.name);
    }
    std::string meant(NearestWord(name, left_out).value_or(""));
    const auto is_it = [&](std::string_view other) { return Uniform(other) == Uniform(name); };
    if (const auto same = std::ranges::find_if(left_out, is_it); same != left_out.end()) meant = *same;
    const bool has_capital = !meant.empty() && EqualsIgnoreCase(meant, name);
    if ((left_out.empty() && !HasOnlyOwnFunctions()) || (!has_capital && MayBeBean(name))) return;
    if (meant.empty() && !program_.module().dependencies_complete) return;
    found_.push_back({UnwiredChannel::Kind::kUnknownFunction, definition_->span, name, meant});
  }

  UnwiredChannel& FaultOf(UnwiredChannel::Kind kind, const std::string& written) {
    const auto is_it = [&](const UnwiredChannel& each) { return each.kind == kind && each.written == written; };
    const auto known = std::ranges::find_if(found_, is_it);
    if (known != found_.end()) return *known;
    return found_.emplace_back(UnwiredChannel{kind, definition_.value_or(Value()).span, written});
  }

  bool IsListed(const ConfiguredBinding& binding) const {
    return std::ranges::any_of(
        std::array{"input-bindings", "output-bindings", "source", "pollable-source"}, [&](auto key) {
          const std::optional<Value> list = binder_.resolver().Get(fmt::format("spring.cloud.stream.{}", key), {});
          return list && (!list->IsKnown() ||
                          ContainsIgnoreCase(list->text, binding.stem.empty() ? binding.generated : binding.stem));
        });
  }

  void CheckBinding(const ConfiguredBinding& binding) {
    // StreamBridge sends to a binding of any name.
    if (!binding.idle.line.InSource() || IsListed(binding) ||
        (!binding.idle.is_input && SourcesMention('"' + binding.idle.binding + '"')))
      return;
    UnwiredChannel::Idle idle = binding.idle;
    const FunctionBean* function = FunctionNamed(binding.stem);
    if (function != nullptr) {
      idle.function = function->name;
      idle.function_span = function->span;
    }
    for (UnwiredChannel& fault : found_) {
      const bool is_its =
          EqualsIgnoreCase(fault.written, binding.stem) || (function != nullptr && fault.meant == function->name);
      if (fault.kind == UnwiredChannel::Kind::kUnknownFunction && is_its) return fault.idle.push_back(idle);
    }
    if (function != nullptr && !IsStarted(*function)) {
      if (idle.is_input || !TakesInput(*function)) NoteIdleFunction(*function, idle);
    } else {
      CheckBindingName(binding);
    }
  }

  /// Or may be. Without a definition, the only function is, and so are those of Kafka Streams.
  bool IsStarted(const FunctionBean& function) const {
    if (definition_) {
      const DefinedFunction* defined = DefinitionWith(function.name);
      return defined != nullptr && !Contains(defined->text, ",");
    }
    const auto surely_counts = [&](const FunctionBean& each) {
      const std::string_view type = AfterLast(each.type.name, '.');
      return (type == "Supplier" || type == "Consumer" || type == "Function") &&
             !std::ranges::find(context_.beans(), each.name, &BeanDefinition::name)->is_doubtful;
    };
    const std::optional<Setting> detects = binder_.resolver().Bind("spring.cloud.stream.function.autodetect");
    return IsStreamsType(function.type) ||
           (std::ranges::count_if(functions_, surely_counts) < 2 && (!detects || detects->value.AsBool() != false));
  }

  void NoteIdleFunction(const FunctionBean& function, const UnwiredChannel::Idle& idle) {
    using enum UnwiredChannel::Kind;
    const DefinedFunction* composed = DefinitionWith(function.name);
    UnwiredChannel& fault = definition_ ? FaultOf(composed != nullptr ? kComposed : kNotInDefinition, definition_->text)
                                        : MissingDefinition();
    fault.idle.push_back(idle);
    if (fault.kind == kComposed) fault.meant = ReplaceAll(ReplaceAll(fault.written, ", ", ";"), ",", ";");
  }

  UnwiredChannel& MissingDefinition() {
    const auto known = std::ranges::find(found_, UnwiredChannel::Kind::kNoDefinition, &UnwiredChannel::kind);
    if (known != found_.end()) return *known;
    UnwiredChannel& fault = found_.emplace_back(UnwiredChannel{.meant = std::string(kDefinitionKey)});
    for (const PropertySource* source : binder_.resolver().sources) {
      for (const Property& line : source->properties()) {
        const std::string_view first = Trim(Split(line.value.text, ';').front());
        if (line.is_variable || EditDistance(Lower(AfterLast(line.key, '.')), "definition", 2) > 2 ||
            FunctionNamed(first) == nullptr)
          continue;
        fault.span = line.key_span;
        fault.written = line.key;
      }
    }
    return fault;
  }

  /// The binding of a started function that has no lines, and that these were most likely meant for.
  const Binding* MeantBy(const ConfiguredBinding& binding) const {
    const std::string name = Uniform(binding.idle.binding);
    const Binding* only_input = nullptr;
    int inputs = 0;
    for (const Binding& each : unconfigured_) {
      // An output of another name may be StreamBridge's.
      const bool names_function =
          !each.function.empty() && (name == Uniform(each.function) || Uniform(binding.stem) == Uniform(each.function));
      const bool is_other_side = each.is_input ? ContainsIgnoreCase(binding.generated, "-out") : binding.idle.is_input;
      if (names_function || (!is_other_side && EditDistance(name, Uniform(each.name), 2) <= 2)) return &each;
      if (each.is_input && ++inputs == 1) only_input = &each;
    }
    return inputs == 1 && (binding.idle.is_input || name == "input") ? only_input : nullptr;
  }

  void CheckBindingName(const ConfiguredBinding& binding) {
    const auto is_its_stem = [&](const DefinedFunction& each) { return EqualsIgnoreCase(each.Stem(), binding.stem); };
    const FunctionBean* function = FunctionNamed(binding.stem);
    const bool is_defined = definition_ ? std::ranges::any_of(defined_, is_its_stem) : function != nullptr;
    // The first binding on a side that the function has. A further one counts only where the first has no lines.
    const bool is_first = binding.generated.ends_with("-0");
    const bool has_side = function == nullptr ||
                          (binding.idle.is_input ? TakesInput(*function) : !function->type.name.ends_with("Consumer"));
    if (is_defined && ((is_first && has_side) || function == nullptr)) return;
    const Binding* meant = MeantBy(binding);
    const bool has_input_form = binding.idle.is_input && !binding.stem.empty();
    if (meant == nullptr && (is_defined || !has_input_form || binding.idle.topic.empty())) return;
    if (!definition_ && !is_defined && has_input_form &&
        (MayBeBean(binding.stem) || (meant == nullptr && !HasOnlyOwnFunctions())))
      return;
    UnwiredChannel::Idle idle = binding.idle;
    if (const FunctionBean* starved = meant != nullptr ? FunctionNamed(meant->function) : nullptr) {
      idle.function = starved->name;
      idle.function_span = starved->span;
    }
    if (meant != nullptr) idle.is_input = meant->is_input;
    found_.push_back(
        {UnwiredChannel::Kind::kUnknownBinding, idle.line, idle.binding, meant != nullptr ? meant->name : "", {idle}});
  }

  /// The Kafka binder's own properties stand under the binding's name too, for which people write its topic or
  /// function.
  void CheckBinderSections(const std::vector<Binding>& bindings) {
    for (const NameElement& name : binder_.resolver().NamesBelow("spring.cloud.stream.kafka.bindings")) {
      const Span line = FirstLineBelow(fmt::format("spring.cloud.stream.kafka.bindings.{}.consumer", name.text));
      const auto is_its = [&](const std::string& other) { return Uniform(other) == Uniform(name.text); };
      if (!line.InSource() || std::ranges::any_of(bindings, is_its, &Binding::name) ||
          !LinesBelow("spring.cloud.stream.bindings." + name.text).empty())
        continue;
      const auto meant = std::ranges::find_if(bindings, [&](const Binding& each) {
        const std::optional<Setting> topic = each.Core(binder_, "destination");
        return each.is_input && each.is_bound_at_start &&
               (is_its(each.function) || is_its(each.function + "-in") || (topic && is_its(topic->value.text)));
      });
      if (meant == bindings.end()) continue;
      found_.push_back({UnwiredChannel::Kind::kUnknownBinding, line, name.text, meant->name, {{name.text, line}}});
    }
  }

  SpringContext& context_;
  jvm::ClassPath& program_;
  Binder binder_;
  const std::vector<FunctionBean>& functions_;
  std::optional<Value> definition_;
  std::vector<DefinedFunction> defined_;
  std::vector<ConfiguredBinding> configured_;
  std::vector<Binding> unconfigured_;
  std::vector<UnwiredChannel> found_;
};

}  // namespace

std::vector<UnwiredChannel> FindUnwiredBindings(SpringContext& context, const std::vector<FunctionBean>& functions) {
  return UnwiredFinder(context, functions).Run();
}

void DoubtUnwiredListeners(const std::vector<UnwiredChannel>& unwired, Application& application) {
  for (const UnwiredChannel& fault : unwired) {
    for (Listener& listener : application.listeners)
      listener.is_doubted |= std::ranges::count(fault.idle, listener.name, &UnwiredChannel::Idle::binding) > 0;
  }
}

}  // namespace kafkalint
