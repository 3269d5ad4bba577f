#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/inventory.h"
#include "resolve/platform/kubernetes/manifests.h"

namespace kafkalint {

/// values.yaml, values-prod.yaml, prod.values.yaml, or a file in a folder `values`.
bool IsHelmValues(std::string_view path);

/// The folder of the chart that this file is a template of.
std::optional<std::string_view> ChartOfTemplate(const Loader& loader, std::string_view path);

/// Adds the workloads of charts. Each values file is an environment, laid over the values.yaml of its chart.
/// `templates` show the charts that have no values.
void ReadHelmCharts(Loader& loader, const std::vector<FileId>& values, const std::vector<FileId>& templates,
                    Inventory& inventory);

/// Adds the workloads that the values in a HelmRelease of Flux or an Application of Argo CD describe.
void AddReleaseContainers(Loader& loader, const Manifest& manifest, std::vector<ContainerSpec>& containers);

/// The objects of a template, in which a value that is just `{{ .Values.name }}` is the one in values.yaml.
std::vector<Manifest> TemplateManifests(Loader& loader, FileId file, std::string_view chart, std::deque<Node>& store);

}  // namespace kafkalint
