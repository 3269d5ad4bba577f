#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/client.h"
#include "model/span.h"

namespace kafkalint {

enum class Severity : std::uint8_t { kInfo, kWarning, kError };

std::string_view SeverityName(Severity severity);
std::optional<Severity> ParseSeverity(std::string_view name);

/// Partitions for each consumer under one assignor.
struct LoadColumn {
  std::string title;
  std::vector<int> loads;
};

/// One step of a fix, in terms that hold for every syntax. Names are as the rule knows them: where the file puts a
/// prefix before `from`, as Spring does before Kafka's keys, `to` gets the same one.
struct Change {
  enum class Kind : std::uint8_t {
    kRename,    ///< The key `from`, which stands at `span`, is respelled or moved so that it is `to`.
    kSetValue,  ///< The value `from`, which stands at `span`, becomes `to`.
    kAppend,    ///< The value at `span` gets `to` at its end.
    kExtend,    ///< The code at `span` is followed by `to`.
    kAdd,       ///< The key `to` is set to `value`, in the company of the key `from`, which stands at `span`.
  };

  Kind kind = Kind::kRename;
  Span span;
  std::string from;
  std::string to;
  std::string value;
};

/// New bytes for a span; an empty span inserts.
struct Edit {
  Span span;
  std::string text;
  /// Where `text` carries a secret to another line, the text that reports show instead.
  std::optional<std::string> masked;
};

struct Fix {
  /// What it does, such as "rename it to linger.ms".
  std::string title;
  /// It changes nothing in a program that runs today. Bringing a dead setting to life is not safe.
  bool safe = false;
  /// What the rule asks for.
  std::vector<Change> changes;
  /// Filled in by the runner, which drops a fix that it cannot write. Sorted, and none overlaps another.
  std::vector<Edit> edits;
};

struct MergedFinding {
  std::string subject;
  std::string message;
  std::optional<std::int64_t> extent;
};

struct Diagnostic {
  /// Filled in by the runner.
  std::string_view rule;
  Severity severity = Severity::kWarning;
  /// Where the user should edit. Where that is not in source, the first related place that is stands in.
  Span span;
  /// The setting, group or topic that it is about. Findings of one rule with one subject are one finding, across
  /// profiles and clients. It holds no line number, as fingerprints are made of it. See `spans_files`.
  std::string subject;
  std::string message;
  /// A few words beside the carets.
  std::string label;
  std::string help;
  /// Places that are not in source, or equal to `span`, are dropped.
  std::vector<Place> related;
  /// Drawn as bars, side by side.
  std::vector<LoadColumn> chart;
  std::vector<std::string> profiles;
  /// Among findings with one subject and severity, the heaviest speaks for the others.
  std::int64_t weight = 0;
  /// How much harm it does, such as the number of idle consumers. A known finding comes back when this grows.
  std::optional<std::int64_t> extent;
  /// The subject is unique in the whole system, as a group's identity is. Otherwise it counts together with `span`.
  bool spans_files = false;
  /// Many programs do this on purpose, so only the production preset reports it.
  bool is_opinion = false;
  /// Set by the runner: only another repository can mend it, so it fails no run.
  bool is_of_context = false;
  std::optional<Fix> fix;
  /// Filled in by the runner, where one line gives a finding about each of several topics, groups or services. All of
  /// them are here, and this finding speaks for them.
  std::vector<MergedFinding> merged;
};

}  // namespace kafkalint
