#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "languages/jvm/config/rows.h"
#include "languages/jvm/entry_points.h"
#include "languages/jvm/evaluator.h"
#include "languages/jvm/language.h"
#include "model/framework.h"
#include "model/text.h"
#include "resolve/builtins/guessed_names.h"
#include "resolve/code/wrappers.h"
#include "resolve/module_applications.h"

namespace kafkalint::jvm {
namespace {

constexpr int kMostLevelsOfUsers = 2;
constexpr std::size_t kMostUsers = 32;

/// Frameworks share annotations and file names, so the one that the build names is the only one that is asked.
std::vector<const Framework*> FrameworksFor(ClassPath& program) {
  const Module& module = program.module();
  if (module.framework != nullptr && (module.framework_version || module.framework->is_used(program)))
    return {module.framework};
  std::vector<const Framework*> all;
  std::ranges::copy_if(Frameworks(), std::back_inserter(all), [](auto* each) { return each->language == "jvm"; });
  return all;
}

bool Starts(const Workload& workload, ClassRef main) {
  const std::string name = main.BinaryName();
  return std::ranges::any_of(workload.command, [&](const Value& word) {
    const std::vector<std::string_view> words = Split(word.text, ' ');
    return std::ranges::find(words, name) != words.end();
  });
}

bool MakesClient(const Function& function) {
  bool makes = false;
  ForEachExpr(function.body, [&](const Expr& expr) {
    const std::string_view name = AfterLast(expr.kind == Expr::Kind::kNew ? expr.type.name : expr.text, '.');
    makes |=
        name == "KafkaProducer" || name == "KafkaConsumer" || name == "KafkaStreams" || name == "NewTopic" ||
        IsAmong(name, "ReactiveKafkaConsumerTemplate ReactiveKafkaProducerTemplate") ||
        (name == "create" && (Contains(expr[0].text, "Admin") || IsAmong(expr[0].text, "KafkaReceiver KafkaSender")));
  });
  return makes;
}

bool Uses(ClassRef type, const std::set<std::string_view>& classes) {
  const auto is_one = [&](const TypeName& name) { return classes.contains(AfterLast(name.name, '.')); };
  bool uses = std::ranges::any_of(type->supertypes, is_one);
  for (const Function& function : type->functions) {
    ForEachExpr(function.body, [&](const Expr& expr) {
      uses |= expr.kind == Expr::Kind::kNew
                  ? is_one(expr.type)
                  : expr.kind == Expr::Kind::kCall && classes.contains(expr[0] ? expr[0].text : expr.text);
    });
  }
  return uses;
}

/// The programs of a module that no framework starts: each class with a `main`, then each other that makes a client.
class PlainPrograms {
 public:
  PlainPrograms(ClassPath& program, std::vector<const Framework*> frameworks, ModuleApplications& result)
      : program_(program), frameworks_(std::move(frameworks)), result_(result) {}

  void Resolve(std::span<const Workload* const> workloads) {
    std::vector<ClassRef> mains;
    std::ranges::copy_if(program_.kafka_classes(), std::back_inserter(mains),
                         [&](ClassRef type) { return IsPlain(type) && MainOf(type) != nullptr; });
    for (const ClassRef main : mains) RunMain(main, workloads, mains.size() == 1);
    const std::vector<ClassRef> launchers = Launchers();
    for (const ClassRef main : launchers) RunMain(main, workloads, mains.empty() && launchers.size() == 1);
    if (const ClassRef module = FirstKtorModule()) RunMain(module, workloads, result_.applications.empty(), true);
    const auto run_alone = [&](ClassRef type) {
      Run(type, mains.empty() && workloads.size() == 1 && result_.applications.empty() ? workloads[0] : nullptr);
    };
    for (const ClassRef type : UsersOfWaitingClasses()) {
      if (std::ranges::none_of(type->functions, [&](const Function& each) { return ran_.contains(&each); }))
        run_alone(type);
    }
    for (const ClassRef type : program_.kafka_classes()) {
      if (WaitsToRun(type)) run_alone(type);
    }
  }

