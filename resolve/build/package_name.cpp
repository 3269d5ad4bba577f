#include "resolve/build/package_name.h"

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::string_view GoModuleName(std::string_view go_mod) {
  for (std::string_view line : Split(go_mod, '\n')) {
    line = Trim(line.substr(0, line.find("//")));
    if (!line.starts_with("module ")) continue;
    const std::string_view last = FileName(line);
    const bool is_major_version = last.starts_with('v') && ParseInteger(last.substr(1));
    return AfterLast(FileName(is_major_version ? Folder(line) : line), ' ');
  }
  return "";
}

}  // namespace

std::string PackageNameOf(Loader& loader, std::string_view folder) {
  const auto find = [&](std::string_view name) { return loader.Find(JoinPath(folder, name).value_or("")); };
  if (const SourceFile* go_mod = find("go.mod")) return std::string(GoModuleName(loader.Text(go_mod->id)));
  for (const auto& [name, syntax] :
       {std::pair("pyproject.toml", Syntax::kToml), std::pair("package.json", Syntax::kJson)}) {
    const SourceFile* manifest = find(name);
    if (manifest == nullptr) continue;
    for (const Node& root : loader.ReadDocument(manifest->id, syntax).roots) {
      for (const Node* table : {&root["project"], &root["tool"]["poetry"], &root}) {
        if ((*table)["name"].IsScalar()) return std::string(FileName((*table)["name"].text));
      }
    }
  }
  return "";
}

}  // namespace kafkalint
