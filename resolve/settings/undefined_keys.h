#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/framework_facts.h"
#include "resolve/settings/module_text.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint {

// Before a key is called unread or undefined, the repository's text is searched for what the evaluator cannot see.

/// Where the module's sources or XML name a line's key outside a comment.
std::vector<Span> FindMentions(const ModuleText& files, const Property& line);
/// Whether code, a script or a deployment may load a property file with this stem.
bool IsFileNamedElsewhere(const ModuleText& files, const std::string& stem);
/// The resolver's placeholders without those that another profile, a deployment, the build or the JVM may define.
/// `documents` are all of the module's, active or not.
std::vector<UnresolvedPlaceholder> CertainlyUnresolved(const ModuleText& files,
                                                       std::span<const PropertySource* const> documents,
                                                       const PropertyResolver& resolver);

}  // namespace kafkalint
