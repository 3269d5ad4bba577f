#include "resolve/evidence/samples.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "kafka/catalog/effective.h"
#include "model/framework.h"
#include "model/path.h"
#include "resolve/evidence/words.h"

namespace kafkalint {

Samples::Samples(const Loader& loader, const System& system)
    : loader_(loader), has_application_class_(std::ranges::any_of(loader.Below(""), &SourceFile::starts_application)) {
  constexpr std::size_t kMostPrograms = 5;
  std::map<std::string_view, std::set<std::string_view>> programs;
  for (const Application& application : system.applications) {
    if (application.clients.empty() || application.clients[0].maker == &kFileMaker) continue;
    programs[application.folder].insert(application.name);
    if (programs[application.folder].size() > kMostPrograms) collections_.insert(application.folder);
  }
}

/// Beside whole applications, a framework's code with no application class and no settings is a library that none uses.
bool Samples::IsUnusedLibrary(const Application& application) const {
  const auto starts = [](const SourceFile& file) { return file.starts_application || IsFrameworkFile(file.path); };
  return has_application_class_ && application.framework_facts && application.framework_facts->properties.empty() &&
         std::ranges::none_of(loader_.Below(application.folder), starts);
}

Evidence Samples::Of(const Application& application) const {
  if (collections_.contains(application.folder)) return Evidence::kManyPrograms;
  if (IsUnusedLibrary(application)) return Evidence::kUnusedLibrary;
  return IsNamedAsSample(application.folder) ? Evidence::kSampleName : Evidence::kNone;
}

ListenerKey KeyOf(const Listener& listener) {
  std::string topics;
  for (const TopicRef& topic : listener.topics) topics += topic.name.text + ',';
  return {listener.span, listener.group ? listener.group->text : "", topics};
}

void MarkCopiedScripts(std::vector<Application>& applications) {
  std::map<std::array<std::string, 4>, const Application*> originals;
  for (Application& application : applications) {
    if (application.workload != nullptr || Stem(application.name) == "main" ||
        FileName(application.name) == "Program.cs")
      continue;
    std::erase_if(application.listeners, [&](const Listener& listener) {
      if (!listener.client) return false;
      const Effective assignors =
          EffectiveValue(application.clients[*listener.client], "partition.assignment.strategy");
      const auto [span, group, topics] = KeyOf(listener);
      const std::array likeness = {std::string(FileName(application.name)), group, topics, assignors.value.text};
      const Application* original = originals.try_emplace(likeness, &application).first->second;
      if (original->name != application.name) application.copy_of = original->name;
      return original->name != application.name;
    });
  }
}

}  // namespace kafkalint
