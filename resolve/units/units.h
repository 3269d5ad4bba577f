#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "model/code.h"
#include "model/loader.h"
#include "model/stated_facts.h"
#include "resolve/code/program.h"

namespace kafkalint {

/// An alias is a class with one supertype of this name, whose argument is the type that it stands for.
inline constexpr std::string_view kAliasOf = "<alias of>";

class ApiTable;
class Recorder;
class UnitEvaluator;

/// What a name stands for.
struct Symbol {
  enum class Kind : std::uint8_t { kLibrary, kUnit, kClass, kFunction, kVariable };

  Kind kind = Kind::kLibrary;
  /// The class; for the others the unit.
  ClassRef owner;
  /// Its name in the unit; for a library's, its dotted path.
  std::string name;
  const Function* function = nullptr;
};

/// Names in the languages whose functions, variables and classes stand in units that import each other: Python's
/// modules, Go's packages, and all the C and C++ linked into one. A unit is known by its class with `is_file`.
class Units : public Program {
 public:
  Units(Loader& loader, const Module& module, const StatedFacts& stated, const ApiTable& rows)
      : Program(loader, module), stated_(stated), rows_(rows) {}

  const StatedFacts& stated() const { return stated_; }
  /// Its rows for the type "::" are functions and classes by their paths, those for "=" constants, and those for
  /// "<type>" what an unknown of that type becomes.
  const ApiTable& rows() const { return rows_; }

  /// The language's evaluator for these units.
  virtual std::unique_ptr<UnitEvaluator> NewEvaluator(Recorder& recorder) = 0;

  /// What an import in a file leads to.
  virtual Symbol Imported(FileId from, std::string_view path) = 0;
  /// A name as it is written in a file of the unit that `scope` is in.
  virtual Symbol Find(ClassRef scope, FileId from, std::string_view name);
  /// `name` in a unit or a library.
  virtual Symbol Member(const Symbol& whole, FileId from, std::string_view name);
  virtual Symbol FindType(ClassRef scope, FileId from, std::string_view name);
  ClassRef FindClass(ClassRef scope, std::string_view name) override;

  /// The files that use a Kafka library or import one that does. The set must outlive the units.
  void NoteWaysToKafka(const std::set<FileId>& files) { ways_to_kafka_ = &files; }
  bool LeadsToKafka(FileId file) const;
  /// The units that those files are in, where the language can tell.
  virtual std::vector<ClassRef> KafkaUnits() { return {}; }
  /// Whether some code of the unit works a variable or a field of this name out from its own value.
  bool IsCounter(const CodeFile& unit, std::string_view name);

 protected:
  const std::set<FileId>& ways_to_kafka() const { return *ways_to_kafka_; }
  /// One that the unit declares itself.
  static std::optional<Symbol> Declared(const CodeFile& unit, std::string_view name);

 private:
  std::optional<Symbol> Visible(const CodeFile& unit, FileId from, std::string_view name);
  std::optional<Symbol> Search(const CodeFile& unit, FileId from, std::string_view name);

  const StatedFacts& stated_;
  const ApiTable& rows_;
  const std::set<FileId>* ways_to_kafka_ = nullptr;
  /// What is found in the middle of a search may lack what that search has passed, and is not kept.
  std::map<std::pair<const CodeFile*, FileId>, std::map<std::string, std::optional<Symbol>, std::less<>>> visible_;
  std::map<const CodeFile*, std::set<std::string_view>> counters_;
  /// Imports may go round in a circle.
  std::set<std::pair<const CodeFile*, std::string>> searching_;
};

/// Its last class.
inline ClassRef UnitOf(const CodeFile& file) { return {&file, &file.classes.back()}; }

/// Joins the parts of a unit. A class that is in several parts becomes one, and what is there twice is taken once.
CodeFile LinkUnit(std::span<const CodeFile* const> parts);

/// Whether a function of this name starts a thread, a task or a goroutine.
bool IsSpawner(std::string_view name);

}  // namespace kafkalint
