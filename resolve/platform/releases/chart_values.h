#pragma once

#include <string>
#include <vector>

#include "model/document.h"
#include "resolve/platform/containers/container.h"

// What a chart's values say by Helm's conventions, without its templates.
namespace kafkalint {

/// A part of the values that describes one workload.
struct ValuesSection {
  const Node* values = nullptr;
  std::string name;
  std::string image;
  /// The key at the top of the values that it is below.
  std::string top_key;
  /// It names an image and little else, as the section of a sidecar does too.
  bool is_guess = false;
};

/// The root goes by `name`, and the others by their keys. A section with `enabled: false` is left out.
std::vector<ValuesSection> SectionsOf(const Node& values, const std::string& name);

/// From `replicaCount`, `autoscaling` and the like.
Replicas ReplicasOf(const Node& section);

/// For a container whose template was not understood. Adds the entries of `env` and its like, and as unknowns the
/// other variables and properties that the section names. What is set already stays.
void AddConventionalVariables(const Node& section, Settings& variables);

/// Adds as unknowns the variables that a template's text names, unless they are set.
void AddNamedVariables(std::string_view text, FileId file, Settings& variables);

/// The workload of a section for which no template was read. The chart may set any further variable.
ContainerSpec ContainerOf(const ValuesSection& section, const EnvironmentName& environment, FileId file);

}  // namespace kafkalint
