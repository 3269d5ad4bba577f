#include "resolve/platform/platform.h"

#include <algorithm>
#include <map>
#include <set>

#include "resolve/evidence/workloads.h"
#include "resolve/exported/programs.h"
#include "resolve/ids.h"
#include "resolve/platform/app_manifests.h"
#include "resolve/platform/broker_files.h"
#include "resolve/platform/connect.h"
#include "resolve/platform/containers/compose.h"
#include "resolve/platform/containers/dockerfile.h"
#include "resolve/platform/kubernetes/kustomize.h"
#include "resolve/platform/kubernetes/operators.h"
#include "resolve/platform/kubernetes/orphans.h"
#include "resolve/platform/kubernetes/pods.h"
#include "resolve/platform/kubernetes/template_file.h"
#include "resolve/platform/releases/charts.h"
#include "resolve/platform/survey.h"
#include "resolve/platform/terraform/terraform.h"

namespace kafkalint {
namespace {

using FilesByKind = std::map<Gathered, std::vector<FileId>>;

FilesByKind Survey(Loader& loader, const StatedFacts& stated, Inventory& inventory) {
  std::vector<const SourceFile*> files;
  for (const SourceFile& file : loader.Below("")) {
    if (MayDeploy(file) || IsKustomization(file.path)) files.push_back(&file);
  }
  std::vector<Gathered> kinds(files.size());
  std::vector<Inventory> parts(files.size());
  loader.ForEach(files.size(), [&](std::size_t i) {
    kinds[i] = MayDeploy(*files[i]) ? SurveyFile(loader, *files[i], stated, parts[i]) : Gathered::kKustomization;
  });
  FilesByKind by_kind;
  for (std::size_t i = 0; i < files.size(); ++i) {
    by_kind[kinds[i]].push_back(files[i]->id);
    inventory.Take(std::move(parts[i]));
  }
  return by_kind;
}

void ReadComposeFiles(Loader& loader, const std::vector<FileId>& files, Inventory& inventory) {
  const std::vector<ComposeProject> projects = ComposeProjects(loader, files);
  std::vector<Inventory> parts(projects.size());
  loader.ForEach(projects.size(), [&](std::size_t i) { ReadCompose(loader, projects[i], parts[i]); });
  for (Inventory& part : parts) inventory.Take(std::move(part));
}

/// The objects of templates that are no chart's, such as Jinja's, are unknown where an action may change them.
std::vector<Manifest> WithTemplatesMarked(Loader& loader, std::vector<Manifest> manifests, std::deque<Node>& store) {
  std::map<FileId, TemplateFile> templates;
  for (Manifest& manifest : manifests) {
    if (!manifest.partial || manifest.assembled) continue;
    const FileId file = (*manifest.root)["kind"].span.file;
    if (file == kNoFile) continue;
    const Document& document = loader.ReadDocument(file, *SyntaxOf(loader.Path(file)));
    const TemplateFile& source = templates.try_emplace(file, loader.Text(file), document).first->second;
    manifest.root = &store.emplace_back(source.Fill(*manifest.root));
  }
  return manifests;
}

void ReadKubernetes(Loader& loader, FilesByKind& files, const StatedFacts& stated, Inventory& inventory) {
  std::deque<Node> store;
  std::set<FileId> used;
  std::vector<Manifest> manifests = BuildOverlays(loader, files[Gathered::kKustomization], store, used);
  std::vector<std::pair<std::string_view, const Document*>> plain;
  for (const FileId file : files[Gathered::kManifest]) {
    if (!used.contains(file))
      plain.emplace_back(loader.Path(file), &loader.ReadDocument(file, *SyntaxOf(loader.Path(file))));
  }
  std::ranges::move(PlainManifests(loader, plain, store), std::back_inserter(manifests));
  const std::vector<Manifest> filled = WithTemplatesMarked(loader, manifests, store);
  const ManifestIndex index(manifests);
  ReadOperatorResources(manifests, index, stated, inventory);
  AddContainers(loader, ContainersOf(filled, ManifestIndex(filled), stated), inventory);
  std::vector<Release> releases = GitOpsReleases(loader, manifests, index);
  for (const FileId file : files[Gathered::kHelmfile])
    std::ranges::move(HelmfileReleases(loader, file), std::back_inserter(releases));
  ReadCharts(loader, std::move(releases), files[Gathered::kHelmValues], stated, inventory);
  inventory.files.insert(inventory.files.end(), used.begin(), used.end());
}

/// A workload that runs a program of its own facts file is left out, as it needs no matching and keeps its id.
void AddExported(const Exported& exported, Inventory& inventory) {
  std::ranges::copy(exported.topics, std::back_inserter(inventory.topics));
  std::ranges::copy(exported.clusters, std::back_inserter(inventory.clusters));
  std::ranges::copy(exported.principals, std::back_inserter(inventory.principals));
  for (const Workload& workload : exported.workloads) {
    if (!workload.module) inventory.workloads.push_back({workload, workload.span.file});
  }
  for (const Workload& workload : exported.possible_workloads)
    inventory.workloads.push_back({workload, workload.span.file, true});
}

}  // namespace

TakenFiles ReadPlatform(Loader& loader, const std::deque<Module>& modules, const ResolveOptions& options,
                        System& system) {
  const StatedFacts& stated = options.stated;
  const Exported nothing;
  const Exported& exported = options.exported != nullptr ? *options.exported : nothing;
  Inventory inventory;
  FilesByKind files = Survey(loader, stated, inventory);
  ReadComposeFiles(loader, files[Gathered::kCompose], inventory);
  // A broker's file that compose mounts has been read as a part of that broker.
  const std::set<FileId> mounted(inventory.files.begin(), inventory.files.end());
  std::erase_if(files[Gathered::kBroker], [&](FileId file) { return mounted.contains(file); });
  ReadBrokerFiles(loader, files[Gathered::kBroker], inventory);
  ReadKubernetes(loader, files, stated, inventory);
  ReadAppManifests(loader, inventory);
  ReadTerraform(loader, files[Gathered::kTerraform], inventory);

  AddExported(exported, inventory);

  FindWorkloadModules(loader, {modules, ExportedModules(exported), options.repository}, stated, inventory.workloads);
  for (Deployed& deployed : inventory.workloads) {
    if (deployed.is_guess && !deployed.workload.module) {
      system.possible_workloads.push_back(std::move(deployed.workload));
      continue;
    }
    if (deployed.workload.module) ApplyDockerfile(loader, deployed);
    system.workloads.push_back(std::move(deployed.workload));
  }
  NameWorkloads(system.workloads);
  std::ranges::copy_if(exported.workloads, std::back_inserter(system.workloads),
                       [](const Workload& workload) { return workload.module.has_value(); });
  std::ranges::move(inventory.clusters, std::back_inserter(system.clusters));
  std::ranges::move(inventory.topics, std::back_inserter(system.topics));
  std::ranges::move(inventory.principals, std::back_inserter(system.principals));
  system.orphans = FindOrphans(inventory.operated);
  system.withheld = std::move(inventory.withheld);
  AddConnectors(inventory, system);
  for (const auto& [kind, ids] : files) {
    if (kind != Gathered::kNone && kind != Gathered::kHelmValues)
      inventory.files.insert(inventory.files.end(), ids.begin(), ids.end());
  }
  return {std::move(inventory.files), std::move(inventory.rendered_values)};
}

}  // namespace kafkalint
