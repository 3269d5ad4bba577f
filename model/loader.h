#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "model/indexes.h"
#include "model/span.h"

namespace kafkalint {

struct CodeFile;
struct CompileFlags;
struct GradleScript;
struct TranslationUnit;

struct SourceFile {
  FileId id = kNoFile;
  /// Relative to the root of the analysis.
  std::string_view path;
  /// Its text or its name has "kafka" in it, or its text has a telling key such as `bootstrap.servers`.
  /// Worked out for source code, documents, scripts and text files only.
  bool mentions_kafka = false;
  /// Source code with an annotation that shapes a whole application, such as @SpringBootApplication.
  bool starts_application = false;
};

/// The files of one system, read and parsed when first asked for. Every method may be called from any thread, and
/// what it returns lives as long as the loader.
class Loader {
 public:
  virtual ~Loader() = default;

  /// Every file below a folder ("" for all), sorted by path.
  virtual std::span<const SourceFile> Below(std::string_view folder) const = 0;
  virtual const SourceFile* Find(std::string_view path) const = 0;
  virtual std::string_view Path(FileId file) const = 0;
  /// Equal in two loaders only if the id stands for the same path and content in both.
  virtual std::uint64_t Stamp(FileId file) const = 0;

  /// Empty where the file cannot be read, which the loader reports.
  virtual std::string_view Text(FileId file) = 0;
  /// Lends the file's text to `read`, which must not call the loader. Unlike Text, it does not keep the file in memory.
  virtual void Scan(FileId file, const std::function<void(std::string_view)>& read) = 0;
  /// Whether the file holds any of the words. It is not kept in memory.
  virtual bool Mentions(FileId file, std::span<const std::string_view> words) = 0;
  /// A problem with the document is not reported: only the caller knows whether the file matters. See Report.
  virtual const Document& ReadDocument(FileId file, Syntax syntax) = 0;
  /// Parses a scalar of another document, such as a ConfigMap's properties, with spans in the outer file.
  virtual const Document& ReadEmbedded(const Node& scalar, Syntax syntax) = 0;
  /// Parses text that was made of the file. Its spans are offsets into that text.
  virtual Document ParseRendered(std::string_view text, FileId file, Syntax syntax) = 0;
  virtual GradleScript ReadGradleScript(FileId file) = 0;
  /// Empty facts for a language that has no front end.
  virtual const CodeFile& ReadCode(FileId file) = 0;
  /// What a compile_commands.json says of a C or C++ file; none where there is no entry for it.
  virtual CompileFlags FlagsFor(FileId file) = 0;
  /// The facts of each unit of C or C++, whose `problem` says so where Clang could not give them.
  virtual std::vector<std::shared_ptr<const CodeFile>> Compile(const std::vector<TranslationUnit>& units) = 0;

  /// Lends `read` each file in one part, such as "resources", of the test source sets of a module's folder. Tests are
  /// not among the files of the system. `read` must not call the loader.
  virtual void ScanTests(std::string_view folder, std::string_view part,
                         const std::function<void(std::string_view path, std::string_view text)>& read) = 0;

  /// Makes a finding of a problem in a file that configures Kafka. Repeats are merged.
  virtual void Report(FileProblem problem) = 0;

  /// Runs `task(0)` to `task(count - 1)` on all allowed cores. A task may call it only to build an index.
  virtual void ForEach(std::size_t count, const std::function<void(std::size_t)>& task) = 0;

  /// The one `Index(loader)`, built when it is first asked for. It answers what many modules ask of the whole
  /// repository.
  template <typename Index>
  const Index& Shared() {
    return *static_cast<const Index*>(BuildOnce(Indexes::Build<Index, Loader>));
  }

 protected:
  virtual const void* BuildOnce(Indexes::Builder build) = 0;
};

}  // namespace kafkalint
