#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "frameworks/spring/catalog/boot_catalog.h"
#include "frameworks/spring/framework.h"
#include "frameworks/spring/rules/support/dead_properties.h"
#include "frameworks/spring/rules/support/spring_spelling.h"
#include "frameworks/spring/settings/stray_characters.h"
#include "kafka/library/key_spelling.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"
#include "rules/rule.h"
#include "rules/support/dead_lines.h"

namespace kafkalint::unknown_spring_property {
namespace {

PropertyName NameOf(const FrameworkProperty& line) {
  return line.is_variable ? ParseVariableName(line.key) : ParsePropertyName(line.key);
}

// A line may be read under another profile, or by another module that shares its file.
class Readers {
 public:
  explicit Readers(const System& system) {
    for (const Application& application : system.applications) {
      if (!application.framework_facts) continue;
      for (const FrameworkProperty& line : application.framework_facts->properties) {
        if (line.readers.empty() || line.bound) continue;
        lines_.insert(line.key_span);
        names_.emplace(application.folder, Uniform(NameOf(line)));
      }
    }
  }

  bool Read(const Application& application, const FrameworkProperty& line) const {
    return lines_.contains(line.key_span) || names_.contains({application.folder, Uniform(NameOf(line))});
  }

 private:
  std::set<Span> lines_;
  std::set<std::pair<std::string, std::string>> names_;
};

// Elsewhere under spring.cloud.stream, other binders and other projects have properties too.
bool IsFullyCatalogued(const std::string& uniform) {
  if (IsBelow(uniform, "spring.cloud.stream.kafka.streams.timewindow")) return false;
  return IsBelow(uniform, "spring.kafka") || IsBelow(uniform, "spring.cloud.stream.bindings") ||
         IsBelow(uniform, "spring.cloud.stream.default") || IsBelow(uniform, "spring.cloud.stream.kafka");
}

bool IsOthersBusiness(const FrameworkProperty& line, const PropertyName& name) {
  const std::string uniform = Uniform(name);
  if (!IsBelow(uniform, "spring.cloud.stream") || IsFullyCatalogued(uniform)) {
    // A variable cannot show where a binding's name ends.
    return line.is_variable && !IsBelow(uniform, "spring.kafka");
  }
  const std::string_view section = Split(uniform, '.')[3];
  constexpr std::string_view kMisplaced[] = {"binding", "binder", "brokers", "defaults", "consumer", "producer"};
  return line.is_variable || (std::ranges::count(kMisplaced, section) == 0 && EditDistance(section, "kafka", 2) > 2 &&
                              EditDistance(section, "bindings", 2) > 2);
}

// Many give a name such as `kafka.bootstrap-servers` to a key of their own, or of a library's.
bool MayBeOwnKey(const FrameworkFacts& facts, const std::string& intended) {
  return !facts.sources_at_hand || std::ranges::any_of(facts.properties, [&](const FrameworkProperty& line) {
    return line.bound && Uniform(line.key) == Uniform(intended);
  });
}

// What to add about a property that other releases of Boot have.
std::string ReleaseNote(const PropertyName& name, std::optional<Version> boot) {
  const BootProperty* elsewhere = boot ? FindBootProperty(name, std::nullopt) : nullptr;
  if (elsewhere == nullptr) return "";
  if (NearestBootRelease(boot).line > elsewhere->last) {
    return fmt::format(" (it was last in {})", BootLineName(elsewhere->last));
  }
  return fmt::format(" (it came with {})", BootLineName(elsewhere->first));
}

// The two prefixes that differ, where the names end alike. Lines with the same move are one misplaced block.
std::string MoveOf(const PropertyName& from, const std::string& intended) {
  PropertyName source = from;
  PropertyName target = ParsePropertyName(intended);
  while (!source.empty() && !target.empty() && Uniform({&source.back(), 1}) == Uniform({&target.back(), 1})) {
    source.pop_back();
    target.pop_back();
  }
  const bool goes_into_map =
      !target.empty() && (target.back().text == "properties" || target.back().text == "configuration");
  return source.size() == from.size() || goes_into_map ? "" : Uniform(source) + ">" + Uniform(target);
}

Change Rename(const FrameworkProperty& line, const std::string& intended) {
  if (line.is_variable) return {.span = line.key_span, .from = line.key, .to = VariableFor(intended)};
  // The intended name has a dot before a list's index.
  const PropertyName name = NameOf(line);
  const std::string index = "." + name.back().text;
  const bool is_item = name.back().IsIndex() && intended.ends_with(index);
  return {.span = line.key_span,
          .from = line.key,
          .to = is_item ? fmt::format("{}[{}]", intended.substr(0, intended.size() - index.size()), name.back().text)
                        : intended};
}

Diagnostic Describe(const Application& application, const FrameworkProperty& line,
                    const std::optional<std::string>& intended) {
  const FrameworkFacts& facts = *application.framework_facts;
  const PropertyName name = NameOf(line);
  const bool is_stream = Contains(Uniform(intended.value_or(line.key)), "cloud.stream");
  std::string owner = is_stream ? "Spring Cloud Stream" : "Spring Boot";
  if (facts.version && !is_stream) owner += " " + MinorRelease(*facts.version);
  const std::string_view consequence = facts.sources_at_hand ? " and no code reads it, so it has no effect"
                                                             : ", so it has no effect unless code reads it";
  Diagnostic finding{.severity = facts.sources_at_hand || intended ? Severity::kWarning : Severity::kInfo,
                     .span = line.key_span,
                     .subject = line.key,
                     .message = fmt::format("{} has no property {}{}{}", owner, line.key,
                                            is_stream ? "" : ReleaseNote(name, facts.version), consequence),
                     .label = "ignored",
                     .help = "remove it, or read it in code with @Value",
                     .profiles = application.profiles};
  if (intended && ChangesNothingAs(application, line, *intended)) {
    finding.severity = Severity::kInfo;
    finding.label = kSameWithoutIt;
  }
  if (const auto foreign = ForeignCharacterIn(line.key)) finding.label = "it has the character " + *foreign;
  if (!intended) return finding;
  const Change rename = Rename(line, *intended);
  finding.help = "use " + rename.to;
  finding.fix = Fix{.title = fmt::format("rename {} to {}", rename.from, rename.to), .changes = {rename}};
  return finding;
}

// Boot drops from a name whatever is no ASCII letter or digit, so these lines still bind. One finding for each file.
void CheckRootKeys(const Application& application, Findings& findings) {
  std::set<FileId> files;
  for (const FrameworkProperty& line : application.framework_facts->properties) {
    std::string_view root = std::string_view(line.key).substr(0, line.key.find('.'));
    if (root.starts_with(kByteOrderMark)) root.remove_prefix(kByteOrderMark.size());
    const auto is_stray = [](char c) { return std::isalpha(static_cast<unsigned char>(c)) == 0; };
    const auto stray = std::ranges::find_if(root, is_stray);
    if (!line.bound || line.is_variable || stray == root.end() || Uniform(root) != "spring" ||
        !files.insert(line.key_span.file).second)
      continue;
    findings.push_back({.span = line.key_span,
                        .subject = std::string(root),
                        .message = fmt::format("the root key of {} has the stray character {}, so the line binds only "
                                               "because Spring Boot skips such characters",
                                               line.key, ForeignCharacterIn(root).value_or(std::string(1, *stray))),
                        .label = "its root key is not spelt spring",
                        .help = "write the root key as spring, and join it with any other spring of the file",
                        .profiles = application.profiles});
  }
}

void CheckApplication(const Application& application, const Readers& readers, Findings& findings) {
  const FrameworkFacts& facts = *application.framework_facts;
  std::map<std::pair<FileId, std::string>, std::size_t> blocks;
  for (const FrameworkProperty& line : facts.properties) {
    if (line.bound || readers.Read(application, line)) continue;
    const PropertyName name = NameOf(line);
    // An empty value is most often a section whose lines are commented out.
    if (line.value.Is("") && !line.is_variable && !Contains(line.key, "-")) continue;
    if (IsOthersBusiness(line, name)) continue;
    const std::optional<std::string> look_alike = PropertyThatItLooksLike(line.key, facts.version);
    const std::optional<std::string> intended = look_alike ? look_alike : IntendedSpringProperty(name, facts.version);
    if (!intended && !IsFullyCatalogued(Uniform(name))) continue;
    if (intended && !look_alike && Lower(name.front().text) == "kafka" && MayBeOwnKey(facts, *intended)) continue;
    if (const std::string move = intended ? MoveOf(name, *intended) : ""; !move.empty()) {
      const auto [block, is_new] = blocks.try_emplace({line.key_span.file, move}, findings.size());
      if (!is_new) {
        Diagnostic& first = findings[block->second];
        first.related.push_back({line.key_span, "likewise: use " + *intended});
        if (first.fix->changes.size() == 1) first.fix->title += ", and likewise the rest of its block";
        first.fix->changes.push_back(Rename(line, *intended));
        if (!ChangesNothingAs(application, line, *intended)) first.severity = Severity::kWarning;
        continue;
      }
    }
    findings.push_back(Describe(application, line, intended));
  }
}

void Check(const System& system, Findings& findings) {
  const Readers readers(system);
  for (const Application& application : system.applications) {
    if (spring::IsAnothers(application) || !application.framework_facts) continue;
    CheckApplication(application, readers, findings);
    CheckRootKeys(application, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "unknown-spring-property",
    .severity = Severity::kWarning,
    .summary = "A Kafka property of a Spring application is read by neither Spring nor the application.",
    .why =
        R"(Spring Boot binds a fixed list of names under `spring.kafka`, and Spring Cloud Stream does the same for its
bindings. Any other name is dropped without a word, so the client keeps its default. Most of Kafka's keys have no
property of their own and go, with their dots, into a `properties` map. The finding gives the right place and spelling
for the release of Boot in use, and also covers a slip in the prefix itself, such as a Cyrillic letter in `spring`.
A line is info (see `docs/levels.md`) where the property that was meant has its value anyway.

Boot skips each character of a name that is no ASCII letter or digit. So a root key with a stray character of that kind
still binds. The key does not run as it is written, so it is reported, once for each file.

A key that a placeholder, `@Value`, `@ConfigurationProperties` or `Environment` reads, under any profile, is the
application's own and is not reported. Where the sources are not at hand, a key that resembles no real one is an info.)",
    .bad = R"(-- src/main/resources/application.yml --
spring:
  kafka:
    bootstrap-servers: kafka.example.com:9092
    consumer:
      group-id: billing
      session-timeout-ms: 60000
)",
    .good = R"(-- src/main/resources/application.yml --
spring:
  kafka:
    bootstrap-servers: kafka.example.com:9092
    consumer:
      group-id: billing
      properties:
        session.timeout.ms: 60000
)",
    .check = Check,
};

}  // namespace kafkalint::unknown_spring_property
