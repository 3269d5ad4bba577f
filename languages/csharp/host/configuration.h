#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/code/call.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint::csharp {

/// One stack of .NET's configuration providers, of which the last wins. A path is as "Kafka:Consumer:GroupId".
class Configuration {
 public:
  /// A path that the program asked for.
  struct Request {
    std::string path;
    Span reader;
  };

  explicit Configuration(Loader& loader);
  Configuration(const Configuration&) = delete;
  Configuration& operator=(const Configuration&) = delete;

  void AddJsonFile(Call& call, const Value& path);
  void AddVariables(Call& call, const Value& prefix);
  void AddCommandLine(Call& call);
  void AddEntries(const Datum& map);
  /// A provider that is not read, such as a vault, may add or replace any key.
  void AddUnseen(Cause cause, Span where);
  void Clear();

  /// As the indexer. Unknown, and `may_be_unset`, where no provider is seen to have the key.
  Datum Read(Call& call, const std::string& path);
  /// The line in force, with the lines that it overrides. Nothing where there is none.
  std::optional<Setting> Line(const std::string& path, Span reader);
  /// In the order in which .NET lists them.
  std::vector<std::string> ChildrenOf(const std::string& path) const;
  /// Code that is not followed may read all that lies below the path.
  void NoteOpaque(const std::string& path) { opaque_.push_back(path); }

  const PropertyResolver& resolver() const { return resolver_; }
  /// By the path in lower case.
  const std::map<std::string, Request>& requests() const { return requests_; }
  const std::vector<std::string>& opaque() const { return opaque_; }
  /// Why keys may be added or replaced, in a deployment that is known.
  const std::optional<Value>& gap() const { return gap_; }

 private:
  PropertySource& NewSource();

  std::deque<PropertySource> sources_;
  PropertyResolver resolver_;
  std::optional<Value> gap_;
  /// Where the program reads variables at all.
  std::optional<std::string> variable_prefix_;
  std::map<std::string, Request> requests_;
  std::vector<std::string> opaque_;
};

/// A place in a configuration. The root has an empty path.
struct Section {
  Configuration* configuration = nullptr;
  std::string path;

  Section operator[](std::string_view key) const {
    return {configuration, path.empty() ? std::string(key) : path + ":" + std::string(key)};
  }
  std::vector<std::string> Children() const { return configuration->ChildrenOf(path); }
};

}  // namespace kafkalint::csharp
