#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "linter/lsp/snapshot.h"

namespace kafkalint {

/// The files that it takes to judge an edit, both lists sorted.
struct Neighbourhood {
  std::vector<FileId> files;
  /// Those of them that nothing outside is known to bear on, the edited one included.
  std::vector<FileId> judged;
};

/// Tells from a whole run which files belong together. The root falls into units: each program's folder, each other
/// file that declares a topic, a workload or a client, and all the rest, which every neighbourhood has.
class Neighbourhoods {
 public:
  explicit Neighbourhoods(const Snapshot& whole);

  /// The units that read the file, those that share a topic or a group with them, and all that these read. It
  /// goes no further, or services that each read the next one's topic would all be taken in.
  /// `draft` is a later run, whose names count too. Absent where that would be no small part of the root.
  std::optional<Neighbourhood> Around(FileId edited, const Snapshot* draft) const;

 private:
  using Unit = std::size_t;
  using Units = std::set<Unit>;

  struct Ties {
    /// Of topics and groups.
    std::set<std::string> names;
    std::set<std::string> declared_names;
    std::set<FileId> read_files;
  };

  void DealOutFiles(const Snapshot& whole);
  Unit UnitOf(FileId file) const;
  Unit UnitOf(const Application& application) const;
  std::map<Unit, Ties> TiesIn(const Snapshot& run) const;
  void AddSameNamed(const Ties& ties, Units& units) const;
  Units ReadersOf(FileId file) const;

  std::map<std::string, Unit, std::less<>> program_folders_;
  /// Sorted.
  std::vector<std::pair<FileId, Unit>> unit_of_file_;
  std::vector<std::vector<FileId>> files_of_unit_;
  std::map<Unit, Ties> ties_;
  std::map<std::string_view, Units> namers_;
  std::map<std::string_view, Units> declarers_;
  std::map<FileId, Units> readers_;
};

}  // namespace kafkalint
