#include "resolve/build/gradle_project.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "model/text.h"

namespace kafkalint {
namespace {

using Kind = GradleToken::Kind;

constexpr int kMostSubstitutions = 16;

/// Core plug-ins have no dot in their id. These others add nothing to a class path that concerns Kafka.
constexpr std::array<std::string_view, 14> kHarmlessPlugins = {
    "org.springframework.", "io.spring.",   "org.jetbrains.",        "org.gradle.",   "com.diffplug.",
    "io.freefair.",         "com.google.",  "org.graalvm.",          "org.sonarqube", "com.github.",
    "org.jlleitschuh.",     "com.gradleup", "org.openapi.generator", "org.flywaydb."};

bool IsPluginStatement(const GradleStatement& statement) {
  return statement.block == "plugins" || statement.tokens[0].text == "apply";
}

bool IsRuntimeConfiguration(std::string_view name) {
  static constexpr std::array<std::string_view, 9> kNames = {"implementation", "api",     "compile",
                                                             "compileOnly",    "runtime", "runtimeOnly",
                                                             "compileOnlyApi", "shadow",  "providedRuntime"};
  return std::ranges::find(kNames, name) != kNames.end();
}

/// The token after this word, as in `version "1.0"` or `group: "g"`.
const GradleToken* TokenAfter(const GradleStatement& statement, std::string_view word) {
  const auto found = std::ranges::find_if(statement.tokens, [word](const GradleToken& token) {
    return token.kind == Kind::kWord && AfterLast(token.text, '.') == word;
  });
  return statement.tokens.end() - found < 2 ? nullptr : &found[1];
}

/// The length of the `$name` or `${expression}` that `text` starts with.
std::size_t ReferenceLength(std::string_view text) {
  if (text.starts_with("${")) return std::min(text.find('}'), text.size() - 1) + 1;
  const auto in_name = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.'; };
  return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), in_name) - text.begin());
}

}  // namespace

const Value* GradleProject::FindVariable(std::string_view expression) const {
  // property("x"), extra["x"] and the like name the variable in quotes.
  if (const std::size_t quote = expression.find_first_of("\"'"); quote != std::string_view::npos) {
    expression = expression.substr(quote + 1, expression.find(expression[quote], quote + 1) - quote - 1);
  }
  expression = expression.substr(0, expression.find(".get("));
  if (expression.ends_with(".get")) expression.remove_suffix(4);
  for (const std::string_view owner : {"rootProject.", "project.", "ext."}) {
    if (expression.starts_with(owner)) expression.remove_prefix(owner.size());
  }
  const std::string name(expression);
  for (const GradleVariables* variables : scope_.variables) {
    if (const auto found = variables->find(name); found != variables->end()) return &found->second;
  }
  const auto entry = scope_.catalog->find(name);
  return entry == scope_.catalog->end() || entry->second.empty() ? nullptr : entry->second.data();
}

Value GradleProject::Expand(Value value) const {
  for (int i = 0; i < kMostSubstitutions && Contains(value.text, "$"); ++i) {
    const std::size_t dollar = value.text.find('$');
    const std::string_view rest = std::string_view(value.text).substr(dollar);
    const std::size_t length = ReferenceLength(rest);
    const Value* variable =
        FindVariable(rest.starts_with("${") ? rest.substr(2, length - 3) : rest.substr(1, length - 1));
    if (variable == nullptr) break;
    value.text.replace(dollar, length, variable->text);
    value.span = variable->span;
  }
  return value;
}

std::vector<Value> GradleProject::Evaluate(const GradleToken& token) const {
  if (token.kind == Kind::kString) return {Expand(Value::Known(std::string(token.text), token.span))};
  if (const auto entry = scope_.catalog->find(std::string(token.text)); entry != scope_.catalog->end()) {
    return entry->second;
  }
  const Value* variable = FindVariable(token.text);
  return variable == nullptr ? std::vector<Value>() : std::vector{Expand(*variable)};
}

