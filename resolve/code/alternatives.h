#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/application.h"
#include "model/code.h"

// What a deployment decides, such as a variable that an `if` tests, splits a program into alternatives. Each is a run
// of its own in which the question has one answer, and counts as a profile.
namespace kafkalint {

/// One answer to one question.
struct Choice {
  enum class Kind : std::uint8_t {
    kVariable,   ///< The answer is the value of a variable or an option; a hole stands for any that is not empty.
    kCondition,  ///< The answer is the test that holds, after a '+', or that fails, after a '-'.
    kFile,       ///< The answer is the path of the settings file that the program reads.
  };

  Kind kind = Kind::kVariable;
  std::string subject;
  /// Empty for a variable that is not set, or for no file.
  std::string answer;
  /// Its name as a profile. Empty for the usual answer.
  std::string label;
};

/// The answers to one question, the usual one first; or one answer to each of several.
using Choices = std::vector<Choice>;

/// The answers that one run is given, and the questions that it meets.
class Alternatives {
 public:
  void Assume(Choices choices) { assumed_ = std::move(choices); }
  const Choice* Assumed(Choice::Kind kind, std::string_view subject) const;
  /// Whether the test holds, where it was assumed.
  std::optional<bool> Decide(const Expr& test, const Value& result) const;

  /// The code compares a variable with this text, so it is worth a run.
  void NoteComparison(const Value& one, const Value& other);
  /// Notes a test whose sides both run. False where no deployment decides it.
  bool NoteTest(const Expr& test, const Value& result);
  bool IsTest(Span place) const { return tests_.contains(place); }
  /// The code gives the variable an empty default.
  void NoteEmptyDefault(const Value& variable);
  /// The program reads one of these files, or none of them.
  void NoteFiles(const std::string& subject, const std::vector<std::string_view>& paths);

  /// The unanswered questions on which something in the finished application depends.
  std::vector<Choices> Questions(const Application& application) const;

 private:
  Choices AnswersFor(const std::string& variable, bool is_deployed) const;

  Choices assumed_;
  /// By the place of a test. A variable has only its name here.
  std::multimap<Span, Choices> tests_;
  std::map<std::string, std::set<std::string>> compared_with_;
  std::set<std::string> empty_by_default_;
  std::vector<Choices> files_;
};

/// The name of the variable or the option that a value waits for or gives way to; else empty.
std::string_view VariableBehind(const Value& value);

struct Explored {
  Application* application = nullptr;
  std::vector<Choices> questions;
};

/// How many further runs a program of this size is worth; at least two.
std::size_t AffordableRuns(const Application& application);

/// Runs the program again for the answers to its questions. Returns the runs that stand for it, as 0 for `first` and n
/// for the nth call of `run`, and adds their answers to their profiles.
std::vector<std::size_t> Explore(const Explored& first, const std::function<Explored(const Choices&)>& run);

}  // namespace kafkalint
