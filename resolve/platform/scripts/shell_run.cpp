#include "resolve/platform/scripts/shell_run.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <utility>

#include "model/expression.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/interpolation.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

constexpr int kMostSteps = 100'000;
constexpr int kDeepestCall = 8;
constexpr std::size_t kLongestWord = 16'384;
constexpr std::size_t kMostWords = 4096;

using Words = std::vector<Value>;
using Variables = std::map<std::string, Words, std::less<>>;

Value Unseen(Span span) { return Value::Unknown({Cause::kSuppliedBy, "the script"}, span); }

/// `${x%pattern}`, `${x%%pattern}`, `${x#pattern}` and `${x##pattern}`.
Value Trimmed(Value value, std::string_view sign, const std::string& pattern) {
  const bool from_end = sign[0] == '%';
  const std::size_t size = value.text.size();
  for (std::size_t step = 0; step <= size; ++step) {
    const std::size_t cut = sign.size() == 1 ? step : size - step;
    if (fnmatch(pattern.c_str(), value.text.substr(from_end ? size - cut : 0, cut).c_str(), 0) != 0) continue;
    value.text.erase(from_end ? size - cut : 0, cut);
    break;
  }
  return value;
}

void AddFields(const Value& value, std::string_view separators, Words& words) {
  if (!value.IsKnown() || value.text.find_first_of(separators) == std::string::npos) {
    if (!value.Is("")) words.push_back(value);
    return;
  }
  const Node whole = {.text = value.text, .span = value.span};
  for (std::size_t at = 0; (at = value.text.find_first_not_of(separators, at)) != std::string::npos;) {
    const Node field = Substring(whole, at, value.text.find_first_of(separators, at) - at);
    words.push_back({.certainty = value.certainty, .text = field.text, .span = field.span, .via = value.via});
    at += field.text.size();
  }
}

class Follower {
 public:
  Follower(Loader& loader, const Settings& variables, const CommandVisitor& visit) : loader_(loader), visit_(visit) {
    Import(variables);
  }

  void Run(const Node& statement) {
    if (++steps_ > kMostSteps) return;
    const std::vector<Node>& parts = statement.children;
    if (form::Is(statement, form::kCommand)) {
      RunCommand(statement);
    } else if (form::Is(statement, form::kAssign)) {
      variables_[parts[0].text] = form::Is(parts[1], "") ? Expand(parts[1].children) : Words{Evaluate(parts[1])};
    } else if (form::Is(statement, form::kLoop)) {
      for (const Value& word : Expand(parts[1].children)) {
        variables_[parts[0].text] = {word};
        Run(parts[2]);
      }
    } else if (form::Is(statement, form::kFunction)) {
      functions_[parts[0].text] = &parts[1];
    } else if (form::Is(statement, form::kChoice)) {
      RunChoice(statement);
    } else {
      for (const Node& part : parts) Run(part);
    }
  }

  bool exhausted() const { return steps_ > kMostSteps; }

 private:
  void Import(const Settings& variables) {
    for (const Setting& variable : variables) variables_[variable.key] = {variable.value};
  }

  /// Afterwards, a variable that any branch changed is unknown.
  void RunChoice(const Node& choice) {
    const Variables before = variables_;
    const std::string outer = branch_;
    Variables after = before;
    for (const Node& body : choice.children) {
      steps_ += static_cast<int>(before.size() / 8);
      if (choice.children.size() > 1) branch_ = fmt::format("#{}", body.span.begin);
      Run(body);
      for (const auto& [name, words] : std::exchange(variables_, before)) {
        const auto old = before.find(name);
        if (old == before.end() || !std::ranges::equal(old->second, words, {}, &Value::text, &Value::text)) {
          after[name] = {Unseen(body.span)};
        }
      }
    }
    variables_ = std::move(after);
    branch_ = outer;
  }

  void RunCommand(const Node& command) {
    const Words words = Expand(command.children);
    if (words.empty()) return;
    if (const auto function = functions_.find(words[0].text); function != functions_.end() && depth_ < kDeepestCall) {
      Words outer = std::exchange(arguments_, {words.begin() + 1, words.end()});
      ++depth_;
      Run(*function->second);
      --depth_;
      arguments_ = std::move(outer);
    } else if (words[0].Is("shift") && !arguments_.empty()) {
      const std::int64_t count = words.size() > 1 ? words[1].AsInteger().value_or(1) : 1;
      arguments_.erase(arguments_.begin(),
                       arguments_.begin() + std::clamp<std::int64_t>(count, 0, std::ssize(arguments_)));
    } else if (words[0].Is("read") || words[0].Is("unset")) {
      for (const Value& name : words) variables_[name.text] = {Unseen(command.span)};
    } else if ((words[0].Is("source") || words[0].Is(".")) && words.size() > 1) {
      Source(words[1], command.span.file);
    } else {
      visit_(words, branch_);
    }
  }

