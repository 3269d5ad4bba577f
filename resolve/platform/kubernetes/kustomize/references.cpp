// The end of a build: objects learn each other's final names, and `vars` are filled in.

#include <algorithm>
#include <map>

#include "model/text.h"
#include "resolve/platform/kubernetes/kustomize/build.h"
#include "resolve/platform/kubernetes/kustomize/field_path.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::kustomize {
namespace {

using Visit = std::function<void(Node&)>;

/// Only in Kubernetes' own kinds: Kustomize does not know where a custom resource has its containers.
void ForContainerFields(Resource& resource, std::string_view path, const Visit& visit) {
  const std::string& kind = resource.Kind();
  const std::string pod = kind == "Pod"       ? "spec/"
                          : kind == "CronJob" ? "spec/jobTemplate/spec/template/spec/"
                                              : "spec/template/spec/";
  if (Contains(resource.Group(), ".")) return;
  for (const char* list : {"containers/", "initContainers/"})
    ForFields(resource.node, pod + list + std::string(path), false, visit);
}

bool EndAlike(const std::vector<std::string>& a, const std::vector<std::string>& b, bool may_be_empty) {
  if (a.empty() || b.empty()) return may_be_empty || a.size() == b.size();
  const auto shared = static_cast<std::ptrdiff_t>(std::min(a.size(), b.size()));
  return std::equal(a.rbegin(), a.rbegin() + shared, b.rbegin());
}

class Renamer {
 public:
  Renamer(Inputs& inputs, const Build& build) : inputs_(inputs) {
    for (const Resource& resource : build.resources) {
      for (const ResourceId& id : resource.earlier) {
        std::vector<const Resource*>& same = by_earlier_name_[{resource.Kind(), id.name}];
        if (same.empty() || same.back() != &resource) same.push_back(&resource);
      }
    }
  }

  /// Of several objects that had the name, it is the one with the referrer's own prefixes and suffixes.
  Visit To(const std::string& kind, const Resource& referrer) const {
    return [this, kind, &referrer](Node& field) {
      Node* name = field.IsMap() ? FindChild(field, "name") : &field;
      const auto found = name != nullptr ? by_earlier_name_.find({kind, name->text}) : by_earlier_name_.end();
      if (found == by_earlier_name_.end() || !inputs_.Spend(found->second.size())) return;
      std::vector<const Resource*> candidates = found->second;
      std::erase_if(candidates, [&](const Resource* other) { return other->Id().space != referrer.Id().space; });
      for (const bool may_be_empty : {true, false}) {
        if (candidates.size() < 2) break;
        std::erase_if(candidates, [&](const Resource* other) {
          return !EndAlike(other->prefixes, referrer.prefixes, may_be_empty) ||
                 !EndAlike(other->suffixes, referrer.suffixes, may_be_empty);
        });
      }
      if (candidates.size() == 1) name->text = candidates[0]->Name();
    };
  }

