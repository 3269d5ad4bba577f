#include "frameworks/spring/beans/streams.h"

#include <algorithm>
#include <array>
#include <set>

#include "frameworks/spring/framework.h"
#include "libraries/java/streams/start.h"
#include "libraries/java/streams/steps.h"
#include "model/text.h"

namespace kafkalint {
namespace {

namespace streams = java_client::streams;

constexpr std::string_view kDefaultBuilder = "defaultKafkaStreamsBuilder";

bool IsPartOfTopology(const Variable& variable) {
  const std::string_view type = AfterLast(variable.type.name, '.');
  return type == "StreamsBuilder" || type == "KStream" || type == "KTable" || type == "KGroupedStream";
}

/// It makes one of the calls, or passes a builder or a stream on.
bool BuildsTopology(ClassRef owner, const Function& function, const std::set<Span>& calls) {
  const auto names_part = [&](const Expr& operand) {
    const auto is_it = [&](const Variable& each) { return each.name == operand.text && IsPartOfTopology(each); };
    return std::ranges::any_of(function.parameters, is_it) || std::ranges::any_of(owner->fields, is_it);
  };
  bool builds = false;
  ForEachExpr(function.body, [&](const Expr& expr) {
    const bool is_call = expr.kind == Expr::Kind::kCall || expr.kind == Expr::Kind::kNew;
    builds = builds || (is_call && (calls.contains(expr.span) || std::ranges::any_of(expr.operands, names_part)));
  });
  return builds;
}

bool IsCalledBySpring(jvm::ClassPath& program, ClassRef owner, const Function& function) {
  const auto has = [&](std::string_view api) { return program.Annotated(owner, function.annotations, api) != nullptr; };
  return function.name == kConstructor || has("Autowired") || has("Inject") || has("PostConstruct");
}

/// Beans share the builder, so their conditions decide what it holds. Returns why the order of its calls is not known.
std::optional<Value> NoteBuildingBeans(SpringContext& context, Object& builder) {
  std::optional<Value> unknown_order;
  std::set<Span> calls;
  for (const streams::Step& step : streams::StepsOf(builder)) calls.insert(step.span);
  std::set<const Function*> builders;
  const auto note = [&](const BeanDefinition& bean, ClassRef owner, const Function& function) {
    if (!BuildsTopology(owner, function, calls)) return;
    builders.insert(&function);
    if (bean.is_doubtful)
      streams::DoubtBuilder(builder, Value::Unknown({Cause::kCondition, "the bean " + bean.name}, bean.span()));
    if (builders.size() > 1) unknown_order = Value::Unknown({Cause::kRunTime, "the order of the beans"}, function.span);
  };
  for (const BeanDefinition& bean : context.beans()) {
    if (bean.method != nullptr) {
      note(bean, bean.owner, *bean.method);
      continue;
    }
    for (const ClassRef owner : context.program().Lineage(bean.owner)) {
      for (const Function& function : owner->functions) {
        if (IsCalledBySpring(context.program(), owner, function)) note(bean, owner, function);
      }
    }
  }
  return unknown_order;
}

ClassRef FirstThatMentions(SpringContext& context, std::string_view word) {
  for (const ClassRef type : context.program().kafka_classes()) {
    if (context.program().loader().Mentions(type.file->id, std::array{word})) return type;
  }
  return {};
}

void StartBuilder(SpringContext& context, const Datum& builder, std::string name, std::optional<std::size_t> client,
                  bool is_certain) {
  if (builder.object == nullptr || (builder.object->items.empty() && !builder.object->incomplete)) return;
  const streams::Start start = {.name = std::move(name),
                                .client = client,
                                .builds_with_settings = true,
                                .unknown_order = NoteBuildingBeans(context, *builder.object),
                                .from = is_certain ? std::optional(Span()) : std::nullopt};
  if (const ClassRef type = FirstThatMentions(context, "InfrastructureCustomizer")) {
    streams::DoubtBuilder(*builder.object,
                          Value::Unknown({Cause::kChangedBy, "a KafkaStreamsInfrastructureCustomizer"}, type->span));
  }
  streams::AddTopology(context.run(), builder, start);
}

std::optional<std::size_t> ClientOfConfiguration(const Datum& configuration) {
  return configuration.object != nullptr ? configuration.object->client : std::nullopt;
}

std::optional<std::size_t> DefaultClient(SpringContext& context, std::optional<std::size_t> boots_client) {
  const std::vector<const BeanDefinition*> own = context.BeansOf("KafkaStreamsConfiguration");
  for (const BeanDefinition* bean : own) {
    if (bean->IsNamed("defaultKafkaStreamsConfig")) return ClientOfConfiguration(context.Instance(*bean));
  }
  return boots_client;
}

}  // namespace

std::vector<BeanDefinition> WithStreamsBuilders(std::vector<BeanDefinition> beans) {
  for (BeanDefinition& bean : beans) {
    const std::string_view type = jvm::ApiNameOf(bean.type.name);
    const bool is_generic = type == "FactoryBean" && bean.type.arguments.size() == 1 &&
                            jvm::ApiNameOf(bean.type.arguments[0].name) == "StreamsBuilder";
    if (type == "StreamsBuilderFactoryBean" || is_generic) bean.type = {"org.apache.kafka.streams.StreamsBuilder"};
    // One that returns the builder which it was given is no second builder.
    if (bean.method != nullptr && jvm::ApiNameOf(bean.type.name) == "StreamsBuilder" &&
        std::ranges::any_of(bean.method->parameters, IsPartOfTopology))
      bean.type = {"Object"};
  }
  return beans;
}

void PrepareStreamsBuilders(SpringContext& context) {
  for (const BeanDefinition* bean : context.BeansOf("StreamsBuilder")) {
    Object* builder = context.Instance(*bean).As("StreamsBuilder");
    const std::optional<Value> unknown_order = builder != nullptr ? NoteBuildingBeans(context, *builder) : std::nullopt;
    if (unknown_order) streams::DoubtBuilder(*builder, *unknown_order);
  }
}

void AddSpringTopologies(SpringContext& context, std::optional<std::size_t> boots_client) {
  StartBuilder(context, *context.BootBean("StreamsBuilder", {}), std::string(kDefaultBuilder),
               DefaultClient(context, boots_client), true);
  for (const BeanDefinition* bean : context.BeansOf("StreamsBuilder")) {
    const Datum factory = context.Instance(*bean);
    if (factory.As("StreamsBuilderFactoryBean") == nullptr) continue;
    const Datum& configuration = (*factory.object)["configuration"];
    std::optional<std::size_t> client = ClientOfConfiguration(configuration);
    if (configuration.As("Map") != nullptr) {
      Client& made =
          context.recorder().AddClient(*factory.object, Role::kStreams, &spring::kFactoryMaker, configuration);
      made.name = bean->name;
      made.usage = Usage::kUsed;
      client = factory.object->client;
    } else if (!client && configuration.type.name.ends_with("KafkaStreamsConfiguration")) {
      client = boots_client;
    }
    // Spring's own builder is no candidate here, so one that is asked for by its name may have been taken for this.
    if (!bean->IsNamed(kDefaultBuilder) && FirstThatMentions(context, kDefaultBuilder)) client.reset();
    StartBuilder(context, factory, bean->name, client, !bean->is_doubtful);
  }
}

}  // namespace kafkalint