 private:
  void RunMain(ClassRef main, std::span<const Workload* const> workloads, bool is_only_main, bool by_ktor = false) {
    bool is_deployed = false;
    for (const Workload* workload : workloads) {
      if (!is_only_main && !Starts(*workload, main)) continue;
      Run(main, workload, by_ktor);
      is_deployed = true;
    }
    if (!is_deployed) Run(main, nullptr, by_ktor);
  }

  /// A build may name Ktor's own class as the main one, which starts the modules that the settings list.
  ClassRef FirstKtorModule() {
    static constexpr auto kKtor = std::to_array<std::string_view>({"ktor"});
    const auto names_ktor = [&](const char* name) {
      const SourceFile* file = program_.FindResource(name);
      return file != nullptr && program_.loader().Mentions(file->id, kKtor);
    };
    if (has_started_ktor_ || program_.kafka_classes().empty() ||
        !(names_ktor("application.conf") || names_ktor("application.yaml")))
      return {};
    Application application;
    Recorder recorder(program_, application);
    JvmEvaluator run(program_, recorder);
    Call call{run, run.NewScope({})};
    for (const std::string& name : KtorModules(call)) {
      const ClassRef owner =
          program_.FindFileClass(std::string_view(name).substr(0, name.rfind('.')), AfterLast(name, '.'));
      if (owner && program_.IsOwn(owner)) return owner;
    }
    return {};
  }

  /// It makes a client in code that no `main` has reached.
  bool WaitsToRun(ClassRef type) { return IsPlain(type) && MainOf(type) == nullptr && HasClientToMake(type); }

  bool HasClientToMake(ClassRef type) {
    const auto has_run = [&](const Function& function) { return ran_.contains(&function); };
    const auto is_new_maker = [&](const Function& function) {
      return !has_run(function) && (MakesClient(function) || UsesStatedWrapper(program_, type, function));
    };
    const auto holds_client = [](const Variable& field) { return MakesClient({.body = field.initial}); };
    return std::ranges::any_of(type->functions, is_new_maker) ||
           (std::ranges::any_of(type->fields, holds_client) && std::ranges::none_of(type->functions, has_run));
  }

  /// The classes that make, extend or call one which waits to run, and their users in turn. A user knows the names that
  /// the other only gets as arguments, so the outermost comes first.
  std::vector<ClassRef> UsersOfWaitingClasses() {
    std::set<std::string_view> used;
    for (const ClassRef type : program_.kafka_classes()) {
      if (MainOf(type) == nullptr && HasClientToMake(type) && !IsManaged(type)) used.insert(type.SimpleName());
    }
    std::vector<ClassRef> users;
    for (int level = 0; level < kMostLevelsOfUsers && !used.empty(); ++level) {
      const std::vector<std::string_view> names(used.begin(), used.end());
      std::set<std::string_view> next;
      for (const ClassRef type : program_.ClassesMentioning(names)) {
        if (type->is_interface || MainOf(type) != nullptr || used.contains(type.SimpleName()) ||
            std::ranges::count(users, type) > 0 || !Uses(type, used))
          continue;
        if (IsPlain(type) && !type->is_abstract) users.insert(users.begin(), type);
        next.insert(type.SimpleName());
      }
      used = std::move(next);
    }
    return users.size() <= kMostUsers ? users : std::vector<ClassRef>();
  }

  /// Classes with a `main` whose files say nothing of Kafka: a module's only one, or those that name a class which
  /// waits to run, in the module or in a library.
  std::vector<ClassRef> Launchers() {
    bool has_own = false;
    std::vector<std::string_view> names;
    for (const ClassRef type : program_.kafka_classes()) {
      has_own = has_own || WaitsToRun(type);
      if (MainOf(type) == nullptr && HasClientToMake(type) && !IsManaged(type)) names.push_back(type.SimpleName());
    }
    if (names.empty() || !frameworks_.empty()) return {};
    static constexpr auto kMain = std::to_array<std::string_view>({" main("});
    std::vector<const SourceFile*> files;
    std::ranges::copy_if(program_.module().files, std::back_inserter(files), [&](const SourceFile* file) {
      return IsSourceCode(file->path) && program_.loader().Mentions(file->id, kMain);
    });
    std::vector<ClassRef> launchers;
    for (const SourceFile* file : files) {
      if (file->mentions_kafka || ((files.size() > 1 || !has_own) && !program_.loader().Mentions(file->id, names)))
        continue;
      std::ranges::copy_if(program_.ClassesOf(*file), std::back_inserter(launchers),
                           [](ClassRef type) { return MainOf(type) != nullptr; });
    }
    return launchers;
  }

