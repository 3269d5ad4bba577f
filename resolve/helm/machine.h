#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "resolve/helm/datum.h"
#include "resolve/helm/syntax.h"

namespace kafkalint::helm {

/// Runs Go templates. Both sides of an unknown condition run, and the text shows that either may be there.
/// What Helm would refuse, such as an argument of the wrong type, is unknown. Any method may throw LimitPassed.
class Machine {
 public:
  explicit Machine(Loader& loader) : loader_(loader) {}

  /// Adds the template under this name, and its definitions under theirs. It must outlive the machine.
  void Define(const std::string& name, const Template& parsed);
  /// Unknown for a name that is not defined.
  Datum Include(std::string_view name, const Datum& dot);
  /// As Helm's `tpl`.
  Datum Expand(const Text& source, const Datum& dot);
  /// Sets a key, or removes it where `entry` is null. Under an unknown condition the key becomes unknown.
  void Store(Map& map, const std::string& key, const Map::Entry* entry);

  Heap& heap() { return heap_; }
  Loader& loader() { return loader_; }
  /// The template whose action is being run.
  FileId file() const { return file_; }

 private:
  /// kUnsure leaves a loop of which it cannot be told whether it goes on.
  enum class Flow : std::uint8_t { kNext, kBreak, kContinue, kUnsure };
  using Variables = std::vector<std::pair<std::string_view, Datum>>;
  using Side = std::function<Flow(Text&)>;

  Text Call(const Block& body, const Datum& dot);
  Flow Run(const Block& block, const Datum& dot, Text& out);
  Flow Run(const Statement& statement, const Datum& dot, Text& out);
  void Write(const Datum& value, const Statement& action, Text& out);
  void RunPerhaps(const Statement& statement, const Datum& dot, Text& out);
  Flow Branch(const Statement& statement, const Datum& dot, Text& out);
  Flow Loop(const Statement& statement, const Datum& dot, Text& out);
  Flow Turn(const Statement& loop, const Datum& key, const Datum& item, Text& out);
  void UnknownTurns(const Statement& loop, Text& out);
  /// `guess` is the side that a stand-in chooses, if there is one.
  Flow Either(const Side& first, const Side& second, std::optional<bool> guess, Text& out);

  Datum Evaluate(const Pipeline& pipeline, const Datum& dot);
  Datum EvaluateAndBind(const Pipeline& pipeline, const Datum& dot);
  Datum Command(std::span<const Term> command, const Datum& dot, const Datum* piped);
  Datum ShortCircuit(std::span<const Term> command, const Datum& dot, const Datum* piped);
  Datum Field(const Datum& owner, std::string_view name, std::span<const Datum> arguments);
  void Bind(std::string_view name, const Datum& value, bool assigns);

  Loader& loader_;
  Heap heap_;
  std::map<std::string, const Block*, std::less<>> templates_;
  std::vector<std::unique_ptr<Template>> expanded_;
  Variables variables_;
  /// A change to a map that is older than this may not happen.
  std::size_t doubted_age_ = 0;
  FileId file_ = kNoFile;
};

}  // namespace kafkalint::helm
