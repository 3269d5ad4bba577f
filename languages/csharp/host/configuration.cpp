#include "languages/csharp/host/configuration.h"

#include <algorithm>

#include "kafka/values.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

namespace kafkalint::csharp {
namespace {

/// A larger file is data, and not settings.
constexpr std::size_t kMostLines = 20'000;

PropertyName ParsePath(std::string_view path) {
  PropertyName name;
  for (const std::string_view element : Split(path, ':')) name.push_back({std::string(element)});
  return name;
}

/// A dot is an ordinary letter here, so it must not look like the end of an element.
std::string UniformPath(std::string_view path) { return ReplaceAll(ReplaceAll(Lower(path), ".", "\x01"), ":", "."); }

constexpr Naming kPathNaming = {
    .parse_key = ParsePath,
    .parse_variable = [](std::string_view variable) { return ParsePath(ReplaceAll(variable, "__", ":")); },
    .uniform =
        [](std::span<const NameElement> name) {
          std::string uniform;
          for (const NameElement& element : name)
            uniform += (&element == name.data() ? "" : ".") + UniformPath(element.text);
          return uniform;
        },
    .uniform_of_key = UniformPath,
    .want = [](std::string_view key) { return WantedName{std::string(key), UniformPath(key)}; },
    .is_relaxed = [](std::string_view /*key*/) { return true; }};

/// .NET has no placeholders, but a pipeline often replaces a token or an empty value in the file.
Value UnlessStandIn(Value value) {
  if (!value.IsKnown() || (!value.text.empty() && !IsStandIn(value) && !Contains(value.text, "${"))) return value;
  return Value::Unknown({Cause::kFilledLater}, value.span);
}

void Flatten(const Node& node, const std::string& path, Span key_span, PropertySource& source) {
  if (source.properties().size() > kMostLines) return;
  if (!node.IsMap() && !node.IsList()) {
    source.Add({path, key_span, UnlessStandIn(node.IsScalar() ? node.ToValue() : Value::Known("", node.span))});
    return;
  }
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    const Node& child = node.children[i];
    Flatten(child, (path.empty() ? "" : path + ":") + (node.IsList() ? std::to_string(i) : child.key),
            node.IsList() ? child.span : child.key_span, source);
  }
}

/// A pipeline may make JSON of it by filling in a token, so bad syntax is no error.
void ReportUnreadable(Loader& loader, FileProblem problem) {
  if (!problem.span.InSource() || !ContainsIgnoreCase(loader.Text(problem.span.file), "kafka")) return;
  if (problem.kind == FileProblem::Kind::kSyntax) {
    problem.kind = FileProblem::Kind::kUnreadable;
    problem.help = "mend the syntax, unless a pipeline does; .NET does not start with this file";
  }
  loader.Report(std::move(problem));
}

}  // namespace

Configuration::Configuration(Loader& loader) : resolver_(loader, kPathNaming, {}) {}

PropertySource& Configuration::NewSource() {
  PropertySource& source = sources_.emplace_back(kPathNaming);
  resolver_.sources.insert(resolver_.sources.begin(), &source);
  return source;
}

void Configuration::AddJsonFile(Call& call, const Value& path) {
  const std::string_view name = FileName(path.text);
  if (path.certainty == Certainty::kUnknown || name.find(kHole) != std::string_view::npos)
    return AddUnseen({Cause::kUnknownImport, "a settings file"}, call.span);
  const Document* document = FindProgramFile(call, path, Syntax::kJson, Guessing::kNever);
  const Workload* workload = call.run.recorder().application().workload;
  const auto hides_it = [&](const MountedFile& mount) { return FileName(mount.path) == name; };
  // A file that is not the repository's is mounted, or is put there later.
  if (document == nullptr && (!name.starts_with("appsettings.") || Contains(path.text, "/") ||
                              (workload != nullptr && std::ranges::any_of(workload->files, hides_it))))
    return AddUnseen({Cause::kNotFound, std::string(name)}, call.span);
  if (document == nullptr) return;
  if (document->problem || document->is_template) AddUnseen({Cause::kUnreadable, std::string(name)}, call.span);
  if (document->problem && !document->is_template) ReportUnreadable(call.run.program().loader(), *document->problem);
  PropertySource& source = NewSource();
  for (const Node& root : document->roots) Flatten(root, "", root.span, source);
  if (source.properties().size() > kMostLines) AddUnseen({Cause::kLimit, std::string(name)}, call.span);
}

