#include "resolve/evidence/topics.h"

#include "model/context.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"
#include "resolve/evidence/words.h"

namespace kafkalint {
namespace {

/// Whether two applications are ways to run one program.
bool IsSameProgram(const Application* a, const Application* b) {
  return a != nullptr && b != nullptr && a->folder == b->folder && a->name == b->name;
}

/// For a declaration in another program's folder.
Evidence JudgeAcrossScopes(const Declaration& declaration, const Site& site) {
  if (RunTogether(declaration.site, site)) return Evidence::kNone;
  if (IsStockName(declaration.topic->name.text)) return Evidence::kStockName;
  return AreSeparateSamples(declaration.site, site) ? Evidence::kSeparateSamples : Evidence::kNone;
}

bool AreAlternatives(const Site& a, const Site& b) {
  if (a.environment.empty() || b.environment.empty() || a.environment == b.environment) return false;
  if (PathOfEnvironment(a.environment) == PathOfEnvironment(b.environment))
    return Contains(a.environment, "#") && Contains(b.environment, "#");
  const bool are_parallel = FileName(a.path) == FileName(b.path) && (a.cluster == nullptr || a.cluster != b.cluster);
  return (are_parallel && a.addresses.empty()) ||
         (IsWholeDeployment(PathOfEnvironment(a.environment)) && IsWholeDeployment(PathOfEnvironment(b.environment)));
}

/// A framework's module with several main classes is packaged as one of them.
bool AreSiblings(const Application* a, const Application* b) {
  return a != nullptr && b != nullptr && a->framework_facts && b->framework_facts && a->folder == b->folder;
}

bool IsInReach(const Declaration& a, const Declaration& b) {
  if ((a.is_private || b.is_private) && RepositoryOf(a.site.path) != RepositoryOf(b.site.path)) return false;
  const bool is_near = IsInside(a.site.path, b.scope) || IsInside(b.site.path, a.scope);
  return is_near ? !AreSeparateSamples(a.site, b.site) : JudgeAcrossScopes(a, b.site) == Evidence::kNone;
}

bool SaysNothing(const Site& site) {
  return site.cluster == nullptr && site.addresses.empty() && site.cluster_name.empty();
}

}  // namespace

bool AreTwins(const Declaration& a, const Declaration& b) {
  if (a.topic->if_absent || b.topic->if_absent || a.topic->span == b.topic->span) return false;
  if (IsSameProgram(a.application, b.application)) return a.application == b.application;
  if (a.application != nullptr && b.application != nullptr && AsSamples(a.site, b.site) != Evidence::kNone)
    return false;
  if (AreSiblings(a.application, b.application) || AreAlternatives(a.site, b.site) || !IsInReach(a, b)) return false;
  const Relation relation = Compare(a.site, b.site).relation;
  // A file that names no cluster is for the one that the program beside it uses.
  const bool is_the_only_link = (a.application == nullptr) != (b.application == nullptr) &&
                                a.site.stage == b.site.stage && SaysNothing((a.application == nullptr ? a : b).site) &&
                                !IsLocal((a.application == nullptr ? b : a).site);
  return relation == Relation::kSame || (relation == Relation::kUnknown && is_the_only_link);
}

bool AreOnOneCluster(const Declaration& a, const Declaration& b) {
  if (a.application != nullptr && a.application == b.application) return true;
  const Relation relation = Compare(a.site, b.site).relation;
  const bool are_files = a.application == nullptr && b.application == nullptr;
  if (are_files && a.site.environment == b.site.environment && a.topic->span.file == b.topic->span.file)
    return a.site.cluster == b.site.cluster && relation >= Relation::kUnknown;
  if (relation != Relation::kSame) return false;
  // Each team's folder may have a file of the same name, which makes alternatives only of one topic's declarations.
  const bool are_parts = are_files && !a.site.cluster_name.empty() && a.site.stage == b.site.stage &&
                         !IsWholeDeployment(PathOfEnvironment(a.site.environment)) &&
                         !Contains(a.site.environment, "#");
  return AreTwins(a, b) || (are_parts && IsInReach(a, b));
}

bool IsListingOf(const Declaration& listing, const Declaration& declared) {
  const Relation relation = Compare(listing.site, declared.site).relation;
  if (declared.topic->if_absent || !IsInReach(listing, declared) || relation < Relation::kUnknown) return false;
  // A listing that names no cluster is of a real one, and not of a developer's own.
  const bool is_before_production = declared.site.stage != Stage::kAny && declared.site.stage != Stage::kProduction;
  return relation == Relation::kSame ||
         (!IsLocal(declared.site) && (!is_before_production || listing.site.stage != Stage::kAny));
}

Evidence JudgeDistance(const Declaration& declaration, const Site& site, std::size_t rivals) {
  const Value& name = declaration.topic->name;
  if (declaration.is_private && RepositoryOf(declaration.site.path) != RepositoryOf(site.path))
    return Evidence::kOtherDeployment;
  if (!IsInside(site.path, declaration.scope))
    return name.IsKnown() ? JudgeAcrossScopes(declaration, site) : Evidence::kNone;
  if (AreSeparateSamples(declaration.site, site)) return Evidence::kSeparateSamples;
  // Where no program separates the samples, a stock name is only looked for close by.
  if (rivals <= 2 || !name.IsKnown() || name.text.empty() || !IsStockName(name.text)) return Evidence::kNone;
  const bool is_close = declaration.scope == site.path ||
                        CommonFolder(site.path, declaration.site.path).size() > declaration.scope.size() ||
                        Compare(declaration.site, site).relation == Relation::kSame;
  return is_close ? Evidence::kNone : Evidence::kStockName;
}

DeclarationMatch JudgeDeclaration(const Declaration& declaration, const Site& site, const Application* user) {
  if (IsSameProgram(declaration.application, user))
    return {declaration.application == user ? Evidence::kSameProgram : Evidence::kNone, {}};
  const auto [relation, evidence] = Compare(declaration.site, site);
  const bool may_move = IsLocal(site) && site.environment.empty();
  if (relation == Relation::kDifferent || (relation == Relation::kLocalAndRemote && !may_move)) return {evidence, {}};
  const bool shares_stage = site.stage != Stage::kAny && declaration.site.stage == site.stage;
  const bool is_disputed = !RunTogether(declaration.site, site) && (StagesClash(declaration.site.stage, site.stage) ||
                                                                    AreSampleFolders(declaration.site.path, site.path));
  return {relation == Relation::kSame ? evidence : Evidence::kNearest,
          {!is_disputed, relation, shares_stage || RunTogether(declaration.site, site),
           CommonFolder(site.path, declaration.site.path).size()}};
}

}  // namespace kafkalint
