#include "resolve/evidence/package_scripts.h"

#include <set>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostCommandWords = 512;

const Node* NearestManifest(Loader& loader, std::string_view folder) {
  const auto here = [&] { return loader.Find(JoinPath(folder, "package.json").value_or("")); };
  while (here() == nullptr && !folder.empty()) folder = Folder(folder);
  if (here() == nullptr) return nullptr;
  const std::vector<Node>& roots = loader.ReadDocument(here()->id, Syntax::kJson).roots;
  return roots.empty() ? nullptr : roots.data();
}

}  // namespace

std::vector<std::string> WithPackageScripts(Loader& loader, std::string_view folder, std::span<const Value> command) {
  std::vector<std::string> words;
  const auto add = [&](std::string_view text) {
    for (const std::string_view part : Split(text, ' ')) {
      if (!part.empty()) words.emplace_back(part);
    }
  };
  for (const Value& part : command) add(part.text);
  std::set<std::string> expanded;
  for (std::size_t i = 0; i + 1 < words.size() && words.size() < kMostCommandWords; ++i) {
    const std::string runner(FileName(words[i]));
    const auto word = [&](std::size_t at) { return at < words.size() ? words[at] : ""; };
    if (runner == "nest" && word(i + 1) == "start") {
      const std::string application = word(i + 2);
      words.push_back(application.empty() || application.starts_with('-') ? "src/main.ts" : application + "/main.ts");
    }
    const Node* manifest = IsAmong(runner, "npm yarn pnpm bun node") ? NearestManifest(loader, folder) : nullptr;
    if (manifest == nullptr) continue;
    const std::string name = word(IsAmong(word(i + 1), "run run-script") ? i + 2 : i + 1);
    if (runner == "node" && name == ".") words.push_back((*manifest)["main"] ? (*manifest)["main"].text : "index.js");
    if (runner != "node" && expanded.insert(name).second) add((*manifest)["scripts"][name].text);
  }
  return words;
}

}  // namespace kafkalint
