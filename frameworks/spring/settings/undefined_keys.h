#pragma once

#include <vector>

#include "frameworks/spring/settings/config_files.h"
#include "model/framework_facts.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint {

// Before a key is called unread or undefined, the repository's text is searched for what the evaluator cannot see.

/// Where the module's sources or XML name a line's key outside a comment.
std::vector<Span> FindMentions(const ConfigFiles& files, const Property& line);
/// Whether code, a script or a deployment may load a property file with this stem.
bool IsFileNamedElsewhere(const ConfigFiles& files, const std::string& stem);
/// The resolver's placeholders without those that another profile, a deployment, the build or the JVM may define.
std::vector<UnresolvedPlaceholder> CertainlyUnresolved(const ConfigFiles& files, const PropertyResolver& resolver);

}  // namespace kafkalint
