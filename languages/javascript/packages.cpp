#include "languages/javascript/packages.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint::javascript {
namespace {

constexpr int kLongestExtends = 8;
constexpr std::string_view kEndings[] = {".ts",  ".js",  ".mts", ".mjs",      ".cts",      ".cjs",
                                         ".tsx", ".jsx", "",     "/index.ts", "/index.js", ".json"};

/// The first path in an entry of `exports` or `imports`, which may have one for each condition.
std::string_view TargetOf(const Node& entry) {
  for (const Node& child : entry.children) {
    if (const std::string_view target = child.key == "types" ? "" : TargetOf(child); !target.empty()) return target;
  }
  return entry.text;
}

/// A tsconfig.json may have a comma after the last item.
std::string WithoutLastCommas(std::string_view json) {
  std::string text(json);
  for (std::size_t comma = text.find(','); comma != std::string::npos; comma = text.find(',', comma + 1)) {
    std::size_t next = text.find_first_not_of(" \t\r\n", comma + 1);
    for (int comments = 0; next < text.size() && text[next] == '/' && comments < 200; ++comments)
      next = text.find_first_not_of(" \t\r\n", text.find('\n', next));
    if (next < text.size() && (text[next] == '}' || text[next] == ']')) text[comma] = ' ';
  }
  return text;
}

/// What a target becomes where the specifier fits a pattern such as "@app/*".
std::optional<std::string> Substituted(std::string_view pattern, std::string_view specifier, std::string_view target) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == specifier ? std::optional(std::string(target)) : std::nullopt;
  if (specifier.size() + 1 < pattern.size() || !specifier.starts_with(pattern.substr(0, star)) ||
      !specifier.ends_with(pattern.substr(star + 1)))
    return std::nullopt;
  return ReplaceAll(target, "*", specifier.substr(star, specifier.size() + 1 - pattern.size()));
}

}  // namespace

std::string_view PackageOf(std::string_view specifier) {
  return specifier.substr(0, specifier.find('/', specifier.starts_with('@') ? specifier.find('/') + 1 : 0));
}

Packages::Packages(Loader& loader) : loader_(loader) {
  for (const SourceFile& file : loader.Below("")) {
    const std::string_view name = FileName(file.path);
    if (name == "package.json" && Json(&file)["name"].IsScalar())
      named_.emplace(Json(&file)["name"].text, Folder(file.path));
    if (!IsAmong(name, "tsconfig.json jsconfig.json tsconfig.base.json")) continue;
    std::vector<Alias>& aliases = aliases_[Folder(file.path)];
    ReadAliases(file, 0, aliases);
    const auto fixed_part = [](const Alias& alias) { return alias.pattern.find('*'); };
    std::ranges::stable_sort(aliases, std::greater(), fixed_part);
  }
}

const Node& Packages::Json(const SourceFile* file) const {
  static const Node kNone;
  if (file == nullptr) return kNone;
  const Document* document = &loader_.ReadDocument(file->id, Syntax::kJson);
  if (document->problem && FileName(file->path) != "package.json") {
    const Node mended = {
        .kind = Node::Kind::kScalar, .text = WithoutLastCommas(loader_.Text(file->id)), .span = {file->id}};
    document = &loader_.ReadEmbedded(mended, Syntax::kJson);
  }
  return document->roots.empty() ? kNone : document->roots[0];
}

void Packages::ReadAliases(const SourceFile& config, int depth, std::vector<Alias>& aliases) const {
  const Node& root = Json(&config);
  const Node& options = root["compilerOptions"];
  const std::string base = JoinPath(Folder(config.path), options["baseUrl"].text).value_or("");
  for (const Node& entry : options["paths"].children) {
    Alias& alias = aliases.emplace_back(Alias{entry.key});
    for (const Node& target : entry.children) alias.targets.push_back(JoinPath(base, target.text).value_or(""));
  }
  if (options["baseUrl"]) aliases.push_back({"*", {JoinPath(base, "*").value_or("")}});
  const SourceFile* parent = FileAt(Folder(config.path), root["extends"].text);
  if (root["extends"].IsScalar() && parent != nullptr && depth < kLongestExtends)
    ReadAliases(*parent, depth + 1, aliases);
}

