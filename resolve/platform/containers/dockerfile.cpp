#include "resolve/platform/containers/dockerfile.h"

#include <algorithm>

#include "model/path.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/containers/interpolation.h"

namespace kafkalint {
namespace {

struct ImageDefaults {
  Settings variables;
  Node entry_point;
  Node command;
};

ImageDefaults DefaultsOf(const Node& instructions) {
  ImageDefaults image;
  for (const Node& instruction : instructions.children) {
    if (instruction.key == "FROM") image = {};
    if (instruction.key == "ENTRYPOINT") image.entry_point = instruction;
    if (instruction.key == "CMD") image.command = instruction;
    for (const Node& variable : instruction.children)
      image.variables.Set(
          {.key = variable.key, .key_span = variable.key_span, .value = Interpolate(variable, image.variables)});
  }
  return image;
}

void AddCommand(Node written, const Settings& variables, std::vector<Value>& words) {
  if (!written) return;
  std::ranges::replace_if(written.text, [](char c) { return c == '[' || c == ']'; }, ' ');
  AddWords(Interpolate(written, variables), words);
}

}  // namespace

void ApplyDockerfile(Loader& loader, Deployed& deployed) {
  Workload& workload = deployed.workload;
  const SourceFile* file =
      loader.Find(deployed.build_context ? deployed.dockerfile : JoinPath(*workload.module, "Dockerfile").value_or(""));
  if (file == nullptr) return;
  const Document& document = loader.ReadDocument(file->id, Syntax::kDockerfile);
  if (document.roots.empty()) return;
  ImageDefaults image = DefaultsOf(document.roots[0]);
  image.variables.Overlay(workload.variables);
  workload.variables = std::move(image.variables);
  // A command that names a program replaces the image's; one that starts with an option is added to it.
  if (!workload.command.empty() && !workload.command[0].text.starts_with('-')) return;
  std::vector<Value> words;
  AddCommand(image.entry_point, workload.variables, words);
  if (workload.command.empty()) AddCommand(image.command, workload.variables, words);
  // Options that no file gives, such as an unset $JAVA_OPTS, are none.
  if (workload.variables.visibility() != Visibility::kOpen)
    std::erase_if(words, [](const Value& word) { return word.text == std::string(1, kHole); });
  workload.command.insert(workload.command.begin(), words.begin(), words.end());
}

}  // namespace kafkalint
