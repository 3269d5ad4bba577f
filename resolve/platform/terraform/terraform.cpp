#include "resolve/platform/terraform/terraform.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/path.h"
#include "resolve/platform/terraform/resources.h"

namespace kafkalint {
namespace terraform {
namespace {

/// Later ones replace earlier ones. Zero for a file that only `-var-file` names.
int RankOfVariables(std::string_view path, const Module& module) {
  if (Folder(path) != module.folder) return 0;
  return NativeName(path) == "terraform.tfvars" ? 1 : NativeName(path).ends_with(".auto.tfvars") ? 2 : 0;
}

void AddInputs(Modules& modules, FileId file, Named& inputs) {
  const bool is_json = modules.loader().Path(file).ends_with(".json");
  const Document& document = modules.loader().ReadDocument(file, is_json ? Syntax::kJson : Syntax::kHcl);
  if (document.problem) modules.loader().Report(*document.problem);
  const Module nothing;
  Plan plan = {modules};
  Scope literals(plan, nothing, ".", {});
  for (const Node& root : document.roots) {
    for (const Node& entry : root.children) inputs[entry.key] = literals.Evaluate(entry);
  }
}

/// Such as `kafka_topic.all["orders"]`.
std::optional<std::string> AddressOf(const Run& parent, const Block& block, const Named& names) {
  if (!parent.address) return std::nullopt;
  std::string own =
      fmt::format("{}{}{}.{}", *parent.address, parent.address->empty() ? "" : ".", block.type, block.body.key);
  if (!block.body["for_each"] && !block.body["count"]) return own;
  const Term& instance = names.begin()->second;
  if (instance.items.empty()) return std::nullopt;
  const std::string_view quote = block.body["for_each"] ? "\"" : "";
  return fmt::format("{0}[{1}{2}{1}]", own, quote, instance.items[0].text);
}

void ReadResources(Plan& plan, Scope& scope, Run run, Inventory& inventory) {
  for (const Block& block : scope.module().blocks) {
    if (block.type == "moved" || block.type == "import" || block.type == "removed") run.address.reset();
    if (block.type == "provider" && block.body.key == "kafka" && !block.body["alias"])
      run.bootstrap = scope.Evaluate(block.body["bootstrap_servers"]).ToNode().ToValue();
  }
  for (const Block& block : scope.module().blocks) {
    const bool is_call = block.type == "module" && plan.modules.Callee(scope.module(), block.body) != nullptr;
    if (!is_call && !IsKafkaResource(block.type)) continue;
    Instances instances = scope.InstancesOf(block.body);
    Run own = run;
    // It may not be there at all, so it is an alternative to the others that may not.
    if (!instances.is_counted) own.environment += "#" + block.body.key;
    for (Named& names : instances.names) {
      plan.steps += 20;
      if (plan.steps > Plan::kMostSteps) return;
      own.address = AddressOf(run, block, names);
      scope.Enter(std::move(names));
      if (!is_call) {
        ReadResource(scope, block.type, block.body, own, inventory);
      } else if (std::optional<Scope> callee = scope.Callee(block.body)) {
        ReadResources(plan, *callee, own, inventory);
      }
    }
  }
}

void PlanOnce(Modules& modules, const Module& root, Named inputs, std::string_view environment, Inventory& inventory) {
  Plan plan = {modules, root.folder};
  Scope scope(plan, root, ".", std::move(inputs));
  ReadResources(plan, scope, {.environment = std::string(environment)}, inventory);
  inventory.files.insert(inventory.files.end(), plan.read_files.begin(), plan.read_files.end());
  if (plan.steps <= Plan::kMostSteps) return;
  modules.loader().Report(
      {FileProblem::Kind::kLimit,
       fmt::format("evaluating this module takes more than the limit of {} steps", Plan::kMostSteps),
       {root.files[0]}});
}

/// Once for each file of variables that Terraform does not load by itself.
void PlanRoot(Modules& modules, const Module& root, Inventory& inventory) {
  const auto rank = [&](FileId file) { return RankOfVariables(modules.loader().Path(file), root); };
  std::vector<FileId> files = root.variable_files;
  std::ranges::stable_sort(files, {}, rank);
  const auto named = std::ranges::equal_range(files, 0, {}, rank);
  Named common;
  std::for_each(named.end(), files.end(), [&](FileId file) { AddInputs(modules, file, common); });
  if (named.empty()) PlanOnce(modules, root, common, root.folder.empty() ? "." : root.folder, inventory);
  for (const FileId file : named) {
    Named inputs = common;
    AddInputs(modules, file, inputs);
    PlanOnce(modules, root, std::move(inputs), modules.loader().Path(file), inventory);
  }
}

}  // namespace
}  // namespace terraform

void ReadTerraform(Loader& loader, const std::vector<FileId>& files, Inventory& inventory) {
  terraform::Modules modules(loader, files);
  for (const terraform::Module* root : modules.Roots()) terraform::PlanRoot(modules, *root, inventory);
}

}  // namespace kafkalint
