#include "frameworks/spring/settings/stream_bindings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

std::string Stream(std::string_view rest) { return fmt::format("spring.cloud.stream.{}", rest); }

// Curried functions take a further input at each level.
int InputsOf(const TypeName& type) {
  const std::string_view name = AfterLast(type.name, '.');
  if (name == "BiFunction" || name == "BiConsumer") return 2;
  if (name != "Function" && name != "Consumer") return 0;
  return 1 + (type.arguments.size() == 2 ? InputsOf(type.arguments.back()) : 0);
}

bool HasOutput(const TypeName& type) {
  const std::string_view name = AfterLast(type.name, '.');
  if (name.ends_with("Consumer")) return false;
  if (name != "Function" || type.arguments.size() != 2) return true;
  const TypeName& result = type.arguments.back();
  const bool is_void = !result.arguments.empty() && result.arguments.front().name.ends_with("Void");
  return !is_void && HasOutput(result);
}

class BindingFinder {
 public:
  BindingFinder(const Binder& binder, const std::vector<FunctionBean>& functions)
      : binder_(binder),
        functions_(functions),
        has_kafka_(HasKafkaBinder(binder)),
        has_streams_(HasStreamsBinder(binder)) {}

  std::vector<Binding> Run() {
    if (!has_kafka_ && !has_streams_) return {};
    const std::optional<std::vector<std::string>> definitions = Definitions();
    for (const std::string& definition : definitions.value_or(std::vector<std::string>())) AddFunction(definition);
    for (const FunctionBean& channel : functions_) {
      if (!channel.is_input_channel) continue;
      Add({.name = channel.name,
           .is_input = *channel.is_input_channel,
           .is_bound_at_start = true,
           .is_channel = true,
           .function = channel.reader},
          &channel);
    }
    for (const bool is_input : {true, false}) {
      for (const std::string& name : Listed(Stream(is_input ? "input-bindings" : "output-bindings"))) {
        // From Cloud Stream 4 on, only a function's name gets a suffix.
        const bool is_bare = binder_.Since(3, 0) && Bean(name) == nullptr;
        Add({.name = is_bare ? name : fmt::format("{}-{}-0", name, is_input ? "in" : "out"),
             .is_input = is_input,
             .is_bound_at_start = true},
            nullptr);
      }
    }
    for (const NameElement& name : binder_.resolver().NamesBelow(Stream("bindings"))) {
      AddConfigured(name.text, definitions);
    }
    return std::move(bindings_);
  }

 private:
  std::vector<std::string> Listed(const std::string& key) const {
    const std::optional<Value> value = binder_.resolver().Get(key, {});
    std::vector<std::string> names;
    if (!value || !value->IsKnown()) return names;
    for (const std::string_view name : Split(value->text, ';')) {
      if (!Trim(name).empty()) names.emplace_back(Trim(name));
    }
    return names;
  }

  // Nothing where they cannot be told.
  std::optional<std::vector<std::string>> Definitions() const {
    for (const char* key : {"spring.cloud.stream.function.definition", "spring.cloud.function.definition"}) {
      if (std::vector<std::string> names = Listed(key); !names.empty()) return names;
    }
    if (functions_.size() == 1 && !functions_[0].is_input_channel) return std::vector{functions_.front().name};
    return std::nullopt;
  }

  const FunctionBean* Bean(std::string_view name) const {
    const auto found = std::ranges::find(functions_, Trim(name), &FunctionBean::name);
    return found == functions_.end() ? nullptr : &*found;
  }

  static std::string BindingStem(const std::string& definition) {
    return ReplaceAll(ReplaceAll(definition, "|", ""), ",", "");
  }

  void AddFunction(const std::string& definition) {
    const std::string chain = ReplaceAll(definition, ",", "|");
    const FunctionBean* first = Bean(Split(chain, '|').front());
    const FunctionBean* last = Bean(Split(chain, '|').back());
    if (first == nullptr || last == nullptr) return;
    const std::string stem = BindingStem(definition);
    for (int i = 0; i < InputsOf(first->type); ++i) {
      Add({.name = fmt::format("{}-in-{}", stem, i), .is_input = true, .is_bound_at_start = true, .function = stem},
          first);
    }
    if (HasOutput(last->type)) Add({.name = stem + "-out-0", .is_bound_at_start = true, .function = stem}, last);
  }

  void AddConfigured(const std::string& name, const std::optional<std::vector<std::string>>& definitions) {
    const std::size_t in = name.rfind("-in-");
    const std::size_t end = std::min(in, name.rfind("-out-"));
    const std::string stem = end == std::string::npos ? "" : name.substr(0, end);
    const auto is_its = [&](const std::string& definition) {
      return Uniform(BindingStem(definition)) == Uniform(stem);
    };
    const bool is_defined = !definitions || std::ranges::any_of(*definitions, is_its);
    if (in != std::string::npos && !is_defined) return;
    const std::optional<bool> is_input = stem.empty() ? ChannelIsInput(name) : std::optional(in != std::string::npos);
    if (is_input) Add({.name = name, .is_input = *is_input, .function = is_defined ? stem : ""}, Bean(stem));
  }