/// Each "group:artifact:version" or "id:version" of the statement, however it is spelt.
std::vector<Value> GradleProject::Notations(const GradleStatement& statement) const {
  Value spelt_out = Value::Known("");
  for (const std::string_view part : {"id", "plugin", "group", "name", "version"}) {
    const GradleToken* token = TokenAfter(statement, part);
    if (token == nullptr) continue;
    const std::vector<Value> values = Evaluate(*token);
    spelt_out.text.append(spelt_out.text.empty() ? "" : ":").append(values.empty() ? "?" : values[0].text);
    spelt_out.span = values.empty() ? token->span : values[0].span;
  }
  if (!spelt_out.text.empty()) return {spelt_out};
  std::vector<Value> notations;
  for (std::size_t i = 1; i < statement.tokens.size(); ++i) {
    for (Value& value : Evaluate(statement.tokens[i])) notations.push_back(std::move(value));
  }
  return notations;
}

void GradleProject::Read(const std::vector<GradleStatement>& statements) {
  for (const GradleStatement& statement : statements) {
    if (IsPluginStatement(statement)) {
      ReadPlugin(statement);
    } else if (statement.block == "dependencies" || statement.block == "imports" || statement.block == "constraints") {
      ReadDependencies(statement);
    }
  }
  ReadFrameworkVersion(statements);
}

void GradleProject::ReadFrameworkVersion(const std::vector<GradleStatement>& statements) {
  for (const GradleStatement& statement : statements) {
    if (facts_.framework_version) return;
    if (statement.block != "plugins" && statement.block != "dependencies" && statement.block != "imports") continue;
    for (const Value& notation : Notations(statement)) {
      const std::vector<std::string_view> parts = Split(notation.text, ':');
      const Framework* named = FindFramework([&](const FrameworkBuild& build) {
        return parts.size() > 1 && (parts[0] == build.group || (IsAmong(parts[1], build.bom)));
      });
      if (facts_.framework_version || named == nullptr || (used_ != nullptr && named != used_)) continue;
      facts_.framework = named;
      facts_.framework_version = ParseVersion(AfterLast(notation.text, ':'));
      if (facts_.framework_version) facts_.framework_version_span = notation.span;
    }
  }
}

void GradleProject::ReadMainClass(const std::vector<GradleStatement>& statements) {
  static constexpr std::array<std::string_view, 8> kPackagingBlocks = {
      "", "application", "springBoot", "bootJar", "bootWar", "shadowJar", "container", "manifest"};
  for (const GradleStatement& statement : statements) {
    // Other blocks are tasks, which run a class during the build.
    if (std::ranges::count(kPackagingBlocks, AfterLast(statement.block, '.')) == 0) continue;
    const auto name = std::ranges::find_if(statement.tokens, [](const GradleToken& token) {
      return Contains(token.text, "mainClass") || token.text == "Main-Class" || token.text == "Start-Class";
    });
    if (statement.tokens.end() - name < 2) continue;
    const std::vector<Value> values = Evaluate(name[1].text == "to" ? statement.tokens.back() : name[1]);
    facts_.main_class = values.empty() ? "?" : values[0].text;
  }
}

void GradleProject::ReadPlugin(const GradleStatement& statement) {
  if (const GradleToken* script = TokenAfter(statement, "from")) {
    extensions_.emplace_back(script->kind == Kind::kString ? script->text : statement.tokens.back().text);
    return;
  }
  if (statement.tokens[0].text == "kotlin" || statement.tokens.back().text == "false") return;
  for (const Value& notation : Notations(statement)) {
    const std::string id = notation.text.substr(0, notation.text.find(':'));
    if (used_ == nullptr) used_ = FindFramework([&](const FrameworkBuild& build) { return id == build.group; });
    plugins_.push_back(id);
    const auto is_its = [&](const FrameworkBuild& build) { return IsAmong(id, build.plugins); };
    if (const Framework* framework = FindFramework(is_its)) {
      used_ = framework;
      facts_.framework_manages = true;
      continue;
    }
    const auto is_harmless = [&id](std::string_view prefix) { return id.starts_with(prefix); };
    if (std::ranges::none_of(kHarmlessPlugins, is_harmless)) extensions_.push_back(id);
  }
}

