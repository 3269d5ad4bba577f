#include "languages/csharp/host/unread_lines.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "kafka/library/key_spelling.h"
#include "kafka/library/library_keys.h"
#include "languages/csharp/evaluator.h"
#include "model/text.h"

namespace kafkalint::csharp {
namespace {

using Kind = Expr::Kind;

std::string PathOfLine(const Property& line) { return line.is_variable ? ReplaceAll(line.key, "__", ":") : line.key; }

std::string_view ParentOf(std::string_view path) { return path.substr(0, path.size() - AfterLast(path, ':').size()); }

bool IsAtOrBelow(std::string_view path, std::string_view section) {
  return section.empty() ||
         (path.starts_with(section) && (path.size() == section.size() || path[section.size()] == ':'));
}

/// Whether the clients that take the setting, which the name spells in any way, have this value.
bool HoldsWithoutIt(const Application& application, std::string_view name, const Value& value) {
  bool holds = false;
  for (const Client& client : application.clients) {
    for (const KnownKey& known : KnownKeys(client.role, client.library)) {
      if (Letters(known.name) != Letters(name)) continue;
      const Value effective = EffectiveValue(client, known.name).value;
      if (!effective.IsKnown() || !value.IsKnown() || !EqualsIgnoreCase(effective.text, value.text)) return false;
      holds = true;
    }
  }
  return holds;
}

bool LooksLikeKafkaSetting(std::string_view name) {
  const std::string letters = Letters(name);
  const auto is_it = [&](const KnownKey& known) { return Letters(known.name) == letters; };
  const auto has = [&](const char* word) { return Contains(letters, word); };
  const Library library = *ParseLibrary("librdkafka");
  return std::ranges::any_of(std::array{"group", "bootstrap", "broker"}, has) ||
         std::ranges::any_of(KnownKeys(Role::kConsumer, library), is_it) ||
         std::ranges::any_of(KnownKeys(Role::kProducer, library), is_it);
}

/// The texts that may name a key in the calls that the run did not reach.
class UnrunKeys {
 public:
  UnrunKeys(CSharpEvaluator& run, const std::string& section) : run_(run) {
    Loader& loader = run.names().loader();
    std::vector<const CodeFile*> files;
    for (const FileOutline& outline : run.names().solution().files()) {
      bool names_it = outline.file->mentions_kafka;
      if (!run.names().IsBuilt(outline)) continue;
      if (!names_it && !Contains(section, "kafka"))
        loader.Scan(outline.file->id, [&](std::string_view text) { names_it = ContainsIgnoreCase(text, section); });
      // A constant elsewhere may hold the key.
      if (names_it || outline.Names("GetSection") || outline.Names("GetValue") || outline.Names("IConfiguration"))
        files.push_back(&loader.ReadCode(outline.file->id));
    }
    for (const CodeFile* file : files) {
      for (const Class& type : file->classes) {
        for (const Function& function : type.functions) Search({file, &type}, function.body);
        for (const Variable& field : type.fields) Search({file, &type}, field.initial);
        for (const Expr& block : type.static_blocks) Search({file, &type}, block);
      }
    }
  }

  /// Whether one of them is a part of the path.
  bool MayRead(const std::string& path) const {
    return std::ranges::any_of(keys_,
                               [&](const std::string& key) { return Contains(":" + path + ":", ":" + key + ":"); });
  }

  bool NamesSection(const std::string& section) const {
    return std::ranges::any_of(keys_, [&](const std::string& key) { return IsAtOrBelow(key, section); });
  }

 private:
  void Search(ClassRef owner, const Expr& code) {
    ForEachExpr(code, [&](const Expr& call) {
      const bool looks_up =
          call.kind == Kind::kIndex ||
          (call.kind == Kind::kCall &&
           (call.text.starts_with("Get") || call.text.starts_with("Bind") || call.text.starts_with("Add") ||
            Contains(call.text, "Config") || Contains(call.text, "Option") || Contains(call.text, "Setting")));
      if (!looks_up || run_.HasEvaluated(call)) return;
      for (const Expr& argument : std::span(call.operands).subspan(1)) AddKeys(owner, argument, 0);
    });
  }

