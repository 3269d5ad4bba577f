#include "resolve/coverage/manifests.h"

#include <re2/re2.h>

#include <algorithm>
#include <unordered_map>

#include "model/path.h"
#include "model/text.h"
#include "resolve/coverage/choices.h"
#include "resolve/coverage/text_lines.h"

namespace kafkalint {
namespace {

struct ManifestFormat {
  std::string_view ecosystem;
  /// Choices of the file's name. One that starts with a dot is an extension.
  std::string_view names;
  /// Its group is a package's name. Empty for a document that lists them under `kDependencyKeys`.
  std::string_view pattern;
};

constexpr ManifestFormat kManifestFormats[] = {
    {"JavaScript or TypeScript", "package.json|deno.json"},
    {"Rust", "Cargo.toml"},
    {"PHP", "composer.json"},
    {"Dart", "pubspec.yaml"},
    {"Python", "pyproject.toml|Pipfile"},
    {"Python", "requirements.txt|requirements.in", R"(^([\w.-]+(?:\[[^\]]*\])?))"},
    {"Python", "setup.py", R"(["']([\w.-]+(?:\[[^\]]*\])?)\s*[<>=~!]=)"},
    {"Go", "go.mod", R"(^(?:require\s+)?(\S+/\S+)\s+v\S+$)"},
    {"C#", ".csproj|packages.config", R"((?:PackageReference\s+Include|package\s+id)="([^"]+))"},
    {".NET", ".fsproj|.vbproj", R"((?:PackageReference\s+Include|package\s+id)="([^"]+))"},
    {"Scala", "build.sbt", R"(%\s*"([a-z][^"]*)\"\s*%\s*[\w."-]+\W*$)"},
    {"Clojure", "project.clj|deps.edn", R"(([\w.-]+(?:/[\w.-]+)?)\s+(?:"\d|\{:mvn))"},
    {"Ruby", "Gemfile|.gemspec", R"((?:^gem|add_(?:runtime_)?dependency)[\s(]+["']([^"']+))"},
    {"Elixir", "mix.exs", R"(\{:(\w+),)"},
    {"Erlang", "rebar.config", R"(\{(\w+),\s*(?:"|\{git))"},
    {"Swift", "Package.swift", R"(\.package\(.*/([\w-]+))"},
    {"Perl", "cpanfile", R"(^requires\s+["']([^"']+))"},
};

constexpr std::string_view kDependencyKeys = "dependencies|optionalDependencies|imports|require|packages";
/// The tables that may hold one of those keys.
constexpr std::string_view kOuterKeys = "project|tool|poetry";
/// For a document that does not parse, where any key may name a package.
constexpr std::string_view kAnyKey = R"(([@\w./-]+)[^\w:=,]*[:=])";

const ManifestFormat* ManifestFormatOf(std::string_view path) {
  // Every file of the repository is asked about.
  static const auto kByName = [] {
    std::unordered_map<std::string_view, const ManifestFormat*> formats;
    for (const ManifestFormat& format : kManifestFormats) {
      for (const std::string_view name : Split(format.names, '|')) formats.emplace(name, &format);
    }
    return formats;
  }();
  const std::string_view name = FileName(path);
  auto found = kByName.find(name);
  if (found == kByName.end()) found = kByName.find(name.substr(std::min(name.rfind('.'), name.size())));
  return found != kByName.end() ? found->second : nullptr;
}

void AddListed(const Node& table, std::vector<Package>& packages) {
  for (const Node& entry : table.children) {
    if (IsChoice(entry.key, kOuterKeys)) AddListed(entry, packages);
    if (!IsChoice(entry.key, kDependencyKeys)) continue;
    for (const Node& item : entry.children) {
      const std::string name = entry.IsMap() ? item.key : item.text.substr(0, item.text.find_first_of(" <>=~!;(@"));
      if (IsKafkaPackage(name)) packages.push_back({name, entry.IsMap() ? item.key_span : item.span});
    }
  }
}

void AddMatches(const TextLines& text, std::string_view pattern, std::vector<Package>& packages) {
  const RE2 expression(re2::StringPiece(pattern.data(), pattern.size()), RE2::Latin1);
  for (const std::string_view line : text.Lines()) {
    if (HasChoice(line, "% Test|% \"test\"|:test")) continue;
    re2::StringPiece rest(line.data(), line.size());
    for (re2::StringPiece match; RE2::FindAndConsume(&rest, expression, &match);) {
      const std::string_view name(match.data(), match.size());
      if (IsKafkaPackage(name)) packages.push_back({std::string(name), text.SpanOf(name)});
    }
  }
}

}  // namespace

const Ecosystem* EcosystemOfManifest(std::string_view path) {
  const ManifestFormat* format = ManifestFormatOf(path);
  return format != nullptr ? &EcosystemNamed(format->ecosystem) : nullptr;
}

std::string OwnKafkaPackage(Loader& loader, const SourceFile& manifest) {
  if (!manifest.mentions_kafka || !IsChoice(FileName(manifest.path), "package.json|Cargo.toml")) return "";
  for (const Node& root : loader.ReadDocument(manifest.id, SyntaxOf(manifest.path).value_or(Syntax::kToml)).roots) {
    const std::string& name = (root["package"] ? root["package"] : root)["name"].text;
    if (IsKafkaPackage(name)) return name;
  }
  return "";
}

std::vector<Package> KafkaPackagesIn(Loader& loader, const SourceFile& manifest) {
  const ManifestFormat& format = *ManifestFormatOf(manifest.path);
  std::vector<Package> packages;
  std::string_view pattern = format.pattern;
  if (pattern.empty()) {
    // Every client on npm and Packagist has "kafka" in its name, and a repository may have many such files.
    if (!manifest.mentions_kafka && Extension(manifest.path) == "json") return packages;
    const Document& document = loader.ReadDocument(manifest.id, SyntaxOf(manifest.path).value_or(Syntax::kToml));
    if (!document.problem) {
      for (const Node& root : document.roots) AddListed(root, packages);
      return packages;
    }
    pattern = kAnyKey;
  }
  loader.Scan(manifest.id, [&](std::string_view text) {
    AddMatches(TextLines(manifest.id, text, "#|//|;|%|<!--"), pattern, packages);
  });
  return packages;
}

}  // namespace kafkalint
