#include "resolve/platform/terraform/modules.h"

#include <algorithm>
#include <array>
#include <set>

#include "model/path.h"

namespace kafkalint::terraform {
namespace {

constexpr auto kTellingWords =
    std::to_array<std::string_view>({"kafka_topic\"", "kafka_acl\"", "aws_msk_cluster\"", "_connector\""});

/// OpenTofu skips hidden files, and x.tf where there is x.tofu.
bool IsLoaded(Loader& loader, std::string_view path) {
  const std::string_view name = NativeName(path);
  if (Extension(name) == "tfvars" || name.starts_with('.')) return false;
  const std::string twin = std::string(Stem(name)).append(path.ends_with(".json") ? ".tofu.json" : ".tofu");
  return Extension(name) == "tofu" || loader.Find(JoinPath(Folder(path), twin).value_or("")) == nullptr;
}

/// An override replaces each argument that it has, and all nested blocks of each type that it has.
void Add(Module& module, std::string_view type, const Node& body, bool is_override) {
  const auto earlier = module.index.find({type, body.key});
  if (!is_override || earlier == module.index.end()) {
    module.index[{type, body.key}] = &module.blocks.emplace_back(Block{type, body});
    return;
  }
  Node& base = earlier->second->body;
  if (type == "locals") {
    base = body;
    return;
  }
  std::erase_if(base.children, [&](const Node& argument) { return body.Find(argument.key) != nullptr; });
  base.children.insert(base.children.end(), body.children.begin(), body.children.end());
}

void AddBlock(Module& module, const Node& block, bool is_override) {
  if (!block.IsMap() || block.key == "data" || block.key == "terraform") return;
  for (const Node& labelled : block.children) {
    if (block.key != "resource") {
      Add(module, block.key, labelled, is_override);
    } else if (!labelled.children.empty()) {
      Add(module, labelled.key, labelled.children[0], is_override);
    }
  }
}

}  // namespace

bool IsOverride(std::string_view path) {
  const std::string_view stem = Stem(NativeName(path));
  return stem == "override" || stem.ends_with("_override");
}

std::string_view NativeName(std::string_view path) { return path.ends_with(".json") ? Stem(path) : FileName(path); }

bool IsTerraformFile(std::string_view path) {
  const std::string_view extension = Extension(NativeName(path));
  return extension == "tf" || extension == "tofu" || extension == "tfvars";
}

const Node* Module::Find(std::string_view type, std::string_view name) const {
  const auto found = index.find({type, name});
  return found == index.end() ? nullptr : &found->second->body;
}

Modules::Modules(Loader& loader, const std::vector<FileId>& files) : loader_(loader) {
  for (const FileId file : files) {
    if (!IsLoaded(loader, loader.Path(file))) continue;
    Module& module = modules_[Folder(loader.Path(file))];
    module.folder = Folder(loader.Path(file));
    module.files.push_back(file);
    module.declares_kafka = module.declares_kafka || loader.Mentions(file, kTellingWords);
  }
  // Files of variables often stand in a folder of their own, inside the module or beside it.
  for (const FileId file : files) {
    std::string_view folder = Folder(loader.Path(file));
    while (!folder.empty() && !modules_.contains(folder)) folder = Folder(folder);
    if (Extension(NativeName(loader.Path(file))) == "tfvars" && modules_.contains(folder))
      modules_[folder].variable_files.push_back(file);
  }
}

const Module& Modules::Parsed(Module& module) {
  if (std::exchange(module.is_parsed, true)) return module;
  std::ranges::stable_partition(module.files, [&](FileId file) { return !IsOverride(loader_.Path(file)); });
  for (const FileId file : module.files) {
    const Document& document = loader_.ReadDocument(file, Syntax::kHcl);
    if (document.problem && loader_.Mentions(file, kTellingWords)) loader_.Report(*document.problem);
    for (const Node& root : document.roots) {
      for (const Node& block : root.children) AddBlock(module, block, IsOverride(loader_.Path(file)));
    }
  }
  return module;
}

const Module* Modules::Callee(const Module& caller, const Node& call) {
  const std::string& source = call["source"].text;
  const auto found =
      source.starts_with('.') ? modules_.find(JoinPath(caller.folder, source).value_or("/")) : modules_.end();
  return found == modules_.end() ? nullptr : &Parsed(found->second);
}

std::vector<const Module*> Modules::Roots() {
  constexpr auto kLocalSource = std::to_array<std::string_view>({"\"./", "\"../"});
  if (std::ranges::none_of(modules_, [](const auto& entry) { return entry.second.declares_kafka; })) return {};
  std::vector<const Module*> roots;
  std::set<const Module*> called;
  for (auto& [folder, module] : modules_) {
    const auto calls_module = [&](FileId file) { return loader_.Mentions(file, kLocalSource); };
    if (!module.declares_kafka && std::ranges::none_of(module.files, calls_module)) continue;
    roots.push_back(&Parsed(module));
    for (const Block& block : module.blocks) {
      if (block.type == "module") called.insert(Callee(module, block.body));
    }
  }
  std::erase_if(roots, [&](const Module* module) { return called.contains(module); });
  return roots;
}

}  // namespace kafkalint::terraform