  void AddKeys(ClassRef owner, const Expr& argument, int depth) {
    if (argument.kind == Kind::kLiteral) {
      const std::string key = Lower(ReplaceAll(argument.text, "__", ":"));
      const std::size_t begin = key.find_first_not_of(':');
      if (begin != std::string::npos) keys_.insert(key.substr(begin, key.find_last_not_of(':') + 1 - begin));
    } else if (argument.kind == Kind::kName || argument.kind == Kind::kField) {
      const ClassRef holder = argument.kind == Kind::kName ? owner : run_.names().FindClass(owner, argument[0].text);
      const FieldRef constant = holder && depth < 3 ? run_.names().FindField(holder, argument.text) : FieldRef();
      if (constant.variable != nullptr) AddKeys(constant.owner, constant.variable->initial, depth + 1);
    } else if (argument.kind == Kind::kNamed || argument.kind == Kind::kBinary || argument.text == "<text>") {
      for (const Expr& part : argument.operands) AddKeys(owner, part, depth);
    }
  }

  CSharpEvaluator& run_;
  std::set<std::string> keys_;
};

class LineLister {
 public:
  LineLister(CSharpEvaluator& run, const std::deque<Configuration>& configurations)
      : run_(run), configurations_(configurations) {
    for (const Configuration& each : configurations) requests_.insert(each.requests().begin(), each.requests().end());
    for (const auto& [path, request] : requests_) {
      if (Letters(AfterLast(path, ':')) == "bootstrapservers" && Contains(path, ":"))
        kafka_sections_.emplace(ParentOf(path));
    }
  }

  void List(FrameworkFacts& facts) {
    std::set<Span> seen;
    for (const Configuration& configuration : configurations_) {
      std::set<std::string_view> in_force;
      for (const PropertySource* source : configuration.resolver().sources) {
        for (const Property& line : source->properties()) {
          const bool is_shadowed = !in_force.insert(line.uniform).second;
          const bool matters =
              BearsOnKafka(Lower(PathOfLine(line))) || (line.is_variable && Misjoined(line) != nullptr);
          if (!line.key_span.InSource() || !matters || !seen.insert(line.key_span).second) continue;
          facts.properties.push_back({line.key, line.key_span, line.value, line.is_variable, is_shadowed});
          Judge(line, facts);
        }
      }
    }
  }

 private:
  bool BearsOnKafka(const std::string& path) const {
    const auto holds_it = [&](const std::string& section) { return path.starts_with(section); };
    return !IsAmong(path.substr(0, path.find(':')), "logging serilog nlog aspire") &&
           (Contains(ParentOf(path), "kafka") || std::ranges::any_of(kafka_sections_, holds_it));
  }

  /// The key that a variable would set if it had two underscores between its sections.
  const Configuration::Request* Misjoined(const Property& variable) const {
    if (Contains(PathOfLine(variable), ":") || !Contains(variable.key, "_")) return nullptr;
    const std::string letters = Letters(variable.key);
    const auto found = std::ranges::find_if(requests_, [&](const auto& entry) {
      return BearsOnKafka(entry.first) && Letters(ReplaceAll(entry.first, ":", "")) == letters;
    });
    return found != requests_.end() ? &found->second : nullptr;
  }

  bool IsSet(const std::string& path) const {
    return std::ranges::any_of(configurations_, [&](const Configuration& each) {
      return each.resolver().FindForPlaceholder(path) != nullptr || !each.ChildrenOf(path).empty();
    });
  }

  /// A key beside it that is spelt nearly alike, else one of its name in another section that nothing sets.
  const Configuration::Request* Intended(const std::string& path) const {
    const std::string leaf = Letters(AfterLast(path, ':'));
    const Configuration::Request* best = nullptr;
    std::size_t least = SIZE_MAX;
    for (const auto& [other, request] : requests_) {
      const std::string other_leaf = Letters(AfterLast(other, ':'));
      const std::size_t most = leaf.size() > 8 ? 2 : leaf.size() > 3 ? 1 : 0;
      std::size_t distance = EditDistance(leaf, other_leaf, most);
      if (ParentOf(other) != ParentOf(path)) {
        const bool is_moved = distance == 0 && BearsOnKafka(other) && !IsSet(request.path) && !ParseInteger(leaf);
        distance = is_moved ? 3 + EditDistance(path, other, 30) : SIZE_MAX;
      } else if (distance > most || ParseInteger(leaf)) {
        continue;
      }
      if (distance >= least) continue;
      least = distance;
      best = &request;
    }
    return best;
  }