  // The name of a channel or a StreamBridge's binding follows no rule, so its properties and its words must tell.
  std::optional<bool> ChannelIsInput(const std::string& name) const {
    const auto has = [&](std::string_view side) {
      return !binder_.resolver().NamesBelow(Stream(fmt::format("bindings.{}.{}", name, side))).empty() ||
             !binder_.resolver().NamesBelow(Stream(fmt::format("kafka.bindings.{}.{}", name, side))).empty();
    };
    if (has("consumer") != has("producer")) return has("consumer");
    if (ContainsIgnoreCase(name, "output") || name.ends_with("-out") || name.ends_with("Out")) return false;
    if (ContainsIgnoreCase(name, "input") || name.ends_with("-in") || name.ends_with("In")) return true;
    if (binder_.Since(3, 0)) return false;
    return binder_.Bind(Stream("bindings." + name + ".group")) ? std::optional(true) : std::nullopt;
  }

  // Whether one of the Kafka binders serves it, and which.
  bool ChooseBinder(Binding& binding, const FunctionBean* bean) const {
    binding.is_streams = has_streams_ && (bean != nullptr ? IsStreamsType(bean->type) : !has_kafka_);
    binding.is_reactive = !binding.is_streams && HasReactiveBinder(binder_) && !HasContainerBinder(binder_);
    std::optional<Setting> chosen = binding.Core(binder_, "binder");
    if (!chosen && !binding.is_streams) chosen = binder_.Bind(Stream("default-binder"));
    const std::vector<NameElement> declared = binder_.resolver().NamesBelow(Stream("binders"));
    if (!chosen && declared.size() != 1) {
      return binding.is_streams || (has_kafka_ && FindDependency(binder_.module(), "rabbit") == nullptr);
    }
    binding.binder = chosen ? chosen->value.text : declared.front().text;
    const std::optional<Value> stated = binder_.ValueOf(Stream("binders." + binding.binder + ".type"));
    const std::string type = stated ? stated->text : binding.binder;
    binding.is_streams = type == "kstream" || type.ends_with("ktable") || (!chosen && binding.is_streams);
    binding.is_reactive = type == "reactorKafka";
    return binding.is_streams || binding.is_reactive || type == "kafka";
  }

  void Add(Binding binding, const FunctionBean* bean) {
    const std::optional<Setting> renamed = binder_.resolver().Bind(Stream("function.bindings." + binding.name));
    if (renamed && renamed->value.IsKnown()) binding.name = renamed->value.text;
    std::string uniform = Uniform(binding.name);
    if (uniform.empty() || names_.contains(uniform) || !ChooseBinder(binding, bean)) return;
    names_.insert(std::move(uniform));
    if (bean != nullptr) binding.span = bean->span;
    if (bean != nullptr) binding.payload = binding.is_input ? bean->input : bean->output;
    for (const PropertySource* source : binder_.resolver().sources) {
      const std::vector<const Property*> lines = source->Below(Uniform(Stream("bindings." + binding.name)));
      if (!lines.empty()) binding.span = lines.front()->key_span;
    }
    bindings_.push_back(std::move(binding));
  }

  const Binder& binder_;
  const std::vector<FunctionBean>& functions_;
  bool has_kafka_;
  bool has_streams_;
  std::vector<Binding> bindings_;
  std::set<std::string> names_;
};

std::string ExtendedName(const Binding& binding, std::string_view owner, std::string_view property) {
  return Stream(fmt::format("kafka.{}{}.{}.{}", binding.is_streams ? "streams." : "", owner,
                            binding.is_input ? "consumer" : "producer", property));
}

}  // namespace

bool IsStreamsType(const TypeName& type) {
  const std::string_view name = AfterLast(type.name, '.');
  return name == "KStream" || name == "KTable" || name == "GlobalKTable" ||
         std::ranges::any_of(type.arguments, IsStreamsType);
}

std::optional<Setting> Binding::Core(const Binder& from, const std::string& property) const {
  const std::optional<Setting> own = from.Bind(Stream("bindings." + name + "." + property));
  return own ? own : from.Bind(Stream("default." + property));
}

std::optional<Setting> Binding::Extended(const Binder& from, const std::string& property) const {
  const std::optional<Setting> own = from.Bind(ExtendedName(*this, "bindings." + name, property));
  return own ? own : from.Bind(ExtendedName(*this, "default", property));
}

Settings Binding::ExtendedMap(const Binder& from, const std::string& property) const {
  Settings map = from.Map(ExtendedName(*this, "default", property));
  map.Overlay(from.Map(ExtendedName(*this, "bindings." + name, property)));
  return map;
}

std::string Binding::BinderPrefix() const { return Stream(is_streams ? "kafka.streams.binder." : "kafka.binder."); }

std::vector<Binding> FindBindings(const Binder& binder, const std::vector<FunctionBean>& functions) {
  return BindingFinder(binder, functions).Run();
}

BinderScope::BinderScope(const Binder& binder, const std::string& name)
    : resolver_(binder.resolver()), outer_(resolver_.sources) {
  if (name.empty()) return;
  const std::string prefix = Stream("binders." + name + ".");
  for (const Setting& line : binder.Map(prefix + "environment"))
    environment_.Add({line.key, line.key_span, line.value});
  if (binder.Is(prefix + "inherit-environment", false)) resolver_.sources.clear();
  resolver_.sources.insert(resolver_.sources.begin(), &environment_);
}

BinderScope::~BinderScope() { resolver_.sources = std::move(outer_); }

}  // namespace kafkalint
