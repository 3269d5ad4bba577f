#include "resolve/platform/containers/dockerfile.h"

#include <algorithm>
#include <array>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/containers/interpolation.h"

namespace kafkalint {
namespace {

struct ImageDefaults {
  Settings variables;
  Node entry_point;
  Node command;
  Node from;
  bool changes_start = false;
};

bool MayChangeStart(const Node& instruction) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"/docker", "scripts", ".properties", "config", "start-kafka", "entrypoint", ".sh", "<<"});
  const bool writes = instruction.key == "RUN" || instruction.key == "COPY" || instruction.key == "ADD";
  return writes && std::ranges::any_of(kWords, [&](std::string_view word) { return Contains(instruction.text, word); });
}

ImageDefaults DefaultsOf(const Node& instructions) {
  ImageDefaults image;
  for (const Node& instruction : instructions.children) {
    if (instruction.key == "FROM") image = {.from = instruction};
    if (MayChangeStart(instruction)) image.changes_start = true;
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
  workload.has_command_of_image = workload.command.empty();
  if (workload.command.empty()) AddCommand(image.command, workload.variables, words);
  // Options that no file gives, such as an unset $JAVA_OPTS, are none.
  if (workload.variables.visibility() != Visibility::kOpen)
    std::erase_if(words, [](const Value& word) { return word.text == std::string(1, kHole); });
  workload.command.insert(workload.command.begin(), words.begin(), words.end());
}

std::optional<BaseImage> UnchangedBaseOf(Loader& loader, const Deployed& deployed) {
  const SourceFile* file = loader.Find(deployed.dockerfile);
  if (file == nullptr) return std::nullopt;
  const Document& document = loader.ReadDocument(file->id, Syntax::kDockerfile);
  if (document.roots.empty()) return std::nullopt;
  const auto is_stage = [](const Node& instruction) { return instruction.key == "FROM"; };
  // Compose may build any of several stages.
  if (std::ranges::count_if(document.roots[0].children, is_stage) != 1) return std::nullopt;
  ImageDefaults image = DefaultsOf(document.roots[0]);
  if (image.entry_point || image.command || image.changes_start) return std::nullopt;
  std::vector<Value> words;
  AddCommand(image.from, {}, words);
  const auto reference = std::ranges::find_if(words, [](const Value& word) { return !word.text.starts_with("--"); });
  if (reference == words.end()) return std::nullopt;
  return BaseImage{reference->text, std::move(image.variables)};
}

}  // namespace kafkalint
