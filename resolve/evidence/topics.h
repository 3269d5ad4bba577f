#pragma once

#include <cstddef>
#include <string_view>
#include <tuple>

#include "model/evidence.h"
#include "model/system.h"
#include "resolve/evidence/site.h"

namespace kafkalint {

struct Declaration {
  Topic* topic = nullptr;
  /// The one that creates it, if any.
  const Application* application = nullptr;
  Site site;
  /// The folder whose programs it is meant for.
  std::string_view scope;
  /// It is for the developers of its own repository.
  bool is_private = false;
};

/// Whether the folders and the topic's name allow something at `site` to mean the declaration. `rivals` is the number
/// of declarations with that name and scope. kNone where nothing speaks against it.
Evidence JudgeDistance(const Declaration& declaration, const Site& site, std::size_t rivals);

struct DeclarationMatch {
  Evidence evidence = Evidence::kNone;
  /// Among the declarations that fit, higher is better. One that no folder or stage speaks against comes first.
  std::tuple<bool, Relation, bool, std::size_t> rank;
};

/// Whether the declaration is on the cluster of a topic's user. kNone for one from another way to run the same program.
DeclarationMatch JudgeDeclaration(const Declaration& declaration, const Site& site, const Application* user);

/// Whether two declarations of one name are both applied to one cluster.
bool AreTwins(const Declaration& a, const Declaration& b);
/// Whether two topics of different names are surely created on the same cluster.
bool AreOnOneCluster(const Declaration& a, const Declaration& b);

/// Whether a saved listing shows the cluster of a declaration.
bool IsListingOf(const Declaration& listing, const Declaration& declared);

}  // namespace kafkalint
