#include "frameworks/quarkus/beans/application.h"

#include <algorithm>
#include <set>

#include "frameworks/quarkus/beans/container.h"
#include "frameworks/quarkus/beans/streams.h"
#include "frameworks/quarkus/channels/listeners.h"
#include "frameworks/quarkus/channels/sends.h"
#include "frameworks/quarkus/framework.h"
#include "frameworks/quarkus/settings/facts.h"
#include "model/text.h"
#include "resolve/builtins/guessed_names.h"
#include "resolve/code/wrappers.h"
#include "resolve/settings/sources.h"

namespace kafkalint::quarkus {
namespace {

bool IsKafkaConfig(const SourceFile* file) { return file->mentions_kafka && IsConfigFile(file->path); }

/// A parent from elsewhere may manage the version, and settings may come without any build.
bool IsBuiltOnQuarkus(jvm::ClassPath& program) {
  static constexpr std::string_view kWords[] = {"smallrye-kafka", "quarkus.kafka"};
  const Module& module = program.module();
  if (module.framework != nullptr) return module.framework == &kFramework;
  if (std::ranges::count(module.dependencies, "io.quarkus", &Dependency::group) > 0) return true;
  return !module.dependencies_complete && std::ranges::any_of(module.files, [&](const SourceFile* file) {
    return IsKafkaConfig(file) && Contains(file->path, "src/main/resources/") &&
           program.loader().Mentions(file->id, kWords);
  });
}

bool HasKafkaParts(const Application& application) {
  const FrameworkFacts& facts = *application.framework_facts;
  const auto is_of_kafka = [](const FrameworkProperty& line) {
    return line.bound && Contains(line.value.text, "smallrye-kafka");
  };
  return !application.clients.empty() || !application.listeners.empty() || !application.sends.empty() ||
         !application.topics.empty() || !facts.unwired.empty() || !facts.unread.empty() ||
         std::ranges::any_of(facts.properties, is_of_kafka);
}

std::vector<FileId> RunContainer(jvm::ClassPath& program, Config& config, Recorder& recorder) {
  Application& application = recorder.application();
  jvm::JvmEvaluator run(program, recorder);
  CdiContainer container(run, config);
  run.SetInjector(container);
  container.DefineBeans(program.kafka_classes());
  container.WireChannels();
  container.Start();
  for (const jvm::BeanDefinition& bean :
       WrappersOf(run).empty() ? std::span<const jvm::BeanDefinition>() : container.beans()) {
    if (bean.method == nullptr) RunStatedAnnotations(run, bean.owner, std::identity());
  }
  ShareWrapperGroups(run);
  AddListeners(run, config, container.messaging());
  AddRemainingSends(run, config, container.messaging());
  AddStreams(container);
  NarrowGapOfVariables(application);
  application.framework_facts = FactsOf(config, container.messaging(), application);
  jvm::DescribePlugIns(program, application);
  return recorder.Finish();
}

}  // namespace

bool UsesQuarkus(jvm::ClassPath& program) {
  const Module& module = program.module();
  return IsBuiltOnQuarkus(program) && (!program.kafka_classes().empty() || FindDependency(module, "kafka") != nullptr ||
                                       std::ranges::any_of(module.files, IsKafkaConfig));
}

bool IsManagedClass(jvm::ClassPath& program, ClassRef type) {
  return program.module().framework == &kFramework && jvm::IsBeanClass(program, type, kCdiWords);
}

void ResolveApplications(jvm::ClassPath& program, const ModuleInputs& inputs, ModuleApplications& result) {
  const Module& module = program.module();
  // A library is judged inside each application that has it.
  if (module.is_library && inputs.workloads.empty()) return;
  program.TakeAsKafkaCode(kMessagingWords);
  ConfigFiles files(program);
  const auto run = [&](const Launch& launch) {
    Config config(files, launch);
    const Application blank = {
        .name = module.name,
        .folder = module.folder,
        .profiles = config.has_default_profile() ? std::vector<std::string>() : config.profiles(),
        .workload = launch.workload};
    return RunAlternatives(program, blank, [&](Recorder& recorder) {
      std::ranges::copy(RunContainer(program, config, recorder), std::back_inserter(result.loaded_files));
    });
  };
  std::set<std::vector<std::string>> guessed_for;
  for (const Launch& launch : LaunchesOf(files, inputs.workloads, inputs.profiles)) {
    std::vector<Application> applications = run(launch);
    std::vector<Application> guessed;
    if (guessed_for.insert(launch.workload != nullptr ? applications.front().profiles : std::vector<std::string>())
            .second)
      guessed = GuessNames(program.loader(), module, applications.front(),
                           [&](const Workload& guess) { return run({&guess, launch.profiles}); });
    std::erase_if(applications, std::not_fn(HasKafkaParts));
    std::ranges::move(applications, std::back_inserter(result.applications));
    std::ranges::move(guessed, std::back_inserter(result.applications));
  }
  std::ranges::copy(files.FilesRead(), std::back_inserter(result.loaded_files));
}

}  // namespace kafkalint::quarkus