  void Source(const Value& path, FileId from) {
    const SourceFile* file = loader_.Find(JoinPath(Folder(loader_.Path(from)), path.text).value_or(""));
    if (file == nullptr || SyntaxOf(file->path) != Syntax::kDotEnv) return;
    Settings variables;
    ReadEnvFile(loader_, file->id, {}, variables);
    Import(variables);
  }

  /// Nothing for a variable that is not set here.
  std::optional<Words> Lookup(std::string_view name) const {
    if (depth_ > 0 && (name == "@" || name == "*")) return arguments_;
    if (const std::optional<std::int64_t> number = ParseInteger(name)) {
      if (*number < 1 || *number > std::ssize(arguments_)) return std::nullopt;
      return Words{arguments_[static_cast<std::size_t>(*number - 1)]};
    }
    if (name.ends_with("[@]") || name.ends_with("[*]")) name.remove_suffix(3);
    const auto found = variables_.find(name);
    return found == variables_.end() ? std::nullopt : std::optional(found->second);
  }

  Value EvaluateVariable(const Node& variable) {
    const std::vector<Node>& parts = variable.children;
    const std::optional<Words> words = Lookup(parts[0].text);
    const std::string_view sign = parts.size() > 1 ? std::string_view(parts[1].text) : "";
    const bool has_default = sign.ends_with('-') || sign.ends_with('=');
    if (has_default && (!words || words->empty() || words->front().Is(""))) {
      Value fallback = Evaluate(parts[2]);
      fallback.certainty = std::max(fallback.certainty, Certainty::kReplaceable);
      if (sign.ends_with('=')) variables_[parts[0].text] = {fallback};
      return fallback;
    }
    if (!words || words->size() != 1) return Unseen(variable.span);
    Value value = words->front();
    NoteOrigin(value, Value::Known("", variable.span));
    if (sign.empty() || has_default || sign.ends_with('?')) return value;
    const Value pattern = Evaluate(parts[2]);
    const bool trims =
        (sign[0] == '%' || sign[0] == '#') && value.IsKnown() && pattern.IsKnown() && value.text.size() < 512;
    return trims ? Trimmed(std::move(value), sign, pattern.text) : Unseen(variable.span);
  }

  Value Evaluate(const Node& word) {
    ++steps_;
    if (word.IsScalar()) return word.ToValue();
    if (form::Is(word, form::kVariable)) return EvaluateVariable(word);
    if (!form::Is(word, form::kJoin)) return Unseen(word.span);
    Value joined = Value::Known("", word.span);
    for (const Node& piece : word.children) {
      joined = Concatenate(joined, Evaluate(piece), word.span);
      if (joined.text.size() > kLongestWord) return Unseen(word.span);
    }
    return joined;
  }

  Words Expand(const std::vector<Node>& written) {
    Words words;
    for (const Node& word : written) {
      const bool is_variable = form::Is(word, form::kVariable);
      const std::string_view name = is_variable ? std::string_view(word.children[0].text) : "";
      const bool is_array = name == "@" || name == "*" || name.ends_with("[@]") || name.ends_with("[*]");
      const auto is_split = [](const Node& piece) { return form::Is(piece, form::kVariable) && !piece.quoted; };
      const bool splits = is_split(word) || std::ranges::any_of(word.children, is_split);
      for (const Value& value : is_array ? Lookup(name).value_or(Words{Unseen(word.span)}) : Words{Evaluate(word)}) {
        splits ? AddFields(value, " \t\r\n", words) : words.push_back(value);
      }
      if (words.size() > kMostWords) return {Unseen(word.span)};
    }
    steps_ += static_cast<int>(words.size());
    return words;
  }

  Loader& loader_;
  const CommandVisitor& visit_;
  Variables variables_;
  std::map<std::string, const Node*> functions_;
  Words arguments_;
  std::string branch_;
  int depth_ = 0;
  int steps_ = 0;
};

}  // namespace

void FollowScript(Loader& loader, const Node& script, const Settings& variables, const CommandVisitor& visit) {
  Follower follower(loader, variables, visit);
  follower.Run(script);
  if (follower.exhausted()) {
    loader.Report({FileProblem::Kind::kLimit,
                   fmt::format("following the script takes more than the limit of {} steps", kMostSteps),
                   {script.span.file, script.span.begin, script.span.begin}});
  }
}

}  // namespace kafkalint
