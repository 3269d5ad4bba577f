#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/library/client_library.h"
#include "model/client.h"
#include "model/document.h"
#include "model/settings.h"

namespace kafkalint {

/// A map in a document that holds a Kafka client's settings.
struct ClientMap {
  /// The keys that lead to it; empty for the top of the file.
  std::string table;
  Span span;
  Role role = Role::kProducer;
  /// A name says what it is, so even its strange keys are meant for Kafka.
  bool named = false;
  Settings settings;
};

/// The role that a file's or a table's name tells, as in "orders-producer" or "consumerConfig".
std::optional<Role> RoleInName(std::string_view name);

/// Tells clients from other settings by the names of the file and its tables, and by the keys themselves.
std::vector<ClientMap> FindClientMaps(const Node& root, std::string_view file_stem);

/// The library that a plain file is for where it is not for Java's: the one that describes SettingsFiles.
const ClientLibrary& NativeLibrary();

/// Whether a Java client or the native library has the key. Its few that are plain words, such as `debug`, do not
/// count.
bool IsClientKey(std::string_view key);
/// Keys that the native library has and Kafka's own clients and brokers never had.
bool IsNativeOnlyKey(std::string_view key);

}  // namespace kafkalint