void GradleProject::ReadDependencies(const GradleStatement& statement) {
  const std::vector<GradleToken>& tokens = statement.tokens;
  const bool is_rule = tokens[0].text == "mavenBom" || tokens[0].text == "dependency";
  if (tokens.size() < 2 || !(is_rule || IsRuntimeConfiguration(tokens[0].text)) || tokens[1].text == "kotlin") return;
  const bool only_manages =
      is_rule || statement.block == "constraints" || ContainsIgnoreCase(tokens[1].text, "platform");
  const auto names_its_bom = [&](const FrameworkBuild& build) {
    return !build.bom_constant.empty() && tokens.back().text.ends_with(build.bom_constant);
  };
  if (tokens[1].text == "project" || tokens[1].text.starts_with("projects.")) {
    const auto path = std::ranges::find(tokens, Kind::kString, &GradleToken::kind);
    projects_.push_back(path == tokens.end() ? tokens[1].text : path->text);
  } else if (const Framework* framework = FindFramework(names_its_bom)) {
    used_ = framework;
    facts_.framework_manages = true;
  } else {
    const std::vector<Value> notations = Notations(statement);
    if (notations.empty() && !only_manages) facts_.complete = false;
    for (const Value& notation : notations) AddDependency(notation, tokens[1].span, only_manages);
  }
}

void GradleProject::AddDependency(const Value& notation, Span span, bool only_manages) {
  const std::vector<std::string_view> parts = Split(notation.text, ':');
  if (parts.size() < 2 || Contains(parts[1], "$")) {
    facts_.complete = false;
    return;
  }
  if (used_ == nullptr) {
    used_ = FindFramework([&](const FrameworkBuild& build) {
      return parts[0] == build.group ||
             (parts.size() == 2 && !build.managed_groups.empty() && parts[0].starts_with(build.managed_groups));
    });
  }
  const auto is_its_bom = [&](const FrameworkBuild& build) { return IsAmong(parts[1], build.bom); };
  if (used_ == nullptr) used_ = FindFramework(is_its_bom);
  facts_.framework_manages = facts_.framework_manages || (used_ != nullptr && is_its_bom(used_->build));
  if (parts[1] == "kafka-clients" && parts.size() > 2 && !facts_.stated_kafka) facts_.stated_kafka = parts[2];
  if (only_manages) return;
  facts_.dependencies.push_back({.group = std::string(parts[0]),
                                 .artifact = std::string(parts[1]),
                                 .version = parts.size() > 2 ? ParseVersion(parts[2]) : std::nullopt,
                                 .span = span});
}

bool GradleProject::LacksFrameworkVersion() const { return used_ != nullptr && !facts_.framework_version; }

BuildFacts GradleProject::Finish() {
  if (used_ != facts_.framework) facts_.framework_version.reset();
  facts_.framework = used_;
  for (const std::string_view name : Split(used_ != nullptr ? used_->build.version_variables : "", ' ')) {
    const Value* version = name.empty() || facts_.framework_version ? nullptr : FindVariable(name);
    if (version == nullptr) continue;
    facts_.framework_version = ParseVersion(Expand(*version).text);
    if (facts_.framework_version) facts_.framework_version_span = version->span;
  }
  facts_.is_web_archive = std::ranges::count(plugins_, "war") > 0;
  // Only this plug-in lets a property override what the BOM manages.
  if (used_ != nullptr && std::ranges::count(plugins_, used_->build.management_plugin) > 0) {
    facts_.framework_manages = true;
    const Value* version = FindVariable("kafka.version");
    if (version != nullptr && !facts_.stated_kafka) facts_.stated_kafka = Expand(*version).text;
  }
  return std::move(facts_);
}

}  // namespace kafkalint
