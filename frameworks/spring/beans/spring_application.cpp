#include "frameworks/spring/beans/spring_application.h"

#include <algorithm>
#include <array>
#include <set>

#include "frameworks/spring/beans/context.h"
#include "frameworks/spring/beans/functions.h"
#include "frameworks/spring/beans/listeners.h"
#include "frameworks/spring/beans/modulith.h"
#include "frameworks/spring/beans/payloads.h"
#include "frameworks/spring/beans/readers.h"
#include "frameworks/spring/beans/siblings.h"
#include "frameworks/spring/beans/streams.h"
#include "frameworks/spring/beans/suppliers.h"
#include "frameworks/spring/beans/unwired.h"
#include "frameworks/spring/errors/binding_errors.h"
#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/boot.h"
#include "languages/jvm/entry_points.h"
#include "model/limits.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/guessed_names.h"
#include "resolve/code/wrappers.h"
#include "resolve/settings/sources.h"

namespace kafkalint {
namespace {

/// What @Profile and @PropertySource name.
struct Named {
  std::vector<std::string> profiles;
  std::vector<Value> property_sources;
};

/// What is the same in every environment of a module.
struct Survey {
  std::vector<ClassRef> classes;
  /// For each of the classes.
  std::vector<Named> named;
  bool has_boot = false;
  bool sources_at_hand = false;
};

void NoteAnnotations(jvm::JvmEvaluator& run, ClassRef scope, const std::vector<Annotation>& annotations, Named& named) {
  for (const Annotation& annotation : annotations) {
    const std::string api = run.classes().ApiName(scope, annotation.name);
    if (api == "PropertySources") NoteAnnotations(run, scope, NestedAnnotations(annotation["value"]), named);
    if (api != "Profile" && api != "PropertySource") continue;
    for (const Expr& argument : annotation.arguments) {
      for (const Datum& item :
           argument.text == "value" ? ItemsOf(run.EvaluateIn(scope, argument[0])) : std::vector<Datum>()) {
        if (api == "PropertySource") named.property_sources.push_back(item.value);
        if (api == "Profile" && item.IsScalar()) named.profiles.push_back(item.value.text);
      }
    }
  }
}

/// A Kotlin function type needs no import.
std::vector<ClassRef> KotlinFunctionMakers(jvm::ClassPath& program) {
  std::vector<ClassRef> classes;
  for (const SourceFile* file : program.sources()) {
    const auto has = [&](std::string_view word) { return program.loader().Mentions(file->id, {&word, 1}); };
    if (file->path.ends_with(".kt") && has("@Bean") && has(") -> "))
      std::ranges::copy(program.ClassesOf(*file), std::back_inserter(classes));
  }
  return classes;
}

Survey SurveyModule(jvm::ClassPath& program, bool has_root) {
  const Module& module = program.module();
  Survey survey{.classes = program.kafka_classes(),
                .has_boot = has_root || module.framework_version || HasSpringKafkaProperties(program.loader(), module)};
  const auto add = [&](const std::vector<ClassRef>& classes) {
    std::ranges::copy_if(classes, std::back_inserter(survey.classes),
                         [&](ClassRef type) { return std::ranges::count(survey.classes, type) == 0; });
  };
  for (const SourceFile* file : program.sources()) {
    if (file->starts_application) add(program.ClassesOf(*file));
  }
  add(FindIndirectListeners(program));
  add(FindBeanSuppliers(program));
  // Cloud Stream binds functions whose code never names Kafka.
  if (std::ranges::any_of(module.dependencies,
                          [](const Dependency& each) { return Contains(each.artifact, "stream"); }) ||
      !module.build_file) {
    add(program.ClassesMentioning(
        std::array<std::string_view, 3>{"java.util.function.", "@EnableBinding", "@StreamListener"}));
    add(KotlinFunctionMakers(program));
  }
  const auto is_unread = [](const SourceFile* file) {
    return file->mentions_kafka && (file->path.ends_with(".scala") || file->path.ends_with(".groovy"));
  };
  const std::vector<const SourceFile*>& files = (module.packages != nullptr ? *module.packages : module).files;
  survey.sources_at_hand =
      std::ranges::any_of(files, jvm::IsSourceCode, &SourceFile::path) && std::ranges::none_of(files, is_unread);
  Application scratch;
  Recorder recorder(program, scratch);
  jvm::JvmEvaluator run(program, recorder);
  for (const ClassRef type : survey.classes) {
    Named& named = survey.named.emplace_back();
    NoteAnnotations(run, type, type->annotations, named);
    for (const Function& function : type->functions) NoteAnnotations(run, type, function.annotations, named);
  }
  return survey;
}

Named NamedFor(ClassRef root, const Siblings& siblings, const Survey& survey) {
  Named all;
  for (std::size_t i = 0; i < survey.classes.size(); ++i) {
    if (siblings.IsAnothers(survey.classes[i], root)) continue;
    std::ranges::copy(survey.named[i].profiles, std::back_inserter(all.profiles));
    std::ranges::copy(survey.named[i].property_sources, std::back_inserter(all.property_sources));
  }
  return all;
}

/// Of the profiles that were only tried, leaves those that may be meant for this application.
void DropSiblingsProfiles(ClassRef root, const Siblings& siblings, std::vector<SpringEnvironment>& environments) {
  const auto is_turned_on = [&](const SpringEnvironment& environment) {
    return !siblings.TurnedOn(environment.Profiles(), root).empty();
  };
  const bool has_own = std::ranges::any_of(environments, is_turned_on);
  const std::vector<std::string> stated = environments.front().Profiles();
  const auto is_anothers = [&](const std::string& profile) {
    return std::ranges::count(stated, profile) == 0 && siblings.IsAnothers(profile, root);
  };
  std::erase_if(environments, [&](const SpringEnvironment& environment) {
    if (environment.Deployment() != nullptr) return false;
    return has_own ? !is_turned_on(environment) : std::ranges::any_of(environment.Profiles(), is_anothers);
  });
}

void CreateTopicBeans(SpringContext& context) {
  for (const BeanDefinition& bean : context.beans()) {
    const Datum made = context.Instance(bean);
    if (made.As("NewTopic") == nullptr && made.As("NewTopics") == nullptr && !bean.type.name.ends_with("NewTopic"))
      continue;
    for (const Datum& topic : made.As("NewTopics") != nullptr ? made.object->items : std::vector{made})
      context.recorder().AddTopic(topic);
    for (const Datum& admin : context.Admins()) {
      const bool is_boots =
          admin.object->client && context.recorder().client(*admin.object->client).maker == &spring::kBootMaker;
      const auto option = [&](std::string_view property, std::string_view setter) {
        return is_boots ? context.environment().Bind(property, {}).value_or(Value()) : (*admin.object)[setter].value;
      };
      const Value creates = option("spring.kafka.admin.auto-create", "setAutoCreate");
      if (option("spring.kafka.admin.modify-topic-configs", "setModifyTopicConfigs").AsBool() == true)
        context.recorder().NoteTopicUpdates();
      const Span where = made.object != nullptr ? made.object->span : bean.span();
      if (creates.AsBool() != false)
        context.recorder().NoteUse(*admin.object, {Use::Kind::kCreatesTopicAtStartUp, where});
    }
  }
}

/// Makes every bean, and returns those with Kafka code in their methods.
std::vector<jvm::Receiver> StartBeans(SpringContext& context) {
  std::vector<jvm::Receiver> receivers;
  jvm::ClassPath& program = context.program();
  for (const BeanDefinition& bean : context.beans()) {
    const Datum made = context.Instance(bean);
    if (made.object == nullptr || made.object->kind != Object::Kind::kInstance) continue;
    for (const ClassRef owner : program.Lineage(made.object->owner)) {
      if (!program.MentionsKafka(owner)) continue;
      receivers.push_back({owner, made.object});
      // Other beans wait until they are used, but these are a finding or a use by merely being there.
      for (const Variable& field : owner->fields) {
        if (field.is_static || (!Contains(field.type.name, "Kafka") && !field.type.name.ends_with("Factory") &&
                                program.Annotated(owner, field.annotations, "Value") == nullptr)) {
          continue;
        }
        context.run().Attribute(made, field.name, context.run().NewScope({.owner = owner}), field.span);
      }
    }
  }
  return receivers;
}

bool IsEnabled(SpringContext& context, std::string_view annotation) {
  return std::ranges::any_of(context.beans(), [&](const BeanDefinition& bean) {
    return context.program().Annotated(bean.owner, bean.owner->annotations, annotation) != nullptr;
  });
}

/// Returns the index of the client, if it adds one.
std::optional<std::size_t> AddBootStreams(SpringContext& context, bool sources_at_hand) {
  const bool is_enabled = IsEnabled(context, "EnableKafkaStreams");
  if (!context.has_boot() || !context.BeansOf("KafkaStreamsConfiguration").empty() || (sources_at_hand && !is_enabled))
    return std::nullopt;
  Client client =
      AutoConfiguredClient(context.environment(), context.program().module(), Role::kStreams, context.facts().dropped);
  const auto is_own = [](const Setting& setting) {
    return !setting.shared && setting.key_span.InSource() && setting.key != "application.id";
  };
  if (!is_enabled && std::ranges::none_of(client.settings, is_own)) return std::nullopt;
  client.usage = is_enabled ? Usage::kUsed : Usage::kUnknown;
  std::vector<Client>& clients = context.recorder().application().clients;
  clients.push_back(std::move(client));
  return clients.size() - 1;
}

void AddWrapperAnnotations(SpringContext& context) {
  for (const BeanDefinition& bean :
       WrappersOf(context.run()).empty() ? std::span<const BeanDefinition>() : context.beans()) {
    const auto resolve = [&](const Datum& written) {
      if (written.unassigned) return written;
      std::vector<Datum> items = ItemsOf(written);
      for (Datum& item : items)
        item = item.object != nullptr ? item : context.ResolveText(item.value, bean.owner, true);
      return items.size() == 1 ? items[0] : context.run().NewList(std::move(items), written.value.span);
    };
    if (bean.method == nullptr) RunStatedAnnotations(context.run(), bean.owner, resolve);
  }
  ShareWrapperGroups(context.run());
}

bool HasKafkaParts(const Application& application) {
  const auto matters = [](const Client& client) {
    return client.maker != &spring::kBootMaker || client.usage == Usage::kUsed;
  };
  return std::ranges::any_of(application.clients, matters) || !application.listeners.empty() ||
         !application.sends.empty() || !application.topics.empty() ||
         !application.framework_facts->properties.empty() || !application.framework_facts->needs_integration.empty();
}

std::vector<FileId> RunContext(jvm::ClassPath& program, const Survey& survey, ClassRef root,
                               SpringEnvironment& environment, Recorder& recorder) {
  Application& application = recorder.application();
  jvm::JvmEvaluator run(program, recorder);
  SpringContext context(run, environment, survey.has_boot);
  run.SetInjector(context);
  context.Define(WithStreamsBuilders(DefineBeans(context, root, survey.classes)));
  context.AutoConfigure();
  PrepareStreamsBuilders(context);
  const std::vector<jvm::Receiver> receivers = StartBeans(context);
  CreateTopicBeans(context);
  ConfigureListeners(context);
  jvm::RunRemainingFunctions(run, receivers);
  const std::vector<const Object*> container_factories = AddListeners(context);
  DescribeExpectedPayloads(context);
  AddExternalizedEvents(context, root);
  AddWrapperAnnotations(context);
  for (const Object* map : context.built_maps()) {
    if (map->touched && !(*map)["<live>"].unassigned) context.LoseTrackOfProperties(map->span);
  }
  const std::optional<std::size_t> boots_streams = AddBootStreams(context, survey.sources_at_hand);
  const std::vector<FunctionBean> functions = BindableFunctions(context);
  AddCloudStreamBindings(environment, program.module(), functions, application);
  AddBindingErrors(context, functions);
  NoteReaders(context);
  for (Client& client : application.clients) {
    if (client.usage == Usage::kUnused && !survey.sources_at_hand) client.usage = Usage::kUnknown;
  }

  FrameworkFacts facts = environment.Facts();
  facts.sources_at_hand = survey.sources_at_hand;
  facts.enables_listeners = IsEnabled(context, "EnableKafka");
  facts.needs_integration = std::move(context.facts().needs_integration);
  std::ranges::move(context.facts().dropped, std::back_inserter(facts.dropped));
  if (survey.has_boot && survey.sources_at_hand) FindDroppedProperties(context, container_factories, facts);
  if (survey.sources_at_hand) facts.unwired = FindUnwiredBindings(context, functions);
  DoubtUnwiredListeners(facts.unwired, application);
  application.framework_facts = std::move(facts);
  NarrowGapOfVariables(application);
  AddSpringTopologies(context, boots_streams);
  jvm::DescribePlugIns(program, application);
  return recorder.Finish();
}

}  // namespace

bool UsesSpring(jvm::ClassPath& program) {
  return HasSpringKafkaProperties(program.loader(), program.module()) ||
         std::ranges::any_of(program.kafka_classes(), [&](ClassRef type) { return IsComponent(program, type); });
}

void ResolveSpringApplications(jvm::ClassPath& program, std::span<const Workload* const> workloads,
                               std::span<const std::string> chosen_profiles, ModuleApplications& result) {
  const Module& module = program.module();
  if (module.runs_as != nullptr && module.is_library) return;
  std::vector<ClassRef> roots = FindBootApplications(program);
  if (module.packages != nullptr) {
    jvm::ClassPath packaged(program.loader(), *module.packages);
    roots = FindBootApplications(packaged);
  }
  // A library is judged inside each application that has it.
  if (roots.empty() && module.is_library) return;
  const Survey survey = SurveyModule(program, !roots.empty());
  if (roots.empty()) roots.emplace_back();
  const Siblings siblings(program.loader(), roots);
  for (const ClassRef root : roots) {
    const Named named = NamedFor(root, siblings, survey);
    std::vector<SpringEnvironment> environments = LoadSpringEnvironments(
        program.loader(), module, {workloads, named.profiles, named.property_sources, chosen_profiles});
    std::ranges::copy(environments.front().Files(), std::back_inserter(result.loaded_files));
    DropSiblingsProfiles(root, siblings, environments);
    const auto run = [&](SpringEnvironment& environment) {
      const Application blank = {.name = roots.size() > 1 ? root.BinaryName() : module.name,
                                 .folder = module.folder,
                                 .profiles = environment.Profiles(),
                                 .workload = environment.Deployment()};
      return RunAlternatives(program, blank, [&](Recorder& recorder) {
        std::ranges::copy(RunContext(program, survey, root, environment, recorder),
                          std::back_inserter(result.loaded_files));
      });
    };
    std::set<std::vector<std::string>> guessed_for;
    for (SpringEnvironment& environment : environments) {
      std::vector<Application> applications = run(environment);
      const auto run_in = [&](const Workload& guess) {
        const auto only = std::array{&guess};
        return run(LoadSpringEnvironments(program.loader(), module, {only, {}, named.property_sources, chosen_profiles})
                       .front());
      };
      // A guess chooses its own profiles, so one is enough for those that nothing deploys.
      const bool is_first =
          guessed_for.insert(environment.Deployment() != nullptr ? environment.Profiles() : std::vector<std::string>())
              .second;
      std::vector<Application> guessed =
          is_first ? GuessNames(program.loader(), module, applications.front(), run_in) : std::vector<Application>();
      std::erase_if(applications, std::not_fn(HasKafkaParts));
      std::ranges::move(applications, std::back_inserter(result.applications));
      std::ranges::move(guessed, std::back_inserter(result.applications));
    }
  }
}

}  // namespace kafkalint
