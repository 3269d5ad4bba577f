#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/loader.h"
#include "resolve/platform/inventory.h"
#include "resolve/platform/terraform/scope.h"

namespace kafkalint::terraform {

/// What holds for all the resources of one run of Terraform.
struct Run {
  EnvironmentName environment;
  /// From the `kafka` provider.
  Value bootstrap;
  /// Of the module or the resource in Terraform's state. Absent where it is not known, or blocks move it.
  std::optional<std::string> address = "";
};

bool IsKafkaResource(std::string_view type);

/// Adds one instance of a topic, an ACL, a cluster or a connector.
void ReadResource(Scope& scope, std::string_view type, const Node& body, const Run& run, Inventory& inventory);

}  // namespace kafkalint::terraform