/// TypeScript's imports name the JavaScript file that it will write.
const SourceFile* Packages::FileAt(std::string_view folder, std::string_view relative) const {
  std::optional<std::string> path = JoinPath(folder, relative);
  if (!path) return nullptr;
  if (IsAmong(Extension(*path), "js mjs cjs jsx")) path->erase(path->rfind('.'));
  for (const std::string_view ending : kEndings) {
    const std::string_view rest = path->empty() && ending.starts_with('/') ? ending.substr(1) : ending;
    if (const SourceFile* file = loader_.Find(*path + std::string(rest))) return file;
  }
  return nullptr;
}

/// A package names its compiled files, whose sources usually lie at the same place below `src`.
const SourceFile* Packages::InPackage(std::string_view folder, std::string_view subpath) const {
  const Node& manifest = Json(loader_.Find(JoinPath(folder, "package.json").value_or("")));
  std::vector<std::string> targets;
  for (const Node& entry : manifest[subpath.starts_with('#') ? "imports" : "exports"].children) {
    if (std::optional<std::string> target = Substituted(entry.key, subpath, TargetOf(entry)))
      targets.push_back(*std::move(target));
  }
  if (subpath == "." && manifest["main"].IsScalar()) targets.push_back(manifest["main"].text);
  targets.emplace_back(subpath);
  for (const std::string& target : targets) {
    std::string source = JoinPath("", target).value_or("");
    for (const std::string_view step : Split(std::string_view(target), '/')) {
      if (IsAmong(step, "dist build lib out esm cjs") && source.starts_with(step)) source.erase(0, step.size() + 1);
    }
    for (const std::string& path : {target, "src/" + source, "./" + source}) {
      if (const SourceFile* file = FileAt(folder, path)) return file;
    }
  }
  return nullptr;
}

const SourceFile* Packages::Search(std::string_view folder, std::string_view specifier) const {
  if (specifier.starts_with('.')) {
    const SourceFile* file = FileAt(folder, specifier);
    const std::optional<std::string> package = JoinPath(folder, specifier);
    return file == nullptr && package ? InPackage(*package, ".") : file;
  }
  for (std::string_view above = folder;; above = Folder(above)) {
    const auto aliases = aliases_.find(above);
    for (const Alias& alias : aliases != aliases_.end() ? aliases->second : std::span<const Alias>()) {
      for (const std::string& target : alias.targets) {
        const std::optional<std::string> path = Substituted(alias.pattern, specifier, target);
        const SourceFile* file = path ? FileAt("", *path) : nullptr;
        // `config` beside a folder `config/default.json` is the library, so only code is found by a base folder.
        if (file != nullptr && (alias.pattern != "*" || Extension(file->path) != "json")) return file;
      }
    }
    if (const SourceFile* file = specifier.starts_with('#') ? InPackage(above, specifier) : nullptr) return file;
    if (above.empty()) break;
  }
  const std::string_view name = PackageOf(specifier);
  // Separate projects of one repository may each have a package of this name.
  std::optional<std::string_view> nearest;
  const auto shared = [&](std::string_view other) { return std::ranges::mismatch(other, folder).in1 - other.begin(); };
  for (auto [each, end] = named_.equal_range(name); each != end; ++each) {
    if (!nearest || shared(each->second) > shared(*nearest)) nearest = each->second;
  }
  // An application may be named like the library that it uses.
  if (!nearest || (specifier == name && IsInside(folder, *nearest)) || folder == *nearest) return nullptr;
  return InPackage(*nearest, "." + std::string(specifier.substr(name.size())));
}

const SourceFile* Packages::Resolve(FileId from, std::string_view specifier) const {
  const std::string_view folder = Folder(loader_.Path(from));
  if (specifier.starts_with("node:")) return nullptr;
  return found_.Of({folder, std::string(specifier)}, [&] { return Search(folder, specifier); });
}

}  // namespace kafkalint::javascript
