#include "resolve/evidence/scopes.h"

#include <algorithm>

#include "model/context.h"
#include "model/path.h"

namespace kafkalint {

Scopes::Scopes(const Loader& loader, const System& system) {
  const auto is_settings_only = [](const Client& client) { return !client.maker->is_program; };
  for (const Application& application : system.applications) {
    if (!std::ranges::all_of(application.clients, is_settings_only)) Add(application.folder);
  }
  // A program that was not understood still owns the files beside it.
  constexpr std::string_view kSources[] = {"py", "go", "c", "cc", "cpp", "scala", "rs"};
  for (const SourceFile& file : loader.Below("")) {
    if (file.mentions_kafka && std::ranges::count(kSources, Extension(file.path)) > 0) Add(Folder(file.path));
  }
}

void Scopes::Add(std::string_view folder) {
  repositories_.insert(RepositoryOf(folder));
  while (folder != RepositoryOf(folder) && folders_.insert(folder).second) folder = Folder(folder);
}

std::string_view Scopes::Of(std::string_view path) const {
  while (!path.empty() && !folders_.contains(path)) path = Folder(path);
  return path;
}

}  // namespace kafkalint
