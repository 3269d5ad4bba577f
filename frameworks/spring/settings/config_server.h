#pragma once

#include <optional>
#include <vector>

#include "frameworks/spring/settings/config_files.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint {

/// Whether Spring Cloud's bootstrap context, which loads `bootstrap.yml`, may run.
bool LoadsBootstrapFiles(const Module& module, PropertyResolver& resolver);
/// The line that makes an application a config server's client under a bootstrap context.
std::optional<Span> FindConfigClient(const Module& module, PropertyResolver& resolver);
/// Whether the config client is left switched on.
bool UsesConfigServer(PropertyResolver& resolver);
/// The folders of this repository from which a config server in it serves the application.
std::vector<ConfigLocation> FindServedLocations(ConfigFiles& files, PropertyResolver& resolver);
/// Why the module gets properties from elsewhere, such as Nacos or an EnvironmentPostProcessor, if it does.
std::optional<Value> RemoteConfigurationOf(ConfigFiles& files);

}  // namespace kafkalint
