#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/infrastructure.h"
#include "model/span.h"
#include "model/value.h"

namespace kafkalint {

/// What applies a principal's ACLs. Each has its own words and its own syntax.
enum class AclTool : std::uint8_t { kStrimzi, kTerraform, kConfluentCloud, kJikkou, kJulieOps, kScript };

/// One operation on one resource, in the words of its tool. kafka/access/acls.h reads them.
struct Acl {
  Span span;
  /// Such as "topic" or "TRANSACTIONAL_ID".
  Value resource;
  Value name;
  /// Such as "literal" or "prefix".
  Value pattern;
  Value operation;
  /// "allow" or "deny".
  Value permission;
  Value host;
  /// A shorthand such as `--producer` stands for it, so it cannot be removed alone.
  bool is_implied = false;
};

/// The ACLs that one file or resource gives one user.
struct Principal {
  /// Without "User:". It is "*" for every user.
  Value name;
  /// What stands before the colon. Known and empty where there is none.
  Value type = Value::Known("User");
  Span span;
  AclTool tool = AclTool::kStrimzi;
  EnvironmentName environment;
  ClusterHint hint;
  /// The Secret in which an operator puts its credentials.
  std::string secret;
  /// A KafkaUser's type of authentication.
  Value authentication;
  std::vector<Acl> acls;
  /// A KafkaUser has a section for ACLs, even an empty one.
  bool asks_for_authorizer = false;
  /// Where the list of ACLs is.
  Span acls_span;
  /// Why the file may give it more.
  std::optional<Value> gap;
  /// Set by linking.
  const Cluster* cluster = nullptr;
};

/// A custom resource that is labelled for an owner which its namespace does not have.
struct OrphanResource {
  std::string kind;
  std::string name;
  /// The label's value.
  Value owner;
  /// "Kafka" or "KafkaConnect".
  std::string owner_kind;
  /// The names of those that the namespace has.
  std::vector<Value> owners;
};

}  // namespace kafkalint
