#pragma once

#include <string_view>

namespace kafkalint {

/// A programming language, as far as it takes to see that code in it uses Kafka. Each text is a list of choices.
struct Ecosystem {
  std::string_view name;
  std::string_view extensions;
  /// What starts a comment's line. The first is what a new comment gets.
  std::string_view comments;
  /// A line that brings in a library holds one of these.
  std::string_view import_marks;
  /// The name of the Language that reads its code. Empty where none does.
  std::string_view reader;
};

/// By a source file's name. Null for any other file.
const Ecosystem* EcosystemOf(std::string_view path);
const Ecosystem& EcosystemNamed(std::string_view name);

/// Whether a package's name says that it talks to Kafka. Mocks, serializers and the like do not.
bool IsKafkaPackage(std::string_view name);

/// Whether the path is that of a test or a bundle, by the customs of languages that discovery does not know.
bool IsTestOrBundle(std::string_view path);

}  // namespace kafkalint
