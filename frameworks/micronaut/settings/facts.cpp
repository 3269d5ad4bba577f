#include "frameworks/micronaut/settings/facts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "frameworks/micronaut/framework.h"
#include "frameworks/micronaut/settings/naming.h"
#include "kafka/catalog/catalog.h"
#include "kafka/catalog/effective.h"
#include "kafka/catalog/other_keys.h"
#include "kafka/library/key_spelling.h"
#include "model/limits.h"
#include "model/text.h"
#include "resolve/settings/undefined_keys.h"

namespace kafkalint::micronaut {
namespace {

bool IsKeyOf(Role role, std::string_view key) {
  return std::ranges::count(RolesKnowing(key), role) > 0 || IsPluginKey(role, key);
}

bool IsKeyOfAnyClient(std::string_view key) {
  return IsKeyOf(Role::kConsumer, key) || IsKeyOf(Role::kProducer, key) || IsKeyOf(Role::kStreams, key);
}

/// The elements from `first` on as a key of Kafka's, which Spring's habits would write with dashes.
std::string KeyFrom(const Property& line, std::size_t first) {
  std::span<const NameElement> rest = std::span(line.name).subspan(std::min(first, line.name.size()));
  if (rest.size() > 1 && rest[0].text == "properties") rest = rest.subspan(1);
  return ReplaceAll(kNaming.uniform(rest), "-", ".");
}

/// The part of `${A:host:9092}` that Micronaut takes for a second name. Empty where the text has none.
std::string_view CutDefault(std::string_view text, const PropertyResolver& resolver) {
  const std::size_t open = text.find("${");
  if (open == std::string_view::npos) return "";
  const std::string_view inside = text.substr(open + 2, text.find('}', open) - open - 2);
  const std::vector<std::string_view> parts = Split(inside, ':');
  if (parts.size() < 3 || inside.find_first_of("`$") != std::string_view::npos) return "";
  const bool is_address = ParseInteger(parts.back()) || parts[2].starts_with("//");
  const bool is_name = parts[1] == Upper(parts[1]) && parts[1].find_first_not_of("0123456789.") != std::string::npos;
  return is_address && !is_name && resolver.FindForPlaceholder(parts[1]) == nullptr ? parts[1] : "";
}

class LineJudge {
 public:
  LineJudge(KafkaProperties& properties, const PropertyUse& use, Application& application)
      : properties_(properties), use_(use), application_(application), facts_(*application.framework_facts) {}

  /// The line lies below `kafka`, nothing replaces it, and the application does not read it.
  void Judge(const Property& line) {
    const std::optional<Role> role = RoleOfSection(line);
    if (role && line.name.size() > 2 && !JudgeBlock(line, *role)) return;
    if (!role) JudgeSection(line);
    if (KeyFrom(line, role ? 3 : 1) == "group.id" && role != Role::kProducer) JudgeGroup(line);
  }

 private:
  std::vector<const Client*> Clients(Role role) const {
    std::vector<const Client*> found;
    for (const Client& client : application_.clients) {
      if (client.role == role && client.maker == &kMaker) found.push_back(&client);
    }
    return found;
  }

  bool HoldsAnyway(const Property& line, std::span<const Role> roles, const std::string& key) const {
    const Value value = properties_.resolver().Expand(line.value, Audience::kAnyone);
    const auto has_it = [&](const Client* client) {
      const Value effective = EffectiveValue(*client, key).value;
      return value.IsKnown() && effective.IsKnown() && EqualsIgnoreCase(effective.text, value.text);
    };
    return std::ranges::all_of(roles, [&](Role role) { return std::ranges::all_of(Clients(role), has_it); });
  }

  /// Sections such as `kafka.consumer` and `kafka.properties`, which other frameworks have.
  void JudgeSection(const Property& line) {
    if (line.is_variable || line.name.size() < 3 || IsKeyOfAnyClient(line.uniform.substr(line.uniform.find('.') + 1)))
      return;
    const std::string& section = line.name[1].text;
    const bool has_block = line.name.size() > 3 && line.name[2].text == kDefaultBlock;
    const std::string key = KeyFrom(line, has_block ? 3 : 2);
    for (const Role role : {Role::kConsumer, Role::kProducer}) {
      if (EditDistance(section, AfterLast(SectionOf(role), '.'), 2) > 2 || !IsKeyOf(role, key)) continue;
      UnreadProperty& unread = facts_.unread.emplace_back(
          UnreadProperty{.key = line.key, .key_span = line.key_span, .harmless = HoldsAnyway(line, {&role, 1}, key)});
      if (key == "group.id") unread.remedy = "give the group as the groupId of @KafkaListener";
      if (key != "group.id") unread.intended = fmt::format("{}.{}.{}", SectionOf(role), kDefaultBlock, key);
      return;
    }
    if (section == "properties" && IsKeyOfAnyClient(key)) {
      facts_.unread.push_back({.key = line.key,
                               .key_span = line.key_span,
                               .intended = "kafka." + key,
                               .harmless = HoldsAnyway(line, std::array{Role::kConsumer, Role::kProducer}, key)});
    }
  }

