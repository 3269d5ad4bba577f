#pragma once

#include <memory>
#include <set>
#include <span>
#include <vector>

#include "model/application.h"
#include "resolve/units/codebase.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint {

/// The global object that a library's row touches when the workload's command chooses a subcommand.
inline constexpr std::string_view kChosenSubcommand = "chosen subcommand";

struct Entry {
  ClassRef owner;
  /// Null to make an instance of `owner`, on which the other entries then run.
  const Function* function = nullptr;
};

/// The functions that a unit has in the codebase's own files.
std::vector<Entry> FunctionsOf(const Codebase& code, ClassRef unit);

/// An instance of the class and all its methods, where one that it inherits consumes. Otherwise nothing.
std::vector<Entry> InheritedConsumerCode(const Codebase& code, const Module& module, ClassRef type,
                                         std::string_view path);

/// One evaluation of one program, or of code that no program was seen to call.
class ProgramRun {
 public:
  ProgramRun(const Codebase& code, const Module& module, Application application, Choices choices = {});

  /// Runs the script or the `main`.
  void Begin(const Start& start);
  /// Runs the functions that are the program's by their place, their decorator or an instance that it made, and that
  /// no program was seen to call: a framework or an unknown caller does.
  void Continue(const Start& start, const std::set<Span>& called);
  /// Runs functions with unknown arguments, callers first.
  void Enter(std::vector<Entry> waiting);

  std::vector<ClassRef> ClassesMade() const { return run_->ClassesMade(); }
  void NoteFunctionsRun(std::set<Span>& called) const;
  /// How many of its listeners Begin made.
  std::size_t sure_listeners() const { return sure_listeners_; }
  std::size_t steps() const { return application_.steps; }
  /// Completes the application, which the run keeps. No more code can be run after it.
  Explored Finish();

 private:
  const Codebase& code_;
  Application application_;
  std::unique_ptr<Units> units_;
  Recorder recorder_;
  std::unique_ptr<UnitEvaluator> run_;
  std::size_t sure_listeners_ = 0;
  std::size_t listeners_of_subcommand_ = SIZE_MAX;
};

}  // namespace kafkalint
