#include "languages/csharp/solution.h"

#include <algorithm>
#include <cctype>
#include <functional>
#include <utility>

#include "model/text.h"

namespace kafkalint::csharp {
namespace {

/// How many files may stand between Kafka code and the code that uses it.
constexpr int kMostNamingRounds = 3;
/// After the first round no more are taken, as nearly every file of a large program names some other.
constexpr std::size_t kMostLeadingFiles = 600;

std::size_t HashOf(std::string_view word) { return std::hash<std::string_view>()(word); }

bool IsInWord(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0; }

/// The name before the parenthesis at the end of the text, and before any type parameters.
std::string_view MethodBefore(std::string_view text) {
  text = Trim(text.substr(0, text.size() - 1));
  if (text.ends_with('>')) text = text.substr(0, text.rfind('<'));
  std::size_t begin = text.size();
  while (begin > 0 && IsInWord(text[begin - 1])) --begin;
  return text.substr(begin);
}

void Outline(std::string_view text, FileOutline& outline) {
  constexpr std::size_t kLongestSignature = 300;
  std::string_view previous;
  bool is_in_heading = false;
  bool is_after_colon = false;
  bool has_namespace = false;
  for (std::size_t at = 0; at < text.size();) {
    if (!IsInWord(text[at])) {
      is_in_heading = is_in_heading && text[at] != '{' && text[at] != ';';
      is_after_colon = is_in_heading && (is_after_colon || text[at] == ':');
      const bool is_comment = text.substr(at).starts_with("//") && (at == 0 || text[at - 1] != ':');
      at = is_comment ? text.find('\n', at) : at + 1;
      continue;
    }
    const std::size_t begin = at;
    while (at < text.size() && IsInWord(text[at])) ++at;
    std::string_view word = text.substr(begin, at - begin);
    if (begin == 0 && word.starts_with("\xEF\xBB\xBF")) word.remove_prefix(3);
    if (previous == "class" || previous == "record" || previous == "struct" || previous == "interface" ||
        previous == "enum") {
      outline.types.emplace_back(word);
      is_in_heading = true;
    } else if (word == "this") {
      const std::size_t from = begin - std::min(begin, kLongestSignature);
      const std::string_view before = Trim(text.substr(from, begin - from));
      if (before.ends_with('(') && text.substr(at).starts_with(' '))
        outline.extension_methods.emplace_back(MethodBefore(before));
    }
    if (!word.empty() && std::isupper(static_cast<unsigned char>(word[0])) != 0) {
      outline.words.push_back(HashOf(word));
      if (previous == "new") outline.constructed.push_back(HashOf(word));
      if (is_after_colon) outline.supertypes.emplace_back(word);
    }
    has_namespace |= word == "namespace";
    outline.has_global_using |= previous == "global" && word == "using";
    previous = word;
  }
  outline.may_start_program = !has_namespace || outline.file->path.ends_with("Program.cs");
  for (std::vector<std::size_t>* hashes : {&outline.words, &outline.constructed}) {
    std::ranges::sort(*hashes);
    hashes->erase(std::ranges::unique(*hashes).begin(), hashes->end());
  }
  outline.may_start_program |= outline.Names("Main");
}

bool SetsServicesUp(const FileOutline& file) {
  return file.may_start_program || file.Names("IServiceCollection") || file.Names("WebApplicationBuilder") ||
         file.Names("IHostBuilder") || file.Names("IHostApplicationBuilder") || file.Names("HostApplicationBuilder") ||
         file.Names("IConfigurationBuilder") || file.Names("ConfigurationBuilder");
}

}  // namespace

bool FileOutline::Names(std::string_view word) const { return std::ranges::binary_search(words, HashOf(word)); }

bool FileOutline::Constructs(std::string_view type) const {
  return std::ranges::binary_search(constructed, HashOf(type));
}

Solution::Solution(Loader& loader, const std::set<FileId>& kafka_files)
    : projects_(loader.Shared<MsBuildProjects>()), kafka_files_(kafka_files) {
  const std::set<const MsBuildProject*> wanted = ProjectsWithKafka(loader);
  for (const SourceFile& file : loader.Below("")) {
    if (file.path.ends_with(".cs") && wanted.contains(projects_.Of(file.path)))
      files_.push_back({&file, projects_.Of(file.path)});
  }
  loader.ForEach(files_.size(), [&](std::size_t i) {
    loader.Scan(files_[i].file->id, [&](std::string_view text) { Outline(text, files_[i]); });
  });
  const auto add = [](Files& files, const FileOutline& file) {
    if (files.empty() || files.back() != &file) files.push_back(&file);
  };
  for (const FileOutline& file : files_) {
    for (const std::string& type : file.types) add(by_type_[type], file);
    for (const std::string& method : file.extension_methods) add(by_extension_[method], file);
  }
  FindLeading();
}

const Solution::Files& Solution::Find(const Index& index, std::string_view name) {
  static const Files kNone;
  const auto found = index.find(name);
  return found != index.end() ? found->second : kNone;
}

std::set<const MsBuildProject*> Solution::ProjectsWithKafka(const Loader& loader) const {
  std::set<const MsBuildProject*> users;
  for (const FileId file : kafka_files_) users.insert(projects_.Of(loader.Path(file)));
  std::set<const MsBuildProject*> wanted = users;
  for (const auto& [folder, project] : projects_.by_folder()) {
    const std::vector<const MsBuildProject*> built = projects_.WithReferences(project);
    if (!project.is_test && std::ranges::any_of(built, [&](const auto* each) { return users.contains(each); }))
      wanted.insert(built.begin(), built.end());
  }
  return wanted;
}

void Solution::FindLeading() {
  Files added;
  for (const FileOutline& file : files_) {
    if (UsesKafka(file.file->id)) added.push_back(&file);
  }
  leading_ = kafka_files_;
  for (int round = 0; round < kMostNamingRounds; ++round) {
    std::set<std::size_t> names;
    for (const FileOutline* file : std::exchange(added, {})) {
      for (const std::string& type : file->types) names.insert(HashOf(type));
      for (const std::string& method : file->extension_methods) names.insert(HashOf(method));
      for (const std::string& type : file->supertypes) {
        if (!Declaring(type).empty()) names.insert(HashOf(type));
      }
    }
    for (const FileOutline& file : files_) {
      const auto is_named = [&](std::size_t word) { return names.contains(word); };
      if (!leading_.contains(file.file->id) && std::ranges::any_of(file.words, is_named)) added.push_back(&file);
    }
    if (round > 0 && leading_.size() + added.size() > kMostLeadingFiles) break;
    for (const FileOutline* file : added) leading_.insert(file->file->id);
    // What sets services up names much that has nothing to do with Kafka.
    std::erase_if(added, [](const FileOutline* file) { return SetsServicesUp(*file); });
  }
  for (const FileOutline& file : files_) {
    if (SetsServicesUp(file)) leading_.insert(file.file->id);
  }
}

}  // namespace kafkalint::csharp
