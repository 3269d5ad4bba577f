#include "resolve/build/packaging.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/framework.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr auto kMainFunction = std::to_array<std::string_view>({" main("});

bool IsJvmCode(const SourceFile* file) {
  const std::string_view extension = Extension(file->path);
  return extension == "java" || extension == "kt" || extension == "scala" || extension == "groovy";
}

bool HasFrameworkFile(const Module& module) {
  return std::ranges::any_of(module.files, IsFrameworkFile, &SourceFile::path);
}

bool HasKafkaSources(const Module* module) {
  return std::ranges::any_of(
      module->files, [](const SourceFile* file) { return file->mentions_kafka && Contains(file->path, "src/main/"); });
}

/// Whether the file is that of a class such as "com.example.App", or Kotlin's "com.example.AppKt".
bool Declares(const SourceFile* file, std::string_view main_class) {
  const std::string_view name = AfterLast(main_class, '.');
  const std::string_view stem = Stem(file->path);
  if (!name.starts_with(stem) || !IsJvmCode(file)) return false;
  // Kotlin's folders need not follow its packages.
  if (Extension(file->path) == "kt") return name == stem || name.substr(stem.size()) == "Kt";
  return Contains(file->path, "/" + ReplaceAll(main_class, ".", "/") + ".");
}

class Packaging {
 public:
  Packaging(Loader& loader, std::deque<Module>& modules) : loader_(loader) {
    for (Module& module : modules) entries_[&module].module = &module;
  }

  void Settle(Module& module, const BuildFacts& build) {
    const auto is_own_program = [](const SourceFile* file) {
      return IsJvmCode(file) && (file->mentions_kafka || file->starts_application);
    };
    const auto is_csharp = [](const SourceFile* file) { return file->path.ends_with(".csproj"); };
    if (module.libraries.empty() || std::ranges::any_of(module.files, is_csharp) ||
        std::ranges::any_of(module.files, is_own_program))
      return;
    std::vector<const Module*> programs;
    std::ranges::copy_if(module.libraries, std::back_inserter(programs),
                         [&](const Module* library) { return !ApplicationsOf(library).empty(); });
    const bool has_code = std::ranges::any_of(module.files, IsJvmCode);
    const bool has_settings = HasFrameworkFile(module);
    // Something that is not in view may start it, with the objects of its libraries.
    if (programs.empty() && (has_code || has_settings || build.is_web_archive)) return;

    if (const Module* holder = HolderOf(module, build.main_class)) return Package(module, holder);
    if (const SourceFile* launcher = LauncherOf(module)) {
      std::erase_if(programs, [&](const Module* program) { return !Launches(*launcher, program); });
      if (programs.size() == 1) Package(module, programs[0]);
    } else if (programs.size() == 1 &&
               (build.is_web_archive || (has_settings && !has_code) || (!build.main_class.empty() && !has_code))) {
      Package(module, programs[0]);
    } else if (has_code ? !has_settings && !build.is_web_archive : build.main_class.empty()) {
      idle_.push_back(&module);
    }
  }

  void Finish() {
    for (Module* module : idle_) module->libraries.clear();
  }

 private:
  struct Entry {
    Module* module = nullptr;
    std::optional<std::vector<const SourceFile*>> applications;
  };

  /// The files with a `main` that starts a framework's application.
  const std::vector<const SourceFile*>& ApplicationsOf(const Module* module) {
    std::optional<std::vector<const SourceFile*>>& files = entries_[module].applications;
    if (files) return *files;
    std::ranges::copy_if(module->files, std::back_inserter(files.emplace()), [&](const SourceFile* file) {
      return file->starts_application && loader_.Mentions(file->id, kMainFunction);
    });
    return *files;
  }

  static const Module* HolderOf(const Module& module, std::string_view main_class) {
    if (main_class.empty()) return nullptr;
    const auto holder = std::ranges::find_if(module.libraries, [&](const Module* library) {
      return std::ranges::any_of(library->files, [&](const SourceFile* file) { return Declares(file, main_class); });
    });
    return holder != module.libraries.end() ? *holder : nullptr;
  }

  /// Its own file with a `main` that uses a framework.
  const SourceFile* LauncherOf(const Module& module) {
    const auto launcher = std::ranges::find_if(module.files, [&](const SourceFile* file) {
      const auto is_used = [&](const Framework* each) { return loader_.Mentions(file->id, each->packages); };
      return IsJvmCode(file) && loader_.Mentions(file->id, kMainFunction) && std::ranges::any_of(Frameworks(), is_used);
    });
    return launcher != module.files.end() ? *launcher : nullptr;
  }

  bool Launches(const SourceFile& launcher, const Module* program) {
    std::vector<std::string_view> names;
    for (const SourceFile* file : ApplicationsOf(program)) names.push_back(Stem(file->path));
    return loader_.Mentions(launcher.id, names);
  }

  /// The program is judged in the package only where that adds something to it.
  void Package(Module& module, const Module* holder) {
    const Module* judged = holder->runs_as != nullptr ? holder->runs_as : holder;
    const auto is_new = [&](const Module* library) {
      return library != holder && std::ranges::count(judged->libraries, library) == 0 && HasKafkaSources(library);
    };
    if (ApplicationsOf(holder).size() == 1 &&
        (HasFrameworkFile(module) || std::ranges::any_of(module.libraries, is_new))) {
      module.packages = holder;
      if (holder->runs_as == nullptr) entries_[holder].module->runs_as = &module;
    } else {
      // Modules that depend on each other in a circle must not lead round it.
      if (judged->runs_as == nullptr && judged != &module) module.runs_as = holder;
      idle_.push_back(&module);
    }
  }

  Loader& loader_;
  std::unordered_map<const Module*, Entry> entries_;
  std::vector<Module*> idle_;
};

}  // namespace

void SettlePrograms(Loader& loader, std::span<const BuildFacts> builds, std::deque<Module>& modules) {
  Packaging packaging(loader, modules);
  for (std::size_t i = 0; i < modules.size(); ++i) packaging.Settle(modules[i], builds[i]);
  packaging.Finish();
}

}  // namespace kafkalint
