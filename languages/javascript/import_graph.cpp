#include <algorithm>
#include <map>
#include <set>

#include "languages/javascript/forms.h"
#include "languages/javascript/language.h"
#include "languages/javascript/modules.h"
#include "languages/javascript/packages.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/code/client_api.h"
#include "resolve/code/wrappers.h"
#include "resolve/units/codebase.h"

// Finds the files that lead to Kafka code. A project has thousands of files, and an index file passes on the names of
// hundreds, so imports are found by a scan of the text and followed name by name. Only the files that lead are parsed.
namespace kafkalint::javascript {
namespace {

/// A program further from its Kafka code than this is not seen, and the code is then run on its own.
constexpr int kMostRounds = 16;
constexpr std::size_t kMostLeadingFiles = 3'000;
/// No person writes such a file, or such a line.
constexpr std::size_t kMostImports = 5'000;
constexpr std::size_t kLongestLine = 5'000;

/// A file that imports a library only for its types or its constants has none of these.
constexpr std::string_view kSignsOfUse[] = {"Kafka(",  "Kafka.",     "onsumer(", "roducer(", "Stream(",  "Client",
                                            "KAFKA,",  "Transport.", "Pattern(", ".admin(",  "Server",   ".send",
                                            ".commit", ".subscribe", ".run(",    "Codecs",   ".produce", ".consume"};

struct Edge {
  FileId target = kNoFile;
  /// What stands between the braces; empty where it takes the whole module or its default.
  std::string names;
  bool is_export = false;
};

bool IsInWord(char c) {
  return c == '_' || c == '$' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

std::string_view TrimEnd(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t\r\n") + 1); }

bool IsGenerated(std::string_view text) {
  const std::string_view start = text.substr(0, 4 * kLongestLine);
  return Contains(start, "webpackBootstrap") || Contains(start, "Object.defineProperty(exports, \"__esModule\"") ||
         Contains(start, "var __commonJS") || Contains(start.substr(0, 400), "@generated") ||
         std::ranges::any_of(Split(start, '\n'), [](std::string_view line) { return line.size() > kLongestLine; });
}

/// Each text in quotes after `from`, `import` or `require(`.
std::vector<std::pair<std::string, Edge>> ScanImports(std::string_view text) {
  std::vector<std::pair<std::string, Edge>> found;
  std::size_t double_quote = text.find('"');
  std::size_t single_quote = text.find('\'');
  for (std::size_t open = 0; open < text.size() && found.size() < kMostImports; ++open) {
    if (double_quote < open) double_quote = text.find('"', open);
    if (single_quote < open) single_quote = text.find('\'', open);
    open = std::min(double_quote, single_quote);
    if (open == std::string_view::npos) break;
    std::string_view before = TrimEnd(text.substr(0, open));
    const bool is_clause = before.ends_with("from");
    if (!is_clause && !before.ends_with("require(") && !before.ends_with("import(") && !before.ends_with("import"))
      continue;
    const std::size_t length = text.substr(open + 1, 256).find(text[open]);
    if (length == std::string_view::npos) continue;
    Edge edge;
    if (is_clause) {
      before.remove_prefix(before.size() - std::min<std::size_t>(before.size(), 8192));
      // Where none is found, the sum is 0.
      const std::size_t imports = before.rfind("import ") + 1;
      const std::size_t exports = before.rfind("export ") + 1;
      const std::string_view clause = Trim(before.substr(std::min(std::max(imports, exports) + 6, before.size())));
      edge.is_export = exports > imports;
      if (clause.starts_with('{') || clause.starts_with("type {")) edge.names = clause;
    }
    found.emplace_back(text.substr(open + 1, length), std::move(edge));
  }
  return found;
}

struct Scanned {
  std::vector<std::pair<std::string, Edge>> imports;
  bool uses_library = false;
};

Scanned ScanFile(Loader& loader, const StatedFacts& stated, FileId file) {
  Scanned scanned;
  loader.Scan(file, [&](std::string_view text) {
    if (IsGenerated(text)) return;
    scanned.imports = ScanImports(text);
    const auto has = [&](std::string_view sign) { return Contains(text, sign); };
    for (const auto& [specifier, edge] : scanned.imports) {
      const bool is_client = ImportedClient(kLanguage.name, PackageOf(specifier)) != nullptr;
      scanned.uses_library |=
          (is_client && std::ranges::any_of(kSignsOfUse, has)) || IsOfStatedWrapper(stated.wrappers, specifier);
    }
  });
  return scanned;
}

class ImportGraph {
 public:
  ImportGraph(Loader& loader, const StatedFacts& stated) : loader_(loader) {
    // A service that uses a wrapper from another package may nowhere mention Kafka.
    std::vector<FileId> files;
    for (const SourceFile& file : loader.Below("")) {
      if (LanguageOf(file.path) == &kLanguage) files.push_back(file.id);
    }
    const auto& packages = loader.Shared<Packages>();
    std::vector<std::vector<Edge>> edges(files.size());
    users_.resize(files.size(), kNoFile);
    loader.ForEach(files.size(), [&](std::size_t i) {
      Scanned scanned = ScanFile(loader, stated, files[i]);
      if (scanned.uses_library) users_[i] = files[i];
      for (auto& [specifier, edge] : scanned.imports) {
        const SourceFile* target = packages.Resolve(files[i], specifier);
        if (target == nullptr || target->id == files[i]) continue;
        edge.target = target->id;
        edges[i].push_back(std::move(edge));
      }
    });
    for (std::size_t i = 0; i < files.size(); ++i) edges_[files[i]] = std::move(edges[i]);
    std::erase(users_, kNoFile);
  }

  /// The files that lead to a library, each with those of them that it imports.
  std::map<FileId, std::set<FileId>> Leading() {
    std::vector<FileId> added = users_;
    std::map<FileId, std::set<FileId>> leading;
    for (int round = 0; round < kMostRounds && !added.empty() && leading.size() < kMostLeadingFiles; ++round) {
      loader_.ForEach(added.size(), [&](std::size_t i) { loader_.ReadCode(added[i]); });
      for (const FileId file : std::exchange(added, {})) {
        leading[file];
        NoteNames(loader_.ReadCode(file));
      }
      PassOnByExports();
      for (const auto& [file, edges] : edges_) {
        std::set<FileId> targets;
        for (const Edge& edge : edges) {
          if (!edge.is_export) AddSources(edge, targets);
        }
        if (leading.contains(file))
          leading[file] = std::move(targets);
        else if (!targets.empty())
          added.push_back(file);
      }
    }
    return leading;
  }

 private:
  void NoteNames(const CodeFile& code) {
    sources_[code.id].insert(code.id);
    const auto note = [&](std::string_view name) { declarers_[name].insert(code.id); };
    for (const Class& type : code.classes) note(type.name);
    for (const Variable& field : code.classes.back().fields) note(field.name);
    for (const Function& function : code.classes.back().functions) note(function.name);
    for (const Import& import : code.imports) {
      if (import.alias.starts_with(kExported)) note(std::string_view(import.alias).substr(kExported.size()));
    }
  }

  void PassOnByExports() {
    for (int round = 0, changes = 1; changes > 0 && round < kMostRounds; ++round) {
      changes = 0;
      for (const auto& [file, edges] : edges_) {
        for (const Edge& edge : edges) {
          const auto passed = edge.is_export ? sources_.find(edge.target) : sources_.end();
          if (passed == sources_.end()) continue;
          for (const FileId source : passed->second) changes += sources_[file].insert(source).second ? 1 : 0;
          if (Contains(edge.names, " as ")) renaming_.insert(file);
        }
      }
    }
  }

  /// Adds the leading files whose names the import takes.
  void AddSources(const Edge& edge, std::set<FileId>& targets) const {
    const auto sources = sources_.find(edge.target);
    if (sources == sources_.end()) return;
    if (sources->second.contains(edge.target)) targets.insert(edge.target);
    if (edge.names.empty() || renaming_.contains(edge.target))
      return targets.insert(sources->second.begin(), sources->second.end());
    for (auto word = edge.names.begin(); (word = std::find_if(word, edge.names.end(), IsInWord)) != edge.names.end();) {
      const auto end = std::find_if_not(word, edge.names.end(), IsInWord);
      const auto declarers = declarers_.find(std::string_view(std::exchange(word, end), end));
      if (declarers != declarers_.end())
        std::ranges::set_intersection(declarers->second, sources->second, std::inserter(targets, targets.end()));
    }
  }

  Loader& loader_;
  /// The files that use a library. One that handles a framework's records need not mention Kafka.
  std::vector<FileId> users_;
  std::map<FileId, std::vector<Edge>> edges_;
  /// The leading files whose names a file exports, its own included.
  std::map<FileId, std::set<FileId>> sources_;
  std::map<std::string_view, std::set<FileId>> declarers_;
  /// Files that export a leading file's name as another.
  std::set<FileId> renaming_;
};

std::set<FileId> ReachedFrom(FileId start, const std::map<FileId, std::set<FileId>>& imports) {
  std::set<FileId> reached;
  for (std::vector<FileId> left = {start}; !left.empty();) {
    const std::set<FileId>& targets = imports.at(left.back());
    left.pop_back();
    std::ranges::copy_if(targets, std::back_inserter(left), [&](FileId each) { return reached.insert(each).second; });
  }
  return reached;
}

}  // namespace

Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning) {
  Codebase code = {.new_units = [&](const Module& module, std::string_view /*start*/) {
    return std::make_unique<Modules>(loader, module, stated, Rows());
  }};
  const auto uses_library = [&](const SourceFile* file) { return ScanFile(loader, stated, file->id).uses_library; };
  if (std::ranges::none_of(mentioning, uses_library)) return code;
  const std::map<FileId, std::set<FileId>> imports = ImportGraph(loader, stated).Leading();
  std::set<FileId> imported;
  for (const auto& [file, targets] : imports) imported.insert(targets.begin(), targets.end());
  for (const auto& [file, targets] : imports) {
    const CodeFile& facts = loader.ReadCode(file);
    if (facts.problem) loader.Report(*facts.problem);
    const ClassRef unit = code.units.emplace_back(UnitOf(facts));
    code.files.insert(file);
    const auto marks = [&](std::string_view mark) { return Contains(loader.Text(file), mark); };
    if (imported.contains(file) && std::ranges::none_of(kStartMarks, marks)) continue;
    Start& start = code.starts.emplace_back(Start{file, unit});
    for (const FileId each : ReachedFrom(file, imports)) start.imported.push_back(UnitOf(loader.ReadCode(each)));
  }
  return code;
}

}  // namespace kafkalint::javascript
