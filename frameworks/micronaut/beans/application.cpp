#include "frameworks/micronaut/beans/application.h"

#include <algorithm>
#include <array>
#include <set>

#include "frameworks/micronaut/beans/listeners.h"
#include "frameworks/micronaut/beans/producers.h"
#include "frameworks/micronaut/beans/streams.h"
#include "frameworks/micronaut/framework.h"
#include "model/text.h"
#include "resolve/builtins/guessed_names.h"
#include "resolve/code/wrappers.h"
#include "resolve/settings/sources.h"

namespace kafkalint::micronaut {
namespace {

/// How many annotations and supertypes may stand between a bean and Kafka's annotations.
constexpr int kMostSteps = 3;

bool Imports(ClassRef type, std::string_view package) {
  return std::ranges::any_of(type.file->imports, [&](const Import& each) { return each.path.starts_with(package); });
}

bool HasKafkaModule(jvm::ClassPath& program) {
  return FindDependency(program.module(), "micronaut-kafka") != nullptr ||
         std::ranges::any_of(program.kafka_classes(),
                             [](ClassRef type) { return Imports(type, "io.micronaut.configuration.kafka"); });
}

/// Code need not name Kafka to call a declared client, to extend a listener, or to have an annotation that is one.
void TakeUsersAsKafkaCode(jvm::ClassPath& program) {
  std::size_t seen = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    std::vector<std::string_view> names;
    for (; seen < program.kafka_classes().size(); ++seen) {
      const ClassRef type = program.kafka_classes()[seen];
      const jvm::Hierarchy types = HierarchyOf(program, type);
      const auto has_topic = [&](const jvm::Hierarchy& method) {
        return FindMerged(program, method, "Topic").has_value();
      };
      if (IsDeclaredClient(program, type)) {
        for (const jvm::Annotated& each : types) names.push_back(each.owner.SimpleName());
      } else if (!type->is_file && !IsBeanClass(program, type, kWords) &&
                 (FindMerged(program, types, "KafkaListener") ||
                  std::ranges::any_of(AnnotatedMethods(program, type), has_topic))) {
        names.push_back(type.SimpleName());
      }
    }
    if (names.empty()) return;
    program.TakeAsKafkaCode(names);
  }
}

void NoteBuilderCalls(jvm::JvmEvaluator& run, ClassRef type, CodedEnvironments& coded) {
  for (const Function& function : type->functions) {
    ForEachExpr(function.body, [&](const Expr& call) {
      if (call.kind != Expr::Kind::kCall || call.operands.size() < 2) return;
      if (IsAmong(call.text, "properties propertySources addPropertySource overrideConfigLocations"))
        coded.gap = Value::Unknown({Cause::kAddedBy, "the code that starts the application"}, call.span);
      if (!IsAmong(call.text, "environments defaultEnvironments")) return;
      for (const Expr& argument : std::span(call.operands).subspan(1)) {
        for (const Value& name : EnvironmentsIn(run, type, argument)) {
          if (!name.IsKnown()) coded.gap = Value::Unknown({Cause::kUnknownProfiles}, call.span);
          if (name.IsKnown()) (call.text == "environments" ? coded.fixed : coded.fallback).push_back(name.text);
        }
      }
    });
  }
}

CodedEnvironments ReadCodedEnvironments(jvm::ClassPath& program) {
  CodedEnvironments coded;
  Application scratch;
  Recorder recorder(program, scratch);
  jvm::JvmEvaluator run(program, recorder);
  static constexpr std::string_view kStarts[] = {"io.micronaut.runtime.Micronaut", "ApplicationContextConfigurer",
                                                 "PropertySourceLoader", "PropertySourceLocator"};
  for (const ClassRef type : program.ClassesMentioning(kStarts)) {
    const auto implements = [&](std::string_view api) { return program.Implements(type, api); };
    if (implements("PropertySourceLoader") || implements("PropertySourceLocator") ||
        implements("BootstrapPropertySourceLocator"))
      coded.gap = Value::Unknown({Cause::kAddedBy, std::string(type.SimpleName())}, type->span);
    if (program.IsOwn(type) || implements("ApplicationContextConfigurer")) NoteBuilderCalls(run, type, coded);
  }
  const auto note = [&](ClassRef type, const std::vector<Annotation>& annotations) {
    for (const Annotation& requirement : RequirementsIn(program, type, annotations)) {
      for (const Value& name :
           requirement["env"] ? EnvironmentsIn(run, type, requirement["env"]) : std::vector<Value>()) {
        if (name.IsKnown()) coded.required.push_back(name.text);
      }
    }
  };
  for (const ClassRef type : program.kafka_classes()) {
    note(type, type->annotations);
    for (const Function& function : type->functions) note(type, function.annotations);
  }
  return coded;
}

/// What is the same in every launch of a module.
struct Survey {
  ModuleText code;
  Launcher launcher;
  bool has_kafka_module = false;
  bool sources_at_hand = false;
};

ClassRef FirstMentioning(jvm::ClassPath& program, std::initializer_list<std::string_view> words) {
  const auto found = std::ranges::find_if(program.kafka_classes(), [&](ClassRef type) {
    return program.loader().Mentions(type.file->id, {words.begin(), words.size()});
  });
  return found == program.kafka_classes().end() ? ClassRef{} : *found;
}

/// Code may ask for any block by its name, and so may a library that is not in the repository.
void NoteOtherUsersOfBlocks(Context& context) {
  jvm::ClassPath& program = context.program();
  const auto is_foreign = [&](const Dependency& each) {
    const auto is_it = [&](const Module* library) { return library->name == each.artifact; };
    return Contains(each.artifact, "kafka") && std::ranges::none_of(program.module().libraries, is_it) &&
           !IsAmong(each.group, "io.micronaut.kafka io.micronaut.configuration org.apache.kafka io.confluent") &&
           !each.group.starts_with("io.micronaut.") && !each.group.starts_with("io.opentelemetry");
  };
  std::map<Role, std::vector<Value>>& names = context.use().names;
  if (std::ranges::any_of(program.module().dependencies, is_foreign)) names.clear();
  if (FirstMentioning(program, {"KafkaConsumerConfiguration"})) names.erase(Role::kConsumer);
  if (FirstMentioning(program, {"KafkaProducerConfiguration", "ProducerRegistry"})) names.erase(Role::kProducer);
  if (FirstMentioning(program, {"KafkaStreamsConfiguration"})) names.erase(Role::kStreams);
  // The beans that ask for these may be turned off here.
  for (const ClassRef type : program.kafka_classes()) {
    const auto note = [&](const Variable& point) {
      const bool is_builder = point.type.name.ends_with("ConfiguredStreamBuilder");
      const Annotation* named = program.Annotated(type, point.annotations, is_builder ? "Named" : "KafkaClient");
      const auto name = named != nullptr ? Attributes(context, {type, *named}).Text("value", "id") : std::nullopt;
      if (name) context.NoteName(is_builder ? Role::kStreams : Role::kProducer, *name);
    };
    std::ranges::for_each(type->fields, note);
    for (const Function& function : type->functions) std::ranges::for_each(function.parameters, note);
  }
}

/// A listener for new beans gets the settings before any client does, and a replacement makes them anew.
void OpenChangedSettings(jvm::ClassPath& program, Application& application) {
  for (const ClassRef type : program.kafka_classes()) {
    const auto is_of_settings = [](const TypeName& each) {
      const std::string_view name = AfterLast(each.name, '.');
      return (Contains(name, "Kafka") && name.ends_with("Configuration")) ||
             IsAmong(name, "ConfiguredStreamBuilder ProducerFactory DefaultProducerFactory KafkaConsumerFactory");
    };
    const auto changes_them = [&](const TypeName& above) {
      const std::string api = program.ApiName(type, above.name);
      return api.starts_with("Bean") ? std::ranges::any_of(above.arguments, is_of_settings)
                                     : !api.empty() && is_of_settings(above);
    };
    const auto makes_them = [&](const Function& function) {
      return !function.annotations.empty() && is_of_settings(function.result) &&
             !program.ApiName(type, function.result.name).empty();
    };
    if (std::ranges::none_of(type->supertypes, changes_them) && std::ranges::none_of(type->functions, makes_them))
      continue;
    for (Client& client : application.clients) {
      if (client.maker != &kMaker) continue;
      client.settings.Open({Cause::kCustomizer, std::string(type.SimpleName())}, type->span);
      if (const Setting* servers = client.settings.Find("bootstrap.servers");
          servers != nullptr && servers->route == Route::kImplied)
        client.settings.Remove("bootstrap.servers");
    }
  }
}

void CreateTopics(Context& context) {
  if (!context.HasKafka() || !context.properties().release().Since(5, 1)) return;
  for (const jvm::BeanDefinition* bean : context.BeansOf("NewTopic")) {
    context.recorder().AddTopic(context.Instance(*bean));
    context.Admin({Use::Kind::kCreatesTopicAtStartUp, bean->span()});
  }
}

/// Without the code, each block is judged as the client that it would configure.
void AddClientsOfBlocks(Context& context) {
  for (const Role role : {Role::kConsumer, Role::kProducer}) {
    std::set<std::string> names = {std::string(kDefaultBlock)};
    for (const NameElement& name : context.resolver().NamesBelow(SectionOf(role))) names.insert(name.text);
    for (const std::string& name : names) {
      Settings settings = context.properties().For(role, Value::Known(name));
      const auto line = std::ranges::find_if(settings, [](const Setting& each) { return each.key_span.InSource(); });
      if (line == settings.end()) continue;
      const Span span = line->key_span;
      settings.MarkPartial();
      if (const auto client = context.NewClient("", role, std::move(settings), name, span).object->client)
        context.recorder().client(*client).usage = Usage::kUnknown;
    }
  }
}

std::vector<FileId> RunContext(jvm::ClassPath& program, const Survey& survey, Launch& launch, Recorder& recorder) {
  Application& application = recorder.application();
  application.framework_facts = {.framework = &kFramework,
                                 .version = program.module().framework_version,
                                 .sources_at_hand = survey.sources_at_hand};
  const std::vector<ClassRef>& classes = program.kafka_classes();
  jvm::JvmEvaluator run(program, recorder);
  Context context(run, launch, classes);
  run.SetInjector(context);
  context.DefineBeans(classes);
  const std::vector<ListeningMethod> methods = FindListeningMethods(context, classes);
  for (const ListeningMethod& each : methods) context.listening().insert(each.method[0].method);
  const std::vector<jvm::Receiver> receivers = context.StartBeans();
  CreateTopics(context);
  context.RunBeans(receivers);
  for (const ListeningMethod& each : methods) AddListener(context, each);
  AddUncalledSends(context, classes);
  StartStreams(context);
  if (survey.has_kafka_module && !survey.sources_at_hand) AddClientsOfBlocks(context);
  ShareWrapperGroups(run);
  OpenChangedSettings(program, application);
  NoteOtherUsersOfBlocks(context);
  context.use().is_complete = survey.has_kafka_module && survey.sources_at_hand && context.HasKafka();
  NarrowGapOfVariables(application);
  DescribeProperties(context.properties(), survey.code, survey.launcher.Documents(), context.use(), application);
  jvm::DescribePlugIns(program, application);
  return recorder.Finish();
}

bool AreSourcesAtHand(const jvm::ClassPath& program) {
  const auto is_unread = [](const SourceFile* file) {
    return file->mentions_kafka && (file->path.ends_with(".scala") || file->path.ends_with(".groovy"));
  };
  return !program.sources().empty() && std::ranges::none_of(program.module().files, is_unread);
}

bool StartsMicronaut(jvm::ClassPath& program) {
  static constexpr std::string_view kLauncher[] = {"io.micronaut.runtime.Micronaut"};
  return std::ranges::any_of(program.module().files, [&](const SourceFile* file) {
    return jvm::IsSourceCode(file->path) && program.loader().Mentions(file->id, kLauncher);
  });
}

}  // namespace

