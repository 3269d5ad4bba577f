#include "resolve/evidence/commands.h"

#include <algorithm>
#include <array>

#include "model/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/evidence/package_scripts.h"
#include "resolve/evidence/words.h"

namespace kafkalint {
namespace {

std::vector<std::string> WordsOfCommand(Loader& loader, const Module& module, const Workload& workload) {
  std::vector<std::string> words;
  for (std::string& text : WithPackageScripts(loader, module.folder, workload.command)) {
    std::ranges::replace_if(text, [](char c) { return Contains("\"',;()", std::string_view(&c, 1)); }, ' ');
    for (std::string_view word : Split(text, ' ')) {
      word.remove_prefix(std::min(word.find_first_not_of("./"), word.size()));
      word = word.substr(0, word.find(':'));
      if (!word.empty()) words.emplace_back(word);
    }
  }
  return words;
}

/// What the program is called: its file's stem, or its folder where that is only "main".
std::string_view NameOf(std::string_view path) {
  const bool is_generic = Stem(path) == "main" || Stem(path) == "__main__";
  return is_generic ? FileName(Folder(path)) : Stem(path);
}

/// How many bytes of the path's end the word spells, as a file or an executable.
std::size_t Likeness(std::string_view word, std::string_view path) {
  if (const auto names_program = LanguageOf(path)->names_program) return names_program(word, path);
  const std::string rooted = "/" + std::string(path);
  const bool is_it = FileName(word) == NameOf(path) || FileName(word) == FileName(Folder(path));
  return rooted.ends_with("/" + std::string(word)) ? word.size() + 1 : is_it ? FileName(word).size() : 0;
}

/// Cargo names the executable of `src/main.rs` after the package.
bool NamesPackageOf(Loader& loader, std::string_view word, std::string_view path) {
  if (FileName(path) != "main.rs" || FileName(Folder(path)) != "src") return false;
  const SourceFile* manifest = loader.Find(JoinPath(Folder(Folder(path)), "Cargo.toml").value_or(""));
  if (manifest == nullptr) return false;
  const std::vector<Node>& roots = loader.ReadDocument(manifest->id, Syntax::kToml).roots;
  return !roots.empty() && roots[0]["package"]["name"].text == FileName(word);
}

/// The one with the highest score above zero.
template <typename Score>
FileId Best(std::span<const FileId> programs, const Score& score) {
  const FileId best = std::ranges::max(programs, {}, score);
  const bool is_alone = std::ranges::count(programs, score(best), score) == 1;
  return score(best) > 0 && is_alone ? best : kNoFile;
}

bool HasOtherPrograms(Loader& loader, const Module& module, FileId program) {
  return std::ranges::any_of(module.files, [&](const SourceFile* file) {
    const Language* language = file->id != program ? LanguageOf(file->path) : nullptr;
    return language != nullptr && (language->main_marks.empty() || loader.Mentions(file->id, language->main_marks));
  });
}

}  // namespace

ProgramMatch ProgramRunBy(Loader& loader, const Module& module, const Workload& workload,
                          std::span<const FileId> programs) {
  // A C# project is built into one program.
  if (programs.size() == 1 && loader.Path(programs[0]).ends_with(".cs")) return {programs[0], Evidence::kOnlyCandidate};
  const std::vector<std::string> words = WordsOfCommand(loader, module, workload);
  std::vector<FileId> named;
  for (const std::string& word : words) {
    const FileId program = Best(programs, [&](FileId each) {
      return NamesPackageOf(loader, word, loader.Path(each)) ? word.size() : Likeness(word, loader.Path(each));
    });
    if (program != kNoFile && std::ranges::count(named, program) == 0) named.push_back(program);
  }
  // What comes before `&&` only prepares for the last.
  if (named.size() == 1 || (!named.empty() && std::ranges::count(words, "&&") > 0))
    return {named.back(), Evidence::kCommand};
  if (named.empty() && std::ranges::any_of(words, NamesRuntime)) return {kNoFile, Evidence::kNotNamed};
  const FileId same_name = Best(named.empty() ? programs : named, [&](FileId program) {
    const std::string name = "-" + Join(WordsOf(NameOf(loader.Path(program))), "-");
    return ("-" + Join(WordsOf(workload.name), "-")).ends_with(name) ? name.size() : 0;
  });
  if (same_name != kNoFile) return {same_name, Evidence::kSameName};
  if (programs.size() != 1 || HasOtherPrograms(loader, module, programs[0])) return {kNoFile, Evidence::kNotNamed};
  // Beside a workload that keeps the image's own command, one with another command is a tool or a job.
  const auto is_the_service = [&](const Workload* other) {
    return other->module == workload.module && other->environment == workload.environment &&
           (other->command.empty() || other->has_command_of_image);
  };
  if (!is_the_service(&workload) && std::ranges::any_of(module.all_workloads(), is_the_service))
    return {kNoFile, Evidence::kNotNamed};
  return {programs[0], Evidence::kOnlyCandidate};
}

}  // namespace kafkalint