  /// Whether the line may reach a client.
  bool JudgeBlock(const Property& line, Role role) {
    const std::string block = Hyphenate(line.name[2].text);
    const auto names = use_.names.find(role);
    const auto chooses_it = [&](const Value& name) {
      return !name.IsKnown() || properties_.BlockFor(role, name.text) == block;
    };
    const bool is_chosen =
        block == kDefaultBlock || names == use_.names.end() || std::ranges::any_of(names->second, chooses_it);
    if (const std::string key = KeyFrom(line, 2); !is_chosen && !line.is_variable && IsKeyOf(role, key)) {
      facts_.unread.push_back({.key = line.key,
                               .key_span = line.key_span,
                               .intended = fmt::format("{}.{}.{}", SectionOf(role), kDefaultBlock, key),
                               .reason = "lacks the name of a block",
                               .harmless = HoldsAnyway(line, {&role, 1}, key)});
      return false;
    }
    if (line.name.size() < 4 || properties_.release().IsBeyondCatalog()) return true;
    if (!is_chosen && !line.is_variable) {
      AddUnchosenBlock(line, role, names->second);
      return false;
    }
    if (role == Role::kStreams || (!line.is_variable && line.name[2].text == block)) return true;
    if (!line.is_variable) {
      AddBlock(line, role, "is not spelt in lower case with dashes, as Micronaut looks it up", "call it " + block,
               block);
    } else if (HasKeyAtEnd(line, role)) {
      facts_.unread.push_back(
          {.key = line.key,
           .key_span = line.key_span,
           .reason = fmt::format("is a variable, and Micronaut reads none below {}", SectionOf(role)),
           .remedy = "set the key in a file, to a placeholder for this variable"});
    }
    return false;
  }

  static bool HasKeyAtEnd(const Property& line, Role role) {
    for (std::size_t first = 3; first < line.name.size(); ++first) {
      if (IsKeyOf(role, KeyFrom(line, first))) return true;
    }
    return false;
  }

  void AddUnchosenBlock(const Property& line, Role role, const std::vector<Value>& names) {
    const std::string_view owner = role == Role::kConsumer   ? "listener's group"
                                   : role == Role::kProducer ? "@KafkaClient's id"
                                                             : "stream builder's name";
    const std::string written = Letters(line.name[2].text);
    const auto near = std::ranges::find_if(names, [&](const Value& name) {
      // A dotted name is cut at its first dot.
      return !properties_.BlockFor(role, name.text) &&
             (EditDistance(Letters(name.text), written, 2) <= (written.size() > 4 ? 2U : 0U) ||
              name.text.starts_with(line.name[2].text + "."));
    });
    const std::string reason = fmt::format("is no {}", owner);
    if (near == names.end()) {
      const auto is_replaceable = [](const Value& name) { return name.certainty != Certainty::kKnown; };
      if (std::ranges::any_of(names, is_replaceable)) return;
      const bool means_default = EditDistance(written, kDefaultBlock, 2) <= 2;
      return AddBlock(line, role, reason, fmt::format("name it after a {}, or call it default", owner),
                      means_default ? std::string(kDefaultBlock) : "");
    }
    const std::string block = Hyphenate(near->text);
    const bool can_be_found =
        !Contains(block, ".") && (block == near->text || (role != Role::kStreams && properties_.release().Since(5, 2)));
    AddBlock(line, role, reason,
             can_be_found
                 ? fmt::format("call it {}", block)
                 : fmt::format("no block can stand for \"{}\", so give these settings in the code", near->text),
             can_be_found ? block : "");
  }

  /// One finding speaks for all the lines of a block. `meant` is the name that it should have, if that is known.
  void AddBlock(const Property& line, Role role, const std::string& reason, std::string remedy,
                const std::string& meant) {
    const std::string block = fmt::format("{}.{}", SectionOf(role), line.name[2].text);
    const bool is_harmless = HoldsAnyway(line, {&role, 1}, KeyFrom(line, 3));
    const auto [entry, is_new] = blocks_.try_emplace({line.key_span.file, block}, facts_.unread.size());
    if (is_new) {
      facts_.unread.push_back(
          {.key = line.key,
           .key_span = line.key_span,
           .intended =
               meant.empty() ? "" : fmt::format("{}.{}{}", SectionOf(role), meant, line.key.substr(block.size())),
           .reason = fmt::format("is in the block \"{}\", which {}", line.name[2].text, reason),
           .remedy = std::move(remedy),
           .harmless = is_harmless});
      return;
    }
    UnreadProperty& first = facts_.unread[entry->second];
    first.intended.clear();
    first.harmless = first.harmless && is_harmless;
  }

