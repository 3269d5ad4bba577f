#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rules/support/changes.h"
#include "rules/support/topic_ends.h"

namespace kafkalint {

/// A program's use of a topic, or a client of which no topic is known.
struct TopicUse {
  const Client* client = nullptr;
  /// All three are null where only the client is in view.
  const TopicRef* topic = nullptr;
  const Send* send = nullptr;
  const Listener* listener = nullptr;

  bool Writes() const { return send != nullptr || (listener == nullptr && client->role == Role::kProducer); }
  Span Where() const;
  /// `"orders"`, or "its topics".
  std::string Title() const;
};

struct UseChange {
  const ProgramTransition* program = nullptr;
  TopicUse before;
  TopicUse after;
};

/// Each use that a program has in both states, with an earlier use of the same topic in the same direction.
std::vector<UseChange> UseChanges(const Transition& transition);

TopicEncoding EncodingOf(const Programs& programs, const Application& application, const TopicUse& use,
                         RecordPart part);

/// Empty where it is not known.
std::string_view FormatOf(const TopicEncoding& end);

/// How two classes differ in their bytes.
enum class FormatChange : std::uint8_t {
  kNone,
  kUnclear,     ///< The format of one of them is not known.
  kTextOrJson,  ///< One takes a text as it is, and the other makes JSON of an object.
  kOther,
};

FormatChange CompareFormats(const TopicEncoding& before, const TopicEncoding& after);

/// Whether the two sends are seen to hand over different classes, so that the code may have taken over the conversion.
bool SendsOtherClass(const UseChange& change, RecordPart part);

}  // namespace kafkalint
