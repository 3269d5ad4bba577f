#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/stage.h"

// Every guess that linking makes from the words of a name. This is the weakest evidence.

namespace kafkalint {

/// Names such as "test" and "my-group", which unrelated samples share.
bool IsStockName(std::string_view name);
/// A stock name, or one that starts like "test-billing".
bool IsStockGroupId(std::string_view id);
/// The name of the cluster in all of Strimzi's examples.
inline bool IsStockClusterName(std::string_view name) { return name == "my-cluster"; }
/// A host that means the same machine in every network, unlike `kafka`, `kafka.kafka.svc` or `10.0.0.5`.
bool IsPublicHost(std::string_view host);

/// Whether the folders make two paths separate samples: `examples/a` and `examples/b`, `01-intro` and `02-keys`.
bool AreSampleFolders(std::string_view a, std::string_view b);
/// Whether a folder of the path is called an example, as in `json_example/` or `hello-kafka/`.
bool IsNamedAsSample(std::string_view path);

/// Compose files, overlays, values and variable files each describe a whole deployment.
bool IsWholeDeployment(std::string_view path);
/// A folder of built files, such as `target` or `docker`, which belongs to the module above it.
bool IsBuildFolder(std::string_view name);
/// The words of a service's name, without a last "service", "app" or stage.
std::vector<std::string> DistinctiveWords(std::string_view name);
/// A word of a command that shows that it runs a script, a jar or another runtime.
bool NamesRuntime(std::string_view word);

}  // namespace kafkalint