  bool IsPlain(ClassRef type) { return program_.IsOwn(type) && !IsManaged(type); }

  /// A framework makes it, or has run it already.
  bool IsManaged(ClassRef type) {
    const auto is_in = [&](const Application& application) {
      return application.framework_facts && std::ranges::any_of(application.clients, [&](const Client& client) {
               return client.span.file == type.file->id;
             });
    };
    const auto manages_it = [&](const Framework* each) { return each->manages(program_, type); };
    return std::ranges::any_of(frameworks_, manages_it) || std::ranges::any_of(result_.applications, is_in);
  }

  /// Adds an application for each alternative that has a client or a topic.
  void Run(ClassRef type, const Workload* workload, bool by_ktor = false) {
    const auto run_in = [&](const Workload* place) {
      const Application blank = {.name = type.BinaryName(), .folder = program_.module().folder, .workload = place};
      return RunAlternatives(program_, blank, [&](Recorder& recorder) { RunOnce(type, by_ktor, recorder); });
    };
    std::vector<Application> applications = run_in(workload);
    std::vector<Application> guessed = GuessNames(program_.loader(), program_.module(), applications.front(),
                                                  [&](const Workload& guess) { return run_in(&guess); });
    std::erase_if(applications, [](const Application& each) { return each.clients.empty() && each.topics.empty(); });
    std::ranges::move(applications, std::back_inserter(result_.applications));
    std::ranges::move(guessed, std::back_inserter(result_.applications));
  }

  static void Enter(JvmEvaluator& run, ClassRef type, bool by_ktor) {
    const Datum statics = run.Statics(type);
    RunStatedAnnotations(run, type, std::identity());
    for (const Variable& field : type->fields) {
      if (field.is_static && MakesClient({.body = field.initial}))
        run.Attribute(statics, field.name, run.NewScope({.owner = type}), field.span);
    }
    if (by_ktor) {
      Call start{run, run.NewScope({.owner = type}), type->span};
      RunKtorEngine(start);
    } else if (const Function* main = MainOf(type)) {
      run.RunMain(type, *main);
    } else {
      Object* instance = run.Conjure(type).object;
      std::vector<Receiver> receivers;
      for (const ClassRef owner : run.classes().Lineage(type)) {
        if (owner == type || run.classes().MentionsKafka(owner)) receivers.push_back({owner, instance});
      }
      return RunRemainingFunctions(run, receivers);
    }
    run.RunLooseLambdas();
    StartHeldConsumers(run);
  }

  void RunOnce(ClassRef type, bool by_ktor, Recorder& recorder) {
    Application& application = recorder.application();
    // Without profiles, a program picks one of several objects of settings by an `if`.
    JvmEvaluator run(program_, recorder, {.reuses_variables = true});
    Enter(run, type, by_ktor);
    ShareWrapperGroups(run);
    DescribePlugIns(program_, application);
    std::ranges::copy(recorder.Finish(), std::back_inserter(result_.loaded_files));
    if (!application.clients.empty()) std::ranges::copy(run.loaded(), std::back_inserter(result_.loaded_files));
    has_started_ktor_ = has_started_ktor_ || run.Global("Ktor", "").touched;
    ran_.insert(run.functions_run().begin(), run.functions_run().end());
  }

  ClassPath& program_;
  /// Those that the module uses.
  std::vector<const Framework*> frameworks_;
  bool has_started_ktor_ = false;
  ModuleApplications& result_;
  std::set<const Function*> ran_;
};

}  // namespace

void ResolveModule(const ModuleInputs& inputs, ModuleApplications& result) {
  ClassPath program(inputs.loader, inputs.module);
  std::vector<const Framework*> used = FrameworksFor(program);
  std::erase_if(used, [&](const Framework* each) { return !each->is_used(program); });
  for (const Framework* framework : used) framework->resolve(program, inputs, result);
  PlainPrograms(program, std::move(used), result)
      .Resolve(result.applications.empty() ? inputs.workloads : std::span<const Workload* const>());
}

}  // namespace kafkalint::jvm