  void JudgeGroup(const Property& line) {
    const Value wanted = properties_.resolver().Expand(line.value, Audience::kAnyone);
    std::vector<const Value*> groups;
    for (const Client* client : Clients(Role::kConsumer)) {
      const Setting* group = client->settings.Find("group.id");
      if (group != nullptr && std::ranges::count(group->overrode, line.key_span) > 0) groups.push_back(&group->value);
    }
    if (groups.empty() || !use_.names.contains(Role::kConsumer) || properties_.release().IsBeyondCatalog()) return;
    const auto is_same = [&](const Value* group) { return wanted.IsKnown() && group->Is(wanted.text); };
    const bool is_harmless = std::ranges::any_of(groups, is_same);
    facts_.unread.push_back(
        {.key = line.key,
         .key_span = line.key_span,
         .reason = fmt::format("is replaced by the listener's own group{}",
                               groups.size() == 1 ? fmt::format(" \"{}\"", Display(*groups[0])) : ""),
         .remedy = is_harmless ? ""
                               : "remove it; giving it as the groupId of @KafkaListener would start a new group, "
                                 "without the offsets of the present one",
         .harmless = is_harmless});
  }

  KafkaProperties& properties_;
  const PropertyUse& use_;
  Application& application_;
  FrameworkFacts& facts_;
  std::map<std::pair<FileId, std::string>, std::size_t> blocks_;
};

bool IsShadowed(const Property& line, const PropertyResolver& resolver) {
  const std::optional<Role> role = RoleOfSection(line);
  const bool ignores_variables = role == Role::kConsumer || role == Role::kProducer;
  const WantedName name = kNaming.want(line.uniform);
  for (const PropertySource* source : resolver.sources) {
    const Property* found = source->Find(name);
    if (found == &line) return false;
    if (found != nullptr && !(found->is_variable && ignores_variables)) return true;
  }
  return false;
}

/// A placeholder in the file of another environment reads it too.
std::vector<Span> FindPlaceholders(const Property& line, std::span<const PropertySource* const> documents) {
  std::vector<Span> readers;
  const std::string placeholder = "${" + line.key;
  for (const PropertySource* document : documents) {
    for (const Property& other : document->properties()) {
      if (Contains(other.value.text, placeholder)) readers.push_back(other.value.span);
    }
  }
  return readers;
}

/// What is left of a cut default is one fault, and no second one for each key that gets it.
void ForgetDefault(Span text, Application& application) {
  for (Client& client : application.clients) {
    for (Setting& setting : client.settings) {
      if (setting.value.span == text && setting.value.certainty == Certainty::kReplaceable)
        setting.value = Value::Unknown({Cause::kUnsupportedForm, "the default with a colon"}, text);
    }
  }
}

void RemoveLines(const std::set<Span>& lines, Application& application) {
  for (Client& client : application.clients) {
    if (client.maker != &kMaker) continue;
    for (const Setting& setting : Settings(client.settings)) {
      if (lines.contains(setting.key_span) && !IsKeyOfAnyClient(setting.key) && !IsKeyOf(Role::kAdmin, setting.key))
        client.settings.Remove(setting.key);
    }
  }
}

}  // namespace

void DescribeProperties(KafkaProperties& properties, const ModuleText& code,
                        std::span<const PropertySource* const> documents, const PropertyUse& use,
                        Application& application) {
  PropertyResolver& resolver = properties.resolver();
  FrameworkFacts& facts = *application.framework_facts;
  for (const PropertySource* source : resolver.sources) {
    for (const Property& line : source->properties()) resolver.Expand(line.value, Audience::kAnyone);
  }
  LineJudge judge(properties, use, application);
  std::set<Span> of_application;
  for (const PropertySource* source : resolver.sources) {
    for (const Property& line : source->properties()) {
      const bool is_below = IsBelow(line.uniform, "kafka");
      std::vector<Span> readers = resolver.ReadersOf(line);
      if (!is_below && readers.empty()) continue;
      if (readers.empty()) readers = FindMentions(code, line);
      if (readers.empty() && source->properties().size() <= kMostSettings) readers = FindPlaceholders(line, documents);
      const bool is_shadowed = IsShadowed(line, resolver);
      if (is_below && (!readers.empty() || !use.is_complete)) of_application.insert(line.key_span);
      if (is_below && readers.empty() && !is_shadowed && use.is_complete) judge.Judge(line);
      const bool may_be_shown = Contains(line.uniform, "kafka") && !IsSecretKey(line.uniform);
      const std::string_view cut = may_be_shown ? CutDefault(line.value.text, resolver) : "";
      if (!cut.empty() && !is_shadowed && !properties.release().IsBeyondCatalog()) {
        ForgetDefault(line.value.span, application);
        facts.unread.push_back({.key = fmt::format("\"{}\" in the default of {}", cut, line.key),
                                .key_span = line.value.span,
                                .reason = "is followed by a colon, and Micronaut takes it for the name of a property",
                                .remedy = "put the whole default in backticks, as in ${BROKERS:`localhost:9092`}"});
      }
      facts.properties.push_back({.key = line.key,
                                  .key_span = line.key_span,
                                  .value = resolver.Expand(line.value, Audience::kAnyone),
                                  .is_variable = line.is_variable,
                                  .shadowed = is_shadowed,
                                  .bound = is_below,
                                  .readers = std::move(readers)});
    }
  }
  for (const UnreadProperty& line : facts.unread) of_application.insert(line.key_span);
  RemoveLines(of_application, application);
  facts.IndexLines();
  facts.placeholders = CertainlyUnresolved(code, documents, resolver);
}

}  // namespace kafkalint::micronaut
