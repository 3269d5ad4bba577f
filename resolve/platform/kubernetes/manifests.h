#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/document.h"
#include "model/infrastructure.h"
#include "model/loader.h"

namespace kafkalint {

/// A Kubernetes object as one environment deploys it.
struct Manifest {
  const Node* root = nullptr;
  EnvironmentName environment;
  /// Kustomize or Helm gathered its environment, which so holds all that it may refer to.
  bool assembled = false;
  /// From a template, so anything may have been left out, and both sides of a condition be present.
  bool partial = false;
  /// Why Kustomize may give it more than it shows.
  Cause doubt;
  /// What it is called before Kustomize renames it, or the name of its chart.
  std::vector<std::string> aliases;
  /// The namespace of the release that installs it.
  std::string space;

  /// As Filled, with the cause of the doubt.
  Value ValueOf(const Node& node) const;
  /// An unknown for what it may leave out.
  Value Gap() const { return Value::Unknown(doubt.Or({Cause::kTemplate, "the file"}), Where()); }

  const std::string& Kind() const { return (*root)["kind"].text; }
  const std::string& Name() const { return (*root)["metadata"]["name"].text; }
  std::string_view Group() const {
    const std::string_view version = (*root)["apiVersion"].text;
    return version.substr(0, version.find('/'));
  }
  const Node& Spec() const { return (*root)["spec"]; }
  Span Where() const {
    const Node& name = (*root)["metadata"]["name"];
    // The text of a template's parameter stands outside the object.
    return !name ? (*root)["kind"].span : name.tag == Node::Tag::kReplaceable ? name.key_span : name.span;
  }
  bool IsFrom(std::string_view vendor) const { return (*root)["apiVersion"].text.find(vendor) != std::string::npos; }
};

/// The objects of a file, with those of a List or of an OpenShift Template.
std::vector<const Node*> ObjectsOf(const Document& document);

/// A folder's plain manifests are one environment. A file is one of its own where its name tells a stage, or where
/// it declares what another file of the folder does too.
/// The objects of OpenShift Templates are kept in `store`, with their parameters filled in.
std::vector<Manifest> PlainManifests(Loader& loader,
                                     const std::vector<std::pair<std::string_view, const Document*>>& files,
                                     std::deque<Node>& store);

/// Resolves the names by which objects refer to each other.
class ManifestIndex {
 public:
  explicit ManifestIndex(const std::vector<Manifest>& manifests);

  /// That of the same environment; else the nearest that nothing speaks against, of which there may be several.
  std::vector<const Manifest*> Find(std::string_view kind, std::string_view name, const Manifest& from) const;

 private:
  std::map<std::pair<std::string_view, std::string_view>, std::vector<const Manifest*>> by_name_;
};

}  // namespace kafkalint