 private:
  Inputs& inputs_;
  std::map<std::pair<std::string, std::string>, std::vector<const Resource*>> by_earlier_name_;
};

void RenameReferences(Inputs& inputs, Build& build) {
  const Renamer renamer(inputs, build);
  for (Resource& resource : build.resources) {
    ForContainerFields(resource, "env/valueFrom/configMapKeyRef/name", renamer.To("ConfigMap", resource));
    ForContainerFields(resource, "envFrom/configMapRef/name", renamer.To("ConfigMap", resource));
    ForContainerFields(resource, "envFrom/secretRef/name", renamer.To("Secret", resource));
    if (resource.Kind() == "HorizontalPodAutoscaler") {
      for (const char* kind : {"Deployment", "StatefulSet", "ReplicaSet"})
        ForFields(resource.node, "spec/scaleTargetRef/name", false, renamer.To(kind, resource));
    }
    for (const Node* configuration : build.configurations) {
      for (const Node& target : (*configuration)["nameReference"].children) {
        for (const Node& field : target["fieldSpecs"].children) {
          if (inputs.Spend(1) && resource.IsOfType(field))
            ForFields(resource.node, field["path"].text, false, renamer.To(target["kind"].text, resource));
        }
      }
    }
  }
}

using Vars = std::map<std::string, Node, std::less<>>;

Vars ValuesOfVars(const Build& build) {
  Vars values;
  for (const Resource& resource : build.resources) {
    for (const Node* var : resource.vars) {
      // Kustomize reads the keys of its own file in any letter case, and both spellings are common.
      const Node& reference = (*var)[(*var)["fieldref"] ? "fieldref" : "fieldRef"];
      const Node& path = reference[reference["fieldpath"] ? "fieldpath" : "fieldPath"];
      const Node* field = FieldAt(resource.node, path ? std::string_view(path.text) : "metadata.name");
      const bool is_readable = field != nullptr && field->IsScalar() && resource.Kind() != "Secret";
      values[(*var)["name"].text] = is_readable ? *field : Scalar(std::string(1, kHole), var->span);
    }
  }
  return values;
}

void FillVars(Node& field, const Vars& values) {
  for (Node& entry : field.children) FillVars(entry, values);
  std::string filled;
  std::string_view rest = field.text;
  for (std::size_t at = rest.find('$'); at != std::string_view::npos; at = rest.find('$')) {
    const std::size_t close = rest.substr(at).starts_with("$(") ? rest.find(')', at) : std::string_view::npos;
    const auto var = close == std::string_view::npos ? values.end() : values.find(rest.substr(at + 2, close - at - 2));
    if (var != values.end() && close + 1 - at == field.text.size()) return Assign(field, var->second);
    filled.append(rest.substr(0, at)).append(var != values.end() ? var->second.text : "$");
    rest.remove_prefix(var != values.end() ? close + 1 : at + (rest.substr(at).starts_with("$$") ? 2 : 1));
    if (filled.size() > Inputs::kMostSteps) break;
  }
  if (!filled.empty()) SetText(field, filled.append(rest));
}

}  // namespace

void BindVars(const Node& vars, Build& build) {
  for (const Node& var : vars.children) {
    const Node& object = var[var["objref"] ? "objref" : "objRef"];
    const auto is_named = [&](const ResourceId& id) {
      return id.name == object["name"].text && (!object["namespace"] || id.space == object["namespace"].text);
    };
    for (Resource& resource : build.resources) {
      if (resource.IsOfType(object) && resource.HasId(is_named)) resource.vars.push_back(&var);
    }
  }
}

void FinishBuild(Inputs& inputs, Build& build) {
  for (Resource& resource : build.resources) {
    if (!resource.is_hashed) continue;
    resource.earlier.push_back(resource.Id());
    ChildOf(ChildOf(resource.node, "metadata"), "name").text += std::string("-") + kHole;
  }
  RenameReferences(inputs, build);
  const Vars values = ValuesOfVars(build);
  const Visit fill = [&](Node& field) {
    FillVars(field, values);
    inputs.SpendOn(field);
  };
  for (Resource& resource : build.resources) {
    if (values.empty() || inputs.is_exhausted()) break;
    ForContainerFields(resource, "env/value", fill);
    for (const std::string_view path : {"command", "args"}) {
      // A script is parsed as it is written, and there a var is an unknown.
      ForContainerFields(resource, path, [&](Node& word) {
        if (!Contains(word.text, " ")) fill(word);
      });
    }
    for (const std::string_view path : {"metadata/labels", "metadata/annotations"})
      ForFields(resource.node, path, false, fill);
    build.ForCustomFields("varReference", resource, fill);
  }
  std::erase_if(build.resources, [](const Resource& resource) {
    const Node& is_local = resource.node["metadata"]["annotations"]["config.kubernetes.io/local-config"];
    return is_local && is_local.text != "false";
  });
}

}  // namespace kafkalint::kustomize
