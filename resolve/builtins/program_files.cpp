#include <algorithm>

#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/code/evaluator.h"

// Which file a path in the code means, though the folder that the program runs in is not known.
namespace kafkalint {
namespace {

constexpr std::string_view kSampleWords[] = {"example", "sample", "template", "tmpl", "tpl", "dist", "default"};
constexpr std::string_view kSettingsWords[] = {"conf", "setting", "kafka", "app", "env"};
constexpr std::string_view kKafkaWords[] = {"kafka", "Kafka", "KAFKA", "topic", "Topic", "TOPIC"};
/// The top-level keys of files that are for a tool.
constexpr std::string_view kToolKeys[] = {"apiVersion", "openapi", "asyncapi", "swagger", "jobs", "replicaCount"};

bool IsSample(std::string_view path) {
  return std::ranges::any_of(std::span(kSampleWords).first(std::size(kSampleWords) - 1),
                             [&](std::string_view word) { return ContainsIgnoreCase(FileName(path), word); });
}

/// How many whole steps at the end of two paths are the same.
std::size_t SharedEnd(std::string_view one, std::string_view other) {
  std::size_t steps = 0;
  for (; !one.empty() && FileName(one) == FileName(other); ++steps) {
    one = Folder(one);
    other = Folder(other);
  }
  return steps;
}

const MountedFile* MountAt(const Workload* workload, std::string_view path) {
  if (workload == nullptr) return nullptr;
  const bool is_exact = path.starts_with('/') && !path.starts_with(kRepositoryRoot);
  const MountedFile* best = nullptr;
  for (const MountedFile& mount : workload->files) {
    if (is_exact && (path == mount.path || (mount.file == kNoFile && IsInside(path, mount.path)))) return &mount;
    const std::size_t shared = is_exact ? 0 : SharedEnd(mount.path, path);
    if (shared > (best != nullptr ? SharedEnd(best->path, path) : 0)) best = &mount;
  }
  return best;
}

const SourceFile* InRepository(Call& call, std::string_view path) {
  const Loader& loader = call.run.program().loader();
  const auto at = [&](std::string_view folder, std::string_view relative) {
    const std::optional<std::string> joined = JoinPath(folder, relative);
    return joined ? loader.Find(*joined) : nullptr;
  };
  if (path.starts_with(kRepositoryRoot)) return at("", path.substr(kRepositoryRoot.size()));
  const Application& application = call.run.recorder().application();
  const std::string_view module = call.run.program().module().folder;
  for (const std::string_view start : {module, std::string_view(application.folder), Folder(application.name),
                                       call.span.InSource() ? Folder(loader.Path(call.span.file)) : module}) {
    if (const SourceFile* file = at(start, path)) return file;
  }
  // An image holds the files under a folder of its own.
  const SourceFile* best = nullptr;
  std::size_t longest = 0;
  const std::string_view name = FileName(path);
  for (const SourceFile& file : loader.Below(module)) {
    const std::size_t shared = file.path.ends_with(name) ? SharedEnd(file.path, path) : 0;
    if (shared >= std::max<std::size_t>(longest, 1)) best = shared > longest ? &file : nullptr;
    longest = std::max(longest, shared);
  }
  return best != nullptr || longest > 0 ? best : at("", path);
}

/// Whether the file fits what is known of the path.
bool MayBeMeant(const Value& path, std::string_view file) {
  const std::string name(FileName(path.text));
  if (path.IsKnown()) {
    const std::string_view stem = std::string_view(name).substr(0, name.find('.', 1));
    return FileName(file) == name || (Contains(FileName(file), stem) && IsSample(file));
  }
  if (name.find_first_not_of(kHole) != std::string::npos &&
      !MatchesGlob(ReplaceAll(name, {&kHole, 1}, "*"), FileName(file)))
    return false;
  return std::ranges::any_of(kSettingsWords, [&](std::string_view word) {
    return ContainsIgnoreCase(FileName(file), word) || ContainsIgnoreCase(FileName(Folder(file)), word);
  });
}

bool HoldsKafkaSettings(Loader& loader, const SourceFile& file, Syntax syntax) {
  if (ContainsIgnoreCase(FileName(file.path), "compose") || !loader.Mentions(file.id, kKafkaWords)) return false;
  const std::vector<Node>& roots = loader.ReadDocument(file.id, syntax).roots;
  return roots.size() == 1 && std::ranges::none_of(kToolKeys, [&](std::string_view key) { return !!roots[0][key]; });
}

const Document* Guess(Call& call, const Value& path, Syntax syntax) {
  Loader& loader = call.run.program().loader();
  const auto fits = [&](std::string_view file) {
    const std::string_view extension = Extension(file);
    const bool is_ini = syntax == Syntax::kIni && (extension == "cfg" || extension == "conf");
    return (is_ini || SyntaxOfSample(file) == syntax) && MayBeMeant(path, file);
  };
  if (const Workload* workload = call.run.recorder().application().workload) {
    const auto mounted = std::ranges::find_if(workload->files, fits, &MountedFile::path);
    if (!path.IsKnown() && std::ranges::count_if(workload->files, fits, &MountedFile::path) == 1)
      return mounted->Read(loader, syntax);
  }
  Alternatives& alternatives = call.run.recorder().alternatives();
  const std::string subject = std::to_string(static_cast<int>(syntax)) + path.text;
  if (const Choice* choice = alternatives.Assumed(Choice::Kind::kFile, subject)) {
    const SourceFile* file = loader.Find(choice->answer);
    return file != nullptr ? &loader.ReadDocument(file->id, syntax) : nullptr;
  }
  if (std::exchange(call.run.Global("guessed " + subject, "").touched, true)) return nullptr;
  alternatives.NoteFiles(subject, FilesNearProgram(call.run, [&](const SourceFile& file) {
                           return fits(file.path) && HoldsKafkaSettings(loader, file, syntax);
                         }));
  return nullptr;
}

}  // namespace

std::optional<Syntax> SyntaxOfSample(std::string_view path) {
  if (std::ranges::count(kSampleWords, Extension(path)) > 0 || Extension(path) == "defaults")
    path.remove_suffix(Extension(path).size() + 1);
  const std::string_view name = FileName(path);
  if (name.starts_with(".env") || name == "env") return SyntaxOf(path).value_or(Syntax::kDotEnv);
  return Extension(path) == "ini" ? Syntax::kIni : SyntaxOf(path);
}

std::vector<std::string_view> FilesNearProgram(Evaluator& run, const std::function<bool(const SourceFile&)>& test) {
  std::vector<std::string_view> found;
  const std::string_view module = run.program().module().folder;
  for (std::string_view folder = module; found.empty(); folder = Folder(folder)) {
    for (const SourceFile& file : run.program().loader().Below(folder)) {
      // Deeper in a folder above the module lie other modules.
      if ((folder == module || Folder(file.path) == folder) && test(file)) found.push_back(file.path);
    }
    if (folder.empty()) break;
  }
  const std::string_view own = Folder(run.recorder().application().name);
  const auto is_beside = [&](std::string_view path) { return IsInside(path, own); };
  if (std::ranges::any_of(found, is_beside)) std::erase_if(found, std::not_fn(is_beside));
  if (!std::ranges::all_of(found, IsSample)) std::erase_if(found, IsSample);
  return found;
}

const Document* FindProgramFile(Call& call, const Value& path, Syntax syntax, Guessing guessing) {
  Loader& loader = call.run.program().loader();
  // What follows the last hole is a path below an unknown folder.
  const std::size_t hole = path.text.rfind(kHole);
  const bool has_name = path.IsKnown() || (hole != std::string::npos && path.text[hole + 1] == '/');
  const std::string_view known = std::string_view(path.text).substr(path.IsKnown() || !has_name ? 0 : hole + 2);
  if (has_name && !known.empty()) {
    if (const MountedFile* mount = MountAt(call.run.recorder().application().workload, known))
      return mount->Read(loader, syntax);
    if (const SourceFile* file = InRepository(call, known)) return &loader.ReadDocument(file->id, syntax);
  }
  if (guessing == Guessing::kNever || !call.run.Times().Is("1")) return nullptr;
  return Guess(call,
               has_name && !known.empty() ? Value::Known(std::string(known))
               : path.Is("")              ? Value()
                                          : path,
               syntax);
}

}  // namespace kafkalint
