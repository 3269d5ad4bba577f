#include "frameworks/micronaut/settings/environment.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frameworks/micronaut/settings/naming.h"
#include "model/limits.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/settings/sources.h"

namespace kafkalint::micronaut {
namespace {

constexpr std::size_t kMostEnvironments = 64;
constexpr std::string_view kExtensions[] = {"yml", "yaml", "properties", "toml", "json", "groovy", "conf"};
constexpr PlaceholderSyntax kPlaceholders = {.random_prefix = "random.", .chains_defaults = true};

/// Nothing for Groovy and HOCON, which are not read.
std::optional<Syntax> SyntaxOfFile(std::string_view path) {
  const std::string_view extension = Extension(path);
  if (extension == "properties") return Syntax::kProperties;
  if (extension == "toml") return Syntax::kToml;
  if (extension == "json") return Syntax::kJson;
  return IsAmong(extension, "yml yaml") ? std::optional(Syntax::kYaml) : std::nullopt;
}

/// Micronaut keeps a list of scalars as one value, which a placeholder can stand for.
Property WholeList(const PropertySource& source, const Property& first) {
  Property list = {first.key.substr(0, first.key.rfind('[')), first.key_span, first.value};
  const std::vector<const Property*> items = source.FindItems(kNaming.want(list.key));
  if (items.size() > kMostSettings) {
    list.value = Value::Unknown({Cause::kLimit, "the length of the list"}, first.value.span);
    return list;
  }
  for (std::size_t i = 1; i < items.size(); ++i)
    list.value =
        Concatenate(Concatenate(list.value, Value::Known(","), first.value.span), items[i]->value, first.value.span);
  list.value.type = ValueType::kList;
  return list;
}

/// A later document of the file wins over an earlier one.
PropertySource Flattened(const Document& document, Syntax syntax) {
  PropertySource all(kNaming);
  for (const Node& root : document.roots) {
    const PropertySource one = FlattenDocument(root, syntax, kNaming);
    for (const Property& line : one.properties()) {
      if (!line.name.back().IsIndex()) all.Add(line);
      if (line.key.ends_with("[0]")) all.Add(WholeList(one, line));
    }
  }
  if (document.roots.size() > 1) {
    for (Property& line : all.properties()) line.duplicates.clear();
  }
  return all;
}

void OpenGap(Launch& launch, Cause cause, Span where) {
  if (!launch.resolver.gap) launch.resolver.gap = Value::Unknown(std::move(cause), where);
}

void AddOnce(std::vector<std::string>& names, const std::string& name) {
  std::erase(names, name);
  if (!name.empty()) names.push_back(name);
}

/// The value of a JVM option, and that of the variable with its name. Micronaut takes both.
std::vector<Value> OptionAndVariable(const Workload* workload, std::string_view key) {
  std::vector<Value> values;
  if (workload == nullptr) return values;
  const PropertySource options = JvmOptionsOf(*workload, kNaming);
  if (const Property* option = options.FindExactly(key)) values.push_back(option->value);
  if (const Setting* variable = workload->variables.Find(Upper(ReplaceAll(key, ".", "_"))))
    values.push_back(variable->value);
  return values;
}

std::vector<std::string> DeducedEnvironments(const Workload* workload) {
  const auto is_off = [](const Value& value) { return value.AsBool() == false; };
  if (workload == nullptr || std::ranges::any_of(OptionAndVariable(workload, "micronaut.env.deduction"), is_off))
    return {};
  if (workload->variables.Find("KUBERNETES_SERVICE_HOST") != nullptr) return {"k8s", "cloud"};
  if (workload->variables.Find("VCAP_SERVICES") != nullptr) return {"pcf", "cloud"};
  if (workload->variables.Find("DYNO") != nullptr) return {"heroku", "cloud"};
  return {};
}

const MountedFile* MountedAt(const Workload* workload, std::string_view path) {
  for (const MountedFile& file : workload != nullptr ? workload->files : std::span<const MountedFile>()) {
    if (path.starts_with('/') ? file.path == path : file.path.ends_with(fmt::format("/{}", path))) return &file;
  }
  return nullptr;
}

}  // namespace

bool IsApplicationFile(std::string_view path) {
  const std::string_view stem = Stem(path);
  return stem.substr(0, stem.find('-')) == "application" && IsAmong(Extension(path), "yml yaml properties");
}

/// The class path yields only its first file of a name, which wins over one in the folder `config`.
std::vector<const SourceFile*> Launcher::FilesNamed(const std::string& stem) const {
  std::vector<const SourceFile*> files;
  for (const bool on_class_path : {true, false}) {
    for (const std::string_view extension : kExtensions) {
      const std::string name = fmt::format("{}.{}", stem, extension);
      const SourceFile* file =
          on_class_path ? program_.FindResource(name)
                        : program_.loader().Find(JoinPath(program_.module().folder, "config/" + name).value_or(""));
      if (file != nullptr) files.push_back(file);
    }
  }
  return files;
}

std::vector<std::string> Launcher::EnvironmentsWithFiles() const {
  constexpr std::string_view kStart = "application-";
  std::set<std::string> names;
  std::vector<const Module*> parts = program_.module().libraries;
  parts.push_back(&program_.module());
  for (const Module* part : parts) {
    for (const SourceFile* file : part->files) {
      const std::string_view stem = Stem(file->path);
      if (stem.starts_with(kStart) && std::ranges::count(FilesNamed(std::string(stem)), file) > 0)
        names.emplace(stem.substr(kStart.size()));
    }
  }
  return {names.begin(), names.end()};
}

void Launcher::AddFile(const SourceFile& file, Launch& launch) {
  const std::optional<Syntax> syntax = SyntaxOfFile(file.path);
  const std::string name(FileName(file.path));
  if (!syntax) return OpenGap(launch, {Cause::kUnsupportedForm, name}, {file.id});
  const Document& document = program_.loader().ReadDocument(file.id, *syntax);
  if (document.problem) {
    if (file.mentions_kafka && !document.is_template) program_.loader().Report(*document.problem);
    OpenGap(launch, {document.is_template ? Cause::kTemplate : Cause::kUnreadable, name}, document.problem->span);
  }
  auto found = files_.find(file.id);
  if (found == files_.end()) found = files_.emplace(file.id, Flattened(document, *syntax)).first;
  launch.resolver.sources.push_back(&found->second);
}

/// Of two formats in one folder, the order of the class path decides which wins.
void Launcher::AddFiles(const std::string& stem, Launch& launch) {
  std::vector<const PropertySource*>& sources = launch.resolver.sources;
  const std::size_t first = sources.size();
  for (const SourceFile* file : FilesNamed(stem)) AddFile(*file, launch);
  if (sources.size() < first + 2) return;
  const auto folder = [&](const Property& line) { return Folder(program_.loader().Path(line.key_span.file)); };
  PropertySource& contested = others_.emplace_back(kNaming);
  for (const Property& line : sources[first]->properties()) {
    const Property* rival = sources[first + 1]->FindExactly(line.key);
    if (rival != nullptr && rival->value.text != line.value.text && folder(*rival) == folder(line))
      contested.Add({line.key, line.key_span, Value::Unknown({Cause::kGivenTwice, line.key}, line.value.span)});
  }
  sources.insert(sources.begin() + static_cast<std::ptrdiff_t>(first), &contested);
}

/// Those of `micronaut.config.files`, of which a later one wins.
void Launcher::AddNamedFiles(const Value& list, Launch& launch) {
  std::vector<Value> paths = list.AsList();
  std::ranges::reverse(paths);
  for (const Value& written : paths) {
    std::string_view path = written.text;
    const bool on_class_path = path.starts_with("classpath:");
    if (on_class_path || path.starts_with("file:")) path.remove_prefix(path.find(':') + 1);
    const MountedFile* mount = on_class_path ? nullptr : MountedAt(launch.workload, path);
    const std::optional<Syntax> syntax = SyntaxOfFile(path);
    const Document* mounted = mount != nullptr && syntax ? mount->Read(program_.loader(), *syntax) : nullptr;
    const SourceFile* resource = on_class_path ? program_.FindResource(path) : nullptr;
    if (mounted != nullptr && !mounted->problem) {
      launch.resolver.sources.push_back(&others_.emplace_back(Flattened(*mounted, *syntax)));
    } else if (resource != nullptr) {
      AddFile(*resource, launch);
    } else if (!written.Is("")) {
      OpenGap(launch, {Cause::kAddedBy, "micronaut.config.files"}, list.span);
    }
  }
}

/// Consul, Vault and the like give properties once a `bootstrap` file turns their client on.
void Launcher::AddConfigServer(Launch& launch) {
  Launch bootstrap = {.resolver = {program_.loader(), kNaming, kPlaceholders}};
  for (auto name = launch.environments.rbegin(); name != launch.environments.rend(); ++name)
    AddFiles("bootstrap-" + *name, bootstrap);
  AddFiles("bootstrap", bootstrap);
  std::ranges::copy(bootstrap.resolver.sources, std::back_inserter(launch.resolver.sources));
  const std::optional<Value> is_on = launch.resolver.Get("micronaut.config-client.enabled", {});
  if (is_on && is_on->AsBool() != false) OpenGap(launch, {Cause::kSuppliedBy, "a config server"}, is_on->span);
  if (const Property* line = launch.resolver.FindForPlaceholder("micronaut.config.import"))
    OpenGap(launch, {Cause::kAddedBy, line->key}, line->key_span);
}

void Launcher::ChooseEnvironments(std::span<const std::string> chosen, Launch& launch) const {
  std::vector<std::string> stated(chosen.begin(), chosen.end());
  for (const Value& list : OptionAndVariable(launch.workload, "micronaut.environments")) {
    if (!list.IsKnown()) OpenGap(launch, {Cause::kUnknownProfiles}, list.span);
    for (const Value& name : list.AsList()) AddOnce(stated, name.IsKnown() ? name.text : "");
  }
  for (const std::string& name : coded_.fixed) AddOnce(stated, name);
  launch.environments = DeducedEnvironments(launch.workload);
  if (stated.empty() && launch.environments.empty() && !launch.resolver.gap) stated = coded_.fallback;
  for (const std::string& name : stated) AddOnce(launch.environments, name);
  std::ranges::copy_if(launch.environments, std::back_inserter(launch.profiles), [&](const std::string& name) {
    return std::ranges::count(stated, name) + std::ranges::count(coded_.required, name) > 0 ||
           !FilesNamed("application-" + name).empty();
  });
}

Launch Launcher::Load(const Workload* workload, std::span<const std::string> chosen) {
  Launch launch = {.workload = workload, .resolver = {program_.loader(), kNaming, kPlaceholders}};
  ChooseEnvironments(chosen, launch);
  const auto add = [&](PropertySource source) {
    launch.resolver.sources.push_back(&others_.emplace_back(std::move(source)));
  };
  if (workload != nullptr) {
    add(ArgumentsOf(*workload, kNaming));
    if (const Setting* json = workload->variables.Find("MICRONAUT_APPLICATION_JSON")) {
      const Node text = {.kind = Node::Kind::kScalar, .text = json->value.text, .span = json->value.span};
      if (json->value.IsKnown()) add(Flattened(program_.loader().ReadEmbedded(text, Syntax::kJson), Syntax::kJson));
      if (!json->value.IsKnown()) OpenGap(launch, {Cause::kAddedBy, json->key}, json->key_span);
    }
    add(JvmOptionsOf(*workload, kNaming));
    add(VariablesOf(*workload, kNaming));
  }
  const std::vector<Value> lists = OptionAndVariable(workload, "micronaut.config.files");
  std::for_each(lists.rbegin(), lists.rend(), [&](const Value& list) { AddNamedFiles(list, launch); });
  for (auto name = launch.environments.rbegin(); name != launch.environments.rend(); ++name)
    AddFiles("application-" + *name, launch);
  AddFiles("application", launch);
  AddConfigServer(launch);
  if (coded_.gap) OpenGap(launch, coded_.gap->cause, coded_.gap->span);
  if (workload != nullptr && workload->variables.visibility() == Visibility::kOpen)
    OpenGap(launch, workload->variables.gap().cause, workload->variables.gap().span);
  return launch;
}

std::vector<Launch> Launcher::All(const ModuleInputs& inputs) {
  std::vector<Launch> launches;
  const auto has = [](const Launch& launch, const std::string& name) {
    return std::ranges::count(launch.environments, name) > 0;
  };
  for (const Workload* workload : inputs.workloads) {
    Launch launch = Load(workload);
    if (std::ranges::all_of(inputs.profiles, [&](const std::string& name) { return has(launch, name); }))
      launches.push_back(std::move(launch));
  }
  if (!inputs.profiles.empty()) {
    if (launches.empty()) launches.push_back(Load(nullptr, inputs.profiles));
    return launches;
  }
  if (Launch plain = Load(nullptr); std::ranges::count(launches, plain.profiles, &Launch::profiles) == 0)
    launches.push_back(std::move(plain));
  std::vector<std::string> wanted = EnvironmentsWithFiles();
  wanted.insert(wanted.end(), coded_.required.begin(), coded_.required.end());
  for (const std::string& name : wanted) {
    if (std::ranges::any_of(launches, [&](const Launch& launch) { return has(launch, name); })) continue;
    if (launches.size() >= inputs.workloads.size() + kMostEnvironments) {
      program_.loader().Report(
          {FileProblem::Kind::kLimit,
           fmt::format("only the first {} environments are judged; choose others with --profile", kMostEnvironments),
           {files_.empty() ? program_.module().files.front()->id : files_.begin()->first}});
      break;
    }
    Launch& launch = launches.emplace_back(Load(nullptr, {&name, 1}));
    if (name == "test") OpenGap(launch, {Cause::kAddedBy, "the tests that start this profile"}, {});
  }
  return launches;
}

std::vector<FileId> Launcher::FilesRead() const {
  std::vector<FileId> files;
  files.reserve(files_.size());
  for (const auto& [file, source] : files_) files.push_back(file);
  return files;
}

std::vector<const PropertySource*> Launcher::Documents() const {
  std::vector<const PropertySource*> documents;
  documents.reserve(files_.size() + others_.size());
  for (const auto& [file, source] : files_) documents.push_back(&source);
  for (const PropertySource& source : others_) documents.push_back(&source);
  return documents;
}

}  // namespace kafkalint::micronaut