bool UsesMicronaut(jvm::ClassPath& program) {
  const bool is_named = program.module().framework == &kFramework;
  return HasKafkaModule(program) || std::ranges::any_of(program.kafka_classes(), [&](ClassRef type) {
           return (is_named || Imports(type, "io.micronaut.context.")) && IsBeanClass(program, type, kWords);
         });
}

void ResolveApplications(jvm::ClassPath& program, const ModuleInputs& inputs, ModuleApplications& result) {
  const Module& module = program.module();
  // A library is judged inside each application that has it.
  if (module.is_library && !StartsMicronaut(program)) return;
  TakeUsersAsKafkaCode(program);
  Survey survey = {.code = {program.loader(), module},
                   .launcher = {program, ReadCodedEnvironments(program)},
                   .has_kafka_module = HasKafkaModule(program),
                   .sources_at_hand = AreSourcesAtHand(program)};
  const auto run = [&](Launch launch) {
    const Application blank = {
        .name = module.name, .folder = module.folder, .profiles = launch.profiles, .workload = launch.workload};
    return RunAlternatives(program, blank, [&](Recorder& recorder) {
      std::ranges::copy(RunContext(program, survey, launch, recorder), std::back_inserter(result.loaded_files));
    });
  };
  const auto is_idle = [](const Application& each) {
    return each.clients.empty() && each.topics.empty() && each.framework_facts->unread.empty();
  };
  std::set<std::vector<std::string>> guessed_for;
  for (const Launch& launch : survey.launcher.All(inputs)) {
    std::vector<Application> applications = run(launch);
    // A guess chooses its own environments, so one is enough for those that nothing deploys.
    const bool is_first =
        guessed_for.insert(launch.workload != nullptr ? launch.profiles : std::vector<std::string>()).second;
    const auto run_in = [&](const Workload& guess) { return run(survey.launcher.Load(&guess, inputs.profiles)); };
    std::vector<Application> guessed =
        is_first ? GuessNames(program.loader(), module, applications.front(), run_in) : std::vector<Application>();
    std::erase_if(applications, is_idle);
    std::ranges::move(applications, std::back_inserter(result.applications));
    std::ranges::move(guessed, std::back_inserter(result.applications));
  }
  std::ranges::copy(survey.launcher.FilesRead(), std::back_inserter(result.loaded_files));
}

}  // namespace kafkalint::micronaut
