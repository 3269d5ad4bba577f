#pragma once

#include <vector>

#include "model/access.h"
#include "model/document.h"
#include "model/infrastructure.h"
#include "model/loader.h"
#include "model/settings.h"

namespace kafkalint {

/// What a script does with Kafka's command-line tools.
struct ToolUses {
  /// The environment of each is empty, or the variant that a branch of the script makes.
  std::vector<Topic> topics;
  std::vector<Principal> principals;
  std::vector<Subscription> subscriptions;
  std::vector<Value> bootstraps;
  /// What each call of `kafka-server-start` sets by `--override`.
  std::vector<Settings> server_starts;
};

ToolUses ReadScript(Loader& loader, FileId file, const Settings& variables = {});

/// `command` is a container's entry point and command: the words of one call, or scripts.
ToolUses ReadContainerCommand(Loader& loader, const std::vector<Node>& command, const Settings& variables,
                              const Settings* outer_variables);

}  // namespace kafkalint
