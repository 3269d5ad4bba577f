#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/loader.h"

namespace kafkalint::terraform {

/// A block with its overrides applied. The body's key is the block's name.
struct Block {
  /// "variable", "locals", "output", "module", "provider", or a resource's type.
  std::string_view type;
  Node body;
};

/// The files of one folder.
struct Module {
  const Node* Find(std::string_view type, std::string_view name) const;

  std::string_view folder;
  std::vector<FileId> files;
  /// Also those in folders below it that are no modules.
  std::vector<FileId> variable_files;
  bool declares_kafka = false;
  bool is_parsed = false;
  /// Each local value is a block of its own, whose body is the expression.
  std::deque<Block> blocks;
  std::map<std::pair<std::string_view, std::string_view>, Block*> index;
};

/// All the modules of a repository, each parsed when it is first asked for.
class Modules {
 public:
  Modules(Loader& loader, const std::vector<FileId>& files);

  Loader& loader() const { return loader_; }
  /// Those that no other calls and that may lead to Kafka's resources.
  std::vector<const Module*> Roots();
  /// The one that a `module` block calls; null where it is not in the repository.
  const Module* Callee(const Module& caller, const Node& call);

 private:
  const Module& Parsed(Module& module);

  Loader& loader_;
  std::map<std::string_view, Module> modules_;
};

/// Whether it is Terraform's or OpenTofu's, by its name.
bool IsTerraformFile(std::string_view path);
/// Whether its blocks are merged into those that they name.
bool IsOverride(std::string_view path);
/// The name without ".json".
std::string_view NativeName(std::string_view path);

}  // namespace kafkalint::terraform
