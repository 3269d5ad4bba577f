#include "resolve/units/program_run.h"

#include <algorithm>
#include <utility>

#include "model/path.h"
#include "resolve/code/wrappers.h"

namespace kafkalint {
namespace {

/// Functions that call each other in a circle never come first, and so all run in the last round.
constexpr int kMostRounds = 6;

bool IsRunByFramework(const Function& function) {
  return function.is_static && std::ranges::any_of(function.annotations, [](const Annotation& decorator) {
           return !decorator.name.ends_with("method") && decorator.name.find("cache") == std::string::npos;
         });
}

void NoteCalls(const Entry& entry, std::set<std::string_view>& called) {
  ForEachExpr(entry.function->body, [&](const Expr& expr) {
    const bool names =
        expr.kind == Expr::Kind::kCall || expr.kind == Expr::Kind::kName || expr.kind == Expr::Kind::kField;
    if (names && expr.text != entry.function->name) called.insert(expr.text);
    if (expr.kind == Expr::Kind::kNew && expr.type.name != entry.owner->name) called.insert(expr.type.name);
  });
}

}  // namespace

std::vector<Entry> FunctionsOf(const Codebase& code, ClassRef unit) {
  std::vector<Entry> entries;
  for (const Class& type : unit.file->classes) {
    for (const Function& function : type.functions) {
      if (function.body && code.files.contains(function.span.file)) entries.push_back({{unit.file, &type}, &function});
    }
  }
  return entries;
}

std::vector<Entry> InheritedConsumerCode(const Codebase& code, const Module& module, ClassRef type,
                                         std::string_view path) {
  const std::unique_ptr<Units> units = code.new_units(module, path);
  std::vector<Entry> entries = {{type}};
  std::set<std::string_view> names;
  bool consumes = false;
  for (const ClassRef owner : units->Lineage(type)) {
    for (const Function& method : owner->functions) {
      const bool makes_it = method.name == kConstructor;
      if (method.body && names.insert(method.name).second && !makes_it && code.files.contains(method.span.file))
        entries.push_back({owner, &method});
      if (owner == type) continue;
      ForEachExpr(method.body, [&](const Expr& part) {
        consumes |= part.kind == Expr::Kind::kCall && (part.text == "subscribe" || part.text.ends_with("Consumer"));
      });
    }
  }
  return consumes ? entries : std::vector<Entry>();
}

ProgramRun::ProgramRun(const Codebase& code, const Module& module, Application application, Choices choices)
    : code_(code),
      application_(std::move(application)),
      units_(code.new_units(module, application_.name)),
      recorder_(*units_, application_),
      run_(units_->NewEvaluator(recorder_)) {
  units_->NoteWaysToKafka(code.files);
  recorder_.alternatives().Assume(std::move(choices));
}

void ProgramRun::Begin(const Start& start) {
  run_->RunAsScript(start.unit);
  if (start.main != nullptr) run_->RunMain(start.unit, *start.main);
  for (const ClassRef module : start.imported) run_->Statics(module);
  if (run_->Global(kChosenSubcommand, "").touched) listeners_of_subcommand_ = application_.listeners.size();
  run_->RunLooseLambdas();
  sure_listeners_ = application_.listeners.size();
}

void ProgramRun::Continue(const Start& start, const std::set<Span>& called) {
  std::vector<Entry> own;
  std::set<const CodeFile*> units = {start.unit.file};
  for (const ClassRef module : start.imported) units.insert(module.file);
  std::set<const Class*> made;
  for (const ClassRef type : run_->ClassesMade()) {
    made.insert(type.decl);
    units.insert(type.file);
  }
  for (const CodeFile* unit : units) {
    std::ranges::copy_if(FunctionsOf(code_, UnitOf(*unit)), std::back_inserter(own), [&](const Entry& entry) {
      const Function& function = *entry.function;
      const bool is_of_instance =
          !function.is_static && function.name != kConstructor && made.contains(entry.owner.decl);
      const bool is_in_script = start.main == nullptr && function.span.file == start.file;
      return !called.contains(function.span) && (is_of_instance || is_in_script || IsRunByFramework(function));
    });
  }
  std::ranges::sort(own, {}, [](const Entry& entry) { return entry.function->span; });
  Enter(std::move(own));
}

void ProgramRun::Enter(std::vector<Entry> waiting) {
  if (!waiting.empty() && waiting[0].function == nullptr) {
    run_->Detached([&] { run_->MakeUnseen(waiting[0].owner); });
    waiting.erase(waiting.begin());
  }
  // What makes an object goes before what is done with it.
  std::ranges::stable_partition(
      waiting, [](const Entry& entry) { return entry.function->is_static || entry.function->name == kConstructor; });
  for (int round = 1; !waiting.empty(); ++round) {
    std::set<std::string_view> called;
    for (const Entry& entry : waiting) {
      if (round < kMostRounds && !run_->HasRun(*entry.function)) NoteCalls(entry, called);
    }
    for (const Entry& entry : std::exchange(waiting, {})) {
      const std::string& name = entry.function->name == kConstructor ? entry.owner->name : entry.function->name;
      if (called.contains(name)) {
        waiting.push_back(entry);
      } else if (run_->HasStepsToSpare()) {
        run_->Detached([&] { run_->Enter(entry.owner, *entry.function); });
      }
    }
  }
  if (run_->HasStepsToSpare()) run_->RunLooseLambdas();
}

void ProgramRun::NoteFunctionsRun(std::set<Span>& called) const {
  for (const Function* function : run_->functions_run()) called.insert(function->span);
}

Explored ProgramRun::Finish() {
  run_->Conclude();
  ShareWrapperGroups(*run_);
  recorder_.Finish();
  // The others may belong to subcommands that this workload does not run.
  for (std::size_t i = listeners_of_subcommand_; i < application_.listeners.size(); ++i) {
    Listener& listener = application_.listeners[i];
    listener.threads = Value::Unknown({Cause::kUnknownStarter}, listener.span);
    listener.is_doubted = true;
  }
  Explored explored = {&application_, recorder_.alternatives().Questions(application_)};
  // The next run can then use the same memory.
  run_.reset();
  return explored;
}

}  // namespace kafkalint
