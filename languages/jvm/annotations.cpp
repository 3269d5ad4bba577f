#include "languages/jvm/annotations.h"

#include <algorithm>
#include <set>

#include "model/text.h"

namespace kafkalint::jvm {
namespace {

constexpr std::size_t kMostAnnotationsSearched = 64;
constexpr std::size_t kMostTypesSearched = 64;

/// An annotation where it is written, and the project's declaration of its type, if any.
struct Link {
  ClassRef scope;
  const Annotation* annotation = nullptr;
  ClassRef type;
};

/// From the annotation on the element to the one that is looked for.
using Chain = std::vector<Link>;

bool IsOfType(ClassPath& program, ClassRef scope, const Annotation& annotation, std::string_view api) {
  return AfterLast(annotation.name, '.') == api && program.ApiName(scope, annotation.name) == api;
}

Chain ChainTo(ClassPath& program, ClassRef scope, const Annotation& root, std::string_view api) {
  std::vector<Chain> chains = {{{scope, &root}}};
  std::set<const Class*> seen;
  for (std::size_t i = 0; i < chains.size() && i < kMostAnnotationsSearched; ++i) {
    Chain chain = chains[i];
    Link& last = chain.back();
    if (IsOfType(program, last.scope, *last.annotation, api)) return chain;
    const ClassRef type = last.type = program.FindClass(last.scope, last.annotation->name);
    if (!type || !seen.insert(type.decl).second) continue;
    for (const Annotation& meta : type->annotations) chains.emplace_back(chain).push_back({type, &meta});
  }
  return {};
}

/// The attribute of an annotation, by its simple name, that an attribute of `owner` stands for.
struct Alias {
  std::string annotation;
  std::string attribute;
};

std::optional<Alias> AliasOf(ClassPath& program, ClassRef owner, const Variable& attribute) {
  const Annotation* alias = program.Annotated(owner, attribute.annotations, "AliasFor");
  if (alias == nullptr) return std::nullopt;
  const Expr& name = (*alias)[(*alias)["attribute"] ? "attribute" : (*alias)["member"] ? "member" : "value"];
  const Expr& type = (*alias)["annotation"];
  return Alias{std::string(type ? AfterLast(type.type.name, '.') : owner.SimpleName()),
               name ? name.text : attribute.name};
}

/// Gives `target`, an annotation of the type `name`, what the attributes of `source`, of type `type`, override.
void Override(ClassPath& program, ClassRef type, const MergedAnnotation& source, std::string_view name, bool by_name,
              MergedAnnotation& target) {
  // Of several aliases for one attribute, the one that is written counts.
  for (const bool written : {false, true}) {
    for (const Variable& attribute : type->fields) {
      const MergedAnnotation::Attribute& given = source[attribute.name];
      if (attribute.is_static || static_cast<bool>(given.value) != written) continue;
      const std::optional<Alias> alias = AliasOf(program, type, attribute);
      const bool is_aliased = alias && alias->annotation == name;
      if (!is_aliased && (!by_name || attribute.name == "value")) continue;
      target.attributes[is_aliased ? alias->attribute : attribute.name] =
          written ? given : MergedAnnotation::Attribute{type, attribute.initial};
    }
  }
}

/// Two attributes of one annotation that are aliases of each other have the value of the one that is written.
void Mirror(ClassPath& program, ClassRef type, MergedAnnotation& annotation) {
  for (const Variable& attribute : type->fields) {
    const std::optional<Alias> alias = AliasOf(program, type, attribute);
    if (alias && alias->annotation == type.SimpleName() && annotation[attribute.name].value)
      annotation.attributes.try_emplace(alias->attribute, annotation[attribute.name]);
  }
}

MergedAnnotation Merge(ClassPath& program, const Chain& chain, bool by_name) {
  std::vector<MergedAnnotation> levels;
  for (const Link& link : chain) {
    MergedAnnotation merged(link.scope, *link.annotation);
    // The annotation nearest to the element has the last word.
    for (std::size_t i = levels.size(); i-- > 0;)
      Override(program, chain[i].type, levels[i], AfterLast(link.annotation->name, '.'), by_name, merged);
    if (link.type) Mirror(program, link.type, merged);
    levels.push_back(std::move(merged));
  }
  levels.back().scope = levels.front().scope;
  levels.back().span = levels.front().span;
  return levels.back();
}

const std::vector<Annotation>& AnnotationsOn(const Annotated& element) {
  return element.method != nullptr ? element.method->annotations : element.owner->annotations;
}

/// The compiler puts an annotation that is written several times into its container, such as @KafkaListeners.
std::vector<Annotation> Repeated(ClassPath& program, ClassRef scope, const std::vector<Annotation>& annotations,
                                 std::string_view api) {
  std::vector<Annotation> repeated;
  for (const Annotation& annotation : annotations) {
    if (IsOfType(program, scope, annotation, api)) repeated.push_back(annotation);
    if (IsOfType(program, scope, annotation, std::string(api) + "s")) return NestedAnnotations(annotation["value"]);
  }
  if (repeated.size() == 1) repeated.clear();
  return repeated;
}

bool StandsAlone(ClassPath& program, const Link& link, const std::vector<Annotation>& beside, std::string_view api) {
  return std::ranges::count_if(beside, [&](auto& other) { return IsOfType(program, link.scope, other, api); }) == 1;
}

/// The repeated annotations on the element itself, else those on one of the project's annotations that it has.
std::vector<MergedAnnotation> FindRepeated(ClassPath& program, const Annotated& element, std::string_view api) {
  std::vector<MergedAnnotation> found;
  for (const Annotation& each : Repeated(program, element.owner, AnnotationsOn(element), api))
    found.emplace_back(element.owner, each);
  for (const Annotation& root : AnnotationsOn(element)) {
    if (!found.empty()) break;
    Chain chain = ChainTo(program, element.owner, root, std::string(api) + "s");
    if (chain.empty()) chain = ChainTo(program, element.owner, root, api);
    if (chain.size() < 2) continue;
    const ClassRef carrier = chain.back().scope;
    for (const Annotation& each : Repeated(program, carrier, carrier->annotations, api)) {
      found.emplace_back(carrier, each).scope = element.owner;
      found.back().span = root.span;
    }
  }
  return found;
}

bool AreWrittenAlike(const Expr& one, const Expr& other) {
  if (one.kind == Expr::Kind::kList && one.operands.size() == 1) return AreWrittenAlike(one[0], other);
  if (other.kind == Expr::Kind::kList && other.operands.size() == 1) return AreWrittenAlike(one, other[0]);
  return one.kind == other.kind && one.text == other.text &&
         std::ranges::equal(one.operands, other.operands, AreWrittenAlike);
}

void AddSupertypes(ClassPath& program, ClassRef type, Hierarchy& hierarchy) {
  if (hierarchy.size() >= kMostTypesSearched || std::ranges::count(hierarchy, type, &Annotated::owner) > 0) return;
  hierarchy.push_back({type});
  std::vector<ClassRef> above;
  for (const TypeName& supertype : type->supertypes) {
    if (const ClassRef found = program.FindClass(type, supertype.name)) above.push_back(found);
  }
  std::ranges::stable_partition(above, [](ClassRef each) { return each->is_interface; });
  for (const ClassRef each : above) AddSupertypes(program, each, hierarchy);
}

bool Overrides(const Annotated& lower, const Annotated& upper) {
  const auto fits = [&](const Variable& own, const Variable& inherited) {
    const std::vector<std::string>& variables = upper.owner->type_variables;
    return AfterLast(own.type.name, '.') == AfterLast(inherited.type.name, '.') ||
           std::ranges::count(variables, inherited.type.name) > 0;
  };
  return lower.owner != upper.owner && lower.method->name == upper.method->name &&
         std::ranges::equal(lower.method->parameters, upper.method->parameters, fits);
}

}  // namespace

MergedAnnotation::MergedAnnotation(ClassRef written_in, const Annotation& annotation)
    : scope(written_in), span(annotation.span) {
  for (const Expr& argument : annotation.arguments) attributes[argument.text] = {written_in, argument[0]};
}

const MergedAnnotation::Attribute& MergedAnnotation::operator[](std::string_view name) const {
  static const Attribute kAbsent;
  const auto found = attributes.find(name);
  return found == attributes.end() ? kAbsent : found->second;
}

Hierarchy HierarchyOf(ClassPath& program, ClassRef type) {
  Hierarchy hierarchy;
  AddSupertypes(program, type, hierarchy);
  return hierarchy;
}

std::vector<Hierarchy> AnnotatedMethods(ClassPath& program, ClassRef type) {
  const Hierarchy types = HierarchyOf(program, type);
  std::set<std::string_view> names;
  for (const Annotated& each : types) {
    for (const Function& method : each.owner->functions) {
      if (!method.annotations.empty() && method.name != kConstructor) names.insert(method.name);
    }
  }
  std::vector<Hierarchy> methods;
  std::multimap<std::string_view, std::size_t> by_name;
  for (const Annotated& each : types) {
    for (const Function& method : each.owner->functions) {
      if (!names.contains(method.name)) continue;
      const Annotated declared{each.owner, &method};
      const auto [first, end] = by_name.equal_range(method.name);
      const auto lower =
          std::find_if(first, end, [&](auto& any) { return Overrides(methods[any.second][0], declared); });
      if (lower != end) {
        methods[lower->second].push_back(declared);
      } else {
        by_name.emplace(method.name, methods.size());
        methods.push_back({declared});
      }
    }
  }
  return methods;
}

std::optional<MergedAnnotation> FindMerged(ClassPath& program, const Hierarchy& hierarchy, std::string_view api,
                                           bool by_name) {
  for (const Annotated& element : hierarchy) {
    Chain nearest;
    for (const Annotation& root : AnnotationsOn(element)) {
      Chain chain = ChainTo(program, element.owner, root, api);
      if (chain.empty()) continue;
      const bool is_direct = chain.size() == 1;
      const Link& last = chain.back();
      if (!StandsAlone(program, last, is_direct ? AnnotationsOn(element) : last.scope->annotations, api)) continue;
      if (nearest.empty() || is_direct) nearest = std::move(chain);
    }
    if (!nearest.empty()) return Merge(program, nearest, by_name);
  }
  return std::nullopt;
}

std::vector<MergedAnnotation> FindAllMerged(ClassPath& program, const Hierarchy& hierarchy, std::string_view api,
                                            bool by_name, bool inherits_repeated) {
  std::vector<MergedAnnotation> all;
  if (std::optional<MergedAnnotation> one = FindMerged(program, hierarchy, api, by_name))
    all.push_back(*std::move(one));
  for (const Annotated& element : hierarchy) {
    const std::vector<MergedAnnotation> repeated = FindRepeated(program, element, api);
    for (const MergedAnnotation& each : repeated) {
      const auto is_equal = [&](const MergedAnnotation& other) {
        return std::ranges::equal(each.attributes, other.attributes, [](const auto& a, const auto& b) {
          return a.first == b.first && AreWrittenAlike(a.second.value, b.second.value);
        });
      };
      if (std::ranges::none_of(all, is_equal)) all.push_back(each);
    }
    if (!repeated.empty() || !inherits_repeated) break;
  }
  return all;
}

}  // namespace kafkalint::jvm