  void Judge(const Property& line, FrameworkFacts& facts) {
    const std::string path = Lower(PathOfLine(line));
    const std::string top = path.substr(0, path.find(':'));
    FrameworkProperty& property = facts.properties.back();
    if (const auto request = requests_.find(path); request != requests_.end()) {
      property.readers = {request->second.reader};
      return;
    }
    property.bound = true;
    for (const Configuration& each : configurations_) {
      if (std::ranges::any_of(each.opaque(),
                              [&](const std::string& section) { return IsAtOrBelow(path, Lower(section)); }))
        return;
    }
    // Code may also read the variable by its name.
    if (line.is_variable && (IsNamedInCode(line.key) || IsOfAnotherProgram(line))) return;
    const UnrunKeys& unrun = unrun_.try_emplace(top, run_, top).first->second;
    if (unrun.MayRead(path)) return;
    property.bound = false;
    const Configuration::Request* intended = Contains(path, ":") ? Intended(path) : Misjoined(line);
    const auto beside = requests_.lower_bound(top + ":");
    const bool reads_section = beside != requests_.end() && IsAtOrBelow(beside->first, top);
    // A package may read a section that the program never names.
    if (!reads_section && !unrun.NamesSection(top) && intended == nullptr) return;
    if (intended != nullptr || LooksLikeKafkaSetting(AfterLast(path, ':')))
      facts.unread.push_back(Describe(line, intended));
  }

  UnreadProperty Describe(const Property& line, const Configuration::Request* intended) const {
    const std::string path = PathOfLine(line);
    const std::string section = Contains(path, ":") ? " in " + path.substr(0, path.rfind(':')) : "";
    UnreadProperty unread = {.key = line.is_variable ? line.key : std::string(AfterLast(path, ':')),
                             .key_span = line.key_span,
                             .reason = "is not among the keys that the program reads" + section,
                             .remedy = "remove it, or move it to a key that the program reads"};
    const std::string_view meant = intended != nullptr ? intended->path : path;
    unread.harmless = HoldsWithoutIt(run_.recorder().application(), AfterLast(meant, ':'), line.value);
    if (intended == nullptr) return unread;
    for (const Configuration& each : configurations_) {
      const Property* other = each.resolver().FindForPlaceholder(meant);
      unread.harmless |= other != nullptr && other->value.IsKnown() && line.value.Is(other->value.text);
    }
    if (line.is_variable) {
      unread.intended = ReplaceAll(meant, ":", "__");
    } else if (EqualsIgnoreCase(ParentOf(meant), ParentOf(path))) {
      unread.intended = AfterLast(meant, ':');
    } else {
      unread.remedy = std::string("move it to ").append(meant);
    }
    return unread;
  }

  /// Workloads may share their variables.
  bool IsOfAnotherProgram(const Property& variable) const {
    const Module& module = run_.names().module();
    return std::ranges::any_of(module.all_workloads(), [&](const Workload* other) {
      return other->module != module.folder &&
             std::ranges::count(other->variables, variable.key_span, &Setting::key_span) > 0;
    });
  }

  bool IsNamedInCode(std::string_view variable) const {
    return std::ranges::any_of(run_.names().solution().files(), [&](const FileOutline& outline) {
      return run_.names().IsBuilt(outline) && outline.Names("GetEnvironmentVariable") &&
             run_.names().loader().Mentions(outline.file->id, std::span(&variable, 1));
    });
  }

  CSharpEvaluator& run_;
  const std::deque<Configuration>& configurations_;
  std::map<std::string, Configuration::Request> requests_;
  /// Each ends in a colon.
  std::set<std::string> kafka_sections_;
  std::map<std::string, UnrunKeys> unrun_;
};

}  // namespace

void ListLines(CSharpEvaluator& run, const std::deque<Configuration>& configurations, FrameworkFacts& facts) {
  LineLister(run, configurations).List(facts);
}

}  // namespace kafkalint::csharp