void Configuration::AddVariables(Call& call, const Value& prefix) {
  if (!prefix.IsKnown()) return AddUnseen({Cause::kAddedBy, "the environment"}, call.span);
  variable_prefix_ = ReplaceAll(prefix.text, ":", "__");
  PropertySource& source = NewSource();
  for (const Setting& variable : Environment(call).object->settings) {
    if (!Lower(variable.key).starts_with(Lower(*variable_prefix_))) continue;
    const Value value = variable.value.IsKnown()              ? UnlessStandIn(variable.value)
                        : Contains(variable.value.text, "${") ? Value()
                                                              : variable.value;
    source.Add({variable.key.substr(variable_prefix_->size()), variable.key_span, value, true});
  }
  const Workload* workload = call.run.recorder().application().workload;
  if (workload != nullptr && workload->variables.visibility() == Visibility::kOpen && !gap_)
    gap_ = workload->variables.gap();
}

void Configuration::AddCommandLine(Call& call) {
  const Workload* workload = call.run.recorder().application().workload;
  if (workload == nullptr) return;
  PropertySource& source = NewSource();
  const std::vector<Value>& words = workload->command;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i].text;
    const std::size_t start = word.starts_with("--") ? 2 : word.starts_with('/') ? 1 : 0;
    const std::size_t equals = word.find('=');
    const bool takes_next = equals == std::string::npos && start == 2 && i + 1 < words.size();
    if ((equals == std::string::npos && !takes_next) || Contains(word.substr(0, equals), " ")) continue;
    const Span key = words[i].span;
    Value value = words[takes_next ? ++i : i];
    if (!takes_next) value.text.erase(0, equals + 1);
    // A command is split at its blanks, so a bare word after it may be the rest of the value.
    if (i + 1 < words.size() && words[i + 1].text.find_first_of("-/") != 0 && !Contains(words[i + 1].text, "="))
      value = Value::Unknown({Cause::kCommandLine}, value.span);
    source.Add({word.substr(start, equals - start), key, UnlessStandIn(std::move(value))});
  }
}

void Configuration::AddEntries(const Datum& map) {
  const Settings entries = SettingsOf(map, map.value.span);
  if (entries.visibility() == Visibility::kOpen) AddUnseen(entries.gap().cause, entries.gap().span);
  PropertySource& source = NewSource();
  for (const Setting& entry : entries) source.Add({entry.key, entry.key_span, entry.value});
}

void Configuration::AddUnseen(Cause cause, Span where) {
  if (!gap_) gap_ = Value::Unknown(std::move(cause), where);
}

void Configuration::Clear() {
  resolver_.sources.clear();
  gap_.reset();
  variable_prefix_.reset();
}

std::optional<Setting> Configuration::Line(const std::string& path, Span reader) {
  requests_.try_emplace(Lower(path), Request{path, reader});
  std::optional<Setting> line = resolver_.Bind(path, reader);
  if (line && gap_) line->value = AsFallback({line->value}, gap_->cause).value;
  return line;
}

Datum Configuration::Read(Call& call, const std::string& path) {
  const std::optional<Setting> line = Line(path, call.span);
  const std::string variable = variable_prefix_.value_or("") + ReplaceAll(path, ":", "__");
  if (!line) {
    if (variable_prefix_) return EnvironmentVariable(call, KnownDatum(variable, call.span));
    return {.value = Value::Unknown({Cause::kLookUp, path}, call.span), .may_be_unset = true};
  }
  Datum value = {.value = line->value, .may_be_unset = line->value.cause.kind == Cause::kFilledLater};
  NoteOrigin(value.value, Value::Unknown({}, call.span));
  if (!variable_prefix_ || !value.IsScalar() || call.run.recorder().application().workload != nullptr) return value;
  // No deployment is known, so a value that chooses what the program does may be another.
  const Choice* assumed = call.run.recorder().alternatives().Assumed(Choice::Kind::kVariable, variable);
  if (assumed == nullptr) return AsFallback(std::move(value), {Cause::kVariable, variable});
  return assumed->answer.empty() ? value : EnvironmentVariable(call, KnownDatum(variable, call.span));
}

std::vector<std::string> Configuration::ChildrenOf(const std::string& path) const {
  std::vector<std::string> names;
  if (path.empty()) {
    std::map<std::string, std::string> tops;
    for (const PropertySource* source : resolver_.sources) {
      for (const Property& line : source->properties()) tops.try_emplace(Lower(line.name[0].text), line.name[0].text);
    }
    for (auto& [lower, name] : tops) names.push_back(std::move(name));
  } else {
    for (NameElement& name : resolver_.NamesBelow(path)) names.push_back(std::move(name.text));
  }
  std::ranges::sort(names, {}, [](const std::string& name) {
    return std::pair(ParseInteger(name).value_or(INT64_MAX), Upper(name));
  });
  return names;
}

}  // namespace kafkalint::csharp
