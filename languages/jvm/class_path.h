#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "languages/jvm/kotlin_packages.h"
#include "resolve/code/program.h"
#include "resolve/settings/word_index.h"

namespace kafkalint::jvm {

bool IsSourceCode(std::string_view path);
bool IsCapitalised(std::string_view word);

/// The Java and Kotlin of a module and its libraries. A file that does not mention Kafka is parsed when a name leads to
/// it.
class ClassPath final : public Program {
 public:
  ClassPath(Loader& loader, const Module& module);

  const std::vector<const SourceFile*>& sources() const { return sources_; }
  /// The classes of the files that mention Kafka, the module's own first.
  const std::vector<ClassRef>& kafka_classes() const { return kafka_classes_; }
  /// Counts the files that hold any of the words among those, as a framework's code need not name Kafka to use it.
  void TakeAsKafkaCode(std::span<const std::string_view> words);
  bool MentionsKafka(ClassRef type) const;
  bool IsOwn(ClassRef type) const;
  std::vector<ClassRef> ClassesOf(const SourceFile& file);
  /// The classes of the files that hold any of the words.
  std::vector<ClassRef> ClassesMentioning(std::span<const std::string_view> words);

  ClassRef FindClass(ClassRef scope, std::string_view name) override;
  /// With its package where the imports or the project's files tell it, else as it is written. Parses nothing.
  std::string FullName(ClassRef scope, std::string_view name);
  TypeName FullType(ClassRef scope, const TypeName& type);
  /// The simple name of a class of the JDK, Kotlin, Kafka or a framework; empty for the project's and any other's.
  std::string ApiName(ClassRef scope, std::string_view name);
  /// Whether it has a supertype with this ApiName.
  bool Implements(ClassRef type, std::string_view api);
  /// The class whose static `member` an import or the package makes visible without a qualifier.
  ClassRef FindStaticOwner(ClassRef scope, std::string_view member);
  /// The annotation with this ApiName.
  const Annotation* Annotated(ClassRef scope, const std::vector<Annotation>& annotations, std::string_view api);

  /// A file on the class path, by its name below the resource folders.
  const SourceFile* FindResource(std::string_view name) const;
  /// Each file of that name, in the order of the class path.
  std::vector<const SourceFile*> FindResources(std::string_view name) const;
  /// The class of this full name, or that of the Kotlin file in its package which has the member.
  ClassRef FindFileClass(std::string_view name, std::string_view member);

 private:
  const CodeFile& Read(const SourceFile& file);
  const SourceFile* FileOf(std::string_view full_name);
  ClassRef FindByFullName(std::string_view name);
  ClassRef FindAtTop(std::string_view package, std::string_view member);
  std::string WorkOutFullName(ClassRef scope, std::string_view name);

  std::vector<const SourceFile*> sources_;
  std::vector<ClassRef> kafka_classes_;
  std::vector<FileId> kafka_files_;
  std::unordered_multimap<std::string_view, const SourceFile*> by_stem_;
  std::map<std::pair<const Class*, std::string>, std::string> full_names_;
  std::map<std::string, ClassRef, std::less<>> classes_;
  std::map<std::string, std::vector<ClassRef>, std::less<>> kotlin_files_by_word_;
  std::optional<FilesByPackage> kotlin_files_;
  /// By package.
  std::map<std::string, WordIndex> kotlin_words_;
};

/// As ClassPath::ApiName, for a name that is already full.
std::string_view ApiNameOf(std::string_view full_name);

}  // namespace kafkalint::jvm
