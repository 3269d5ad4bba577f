#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "resolve/platform/terraform/modules.h"
#include "resolve/platform/terraform/term.h"

namespace kafkalint::terraform {

using Named = std::map<std::string, Term, std::less<>>;

/// What the scopes of one `terraform plan` share.
struct Plan {
  static constexpr std::size_t kMostSteps = 2'000'000;

  Modules& modules;
  std::string_view root_folder;
  std::size_t steps = 0;
  int depth = 0;
  /// Those that `file()` has read.
  std::vector<FileId> read_files;
};

/// The instances that a resource's or a module's block makes.
struct Instances {
  /// For each, the value of `each` or `count`.
  std::vector<Named> names;
  /// Otherwise there is one, which stands for any number.
  bool is_counted = true;
};

/// Evaluates expressions in one instance of a module.
class Scope {
 public:
  /// `path` is the module's folder as seen from the root module's.
  Scope(Plan& plan, const Module& module, std::string path, Named inputs, int nesting = 0);

  const Module& module() const { return module_; }
  Loader& loader() const { return plan_.modules.loader(); }

  Term Evaluate(const Node& expression);
  Instances InstancesOf(const Node& block);
  /// Until the next call, those names have these values.
  void Enter(Named instance) { bound_ = std::move(instance); }
  /// The scope of the instance that was entered of a `module` block. Nothing where the module is not in view.
  std::optional<Scope> Callee(const Node& call);

 private:
  const Term& Resolve(const Node& expression, Term& storage);
  const Term& Remembered(std::string_view root, const Node& name);
  Term Variable(const Node& declaration);
  Term Attributes(std::string_view type, const Node& block);
  Term Compute(const Node& expression);
  Term Entry(const Term& key, Span key_span, const Node& value);
  Term Join(const Node& expression);
  Term Choose(const Node& condition, const Node& yes, const Node& no);
  Term Invoke(const Node& expression);
  Term Comprehend(const Node& expression);
  void Charge(const Term& value, int depth);

  Plan& plan_;
  const Module& module_;
  std::string path_;
  Named inputs_;
  int nesting_;
  /// By root and name, as in `var.x`.
  std::map<std::pair<std::string_view, std::string_view>, Term> values_;
  Named bound_;
};

}  // namespace kafkalint::terraform
