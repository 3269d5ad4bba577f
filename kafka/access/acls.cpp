#include "kafka/access/acls.h"

#include <algorithm>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kResourceNames[] = {"Topic",           "Group",           "Cluster",
                                               "TransactionalId", "DelegationToken", "User"};
constexpr std::string_view kOperationNames[] = {
    "Read",         "Write",           "Create",          "Delete", "Alter",        "Describe",       "ClusterAction",
    "AlterConfigs", "DescribeConfigs", "IdempotentWrite", "All",    "CreateTokens", "DescribeTokens", "TwoPhaseCommit"};

template <typename Word>
std::optional<Word> FindAclWord(const Value& written, std::span<const std::string_view> names) {
  const auto found =
      std::ranges::find_if(names, [&](std::string_view name) { return IsSameAclWord(written.text, name); });
  if (!written.IsKnown() || found == names.end()) return std::nullopt;
  return static_cast<Word>(found - names.begin());
}

std::optional<bool> ChoiceOf(const Value& written, std::string_view yes, std::string_view no) {
  const std::string word = Lower(written.text);
  if (!written.IsKnown() || !(IsAmong(word, yes) || IsAmong(word, no))) return std::nullopt;
  return IsAmong(word, yes);
}

/// Only an ACL that allows brings Describe with it.
bool Implies(const Grant& grant, AclOperation wanted) {
  using enum AclOperation;
  const AclOperation given = *grant.operation;
  if (given == wanted || given == kAll) return true;
  if (grant.allows == false) return false;
  if (wanted == kDescribe) return given == kRead || given == kWrite || given == kDelete || given == kAlter;
  return wanted == kDescribeConfigs && given == kAlterConfigs;
}

std::string_view KnownStart(const Value& name) {
  return name.certainty == Certainty::kUnknown ? "" : std::string_view(name.text).substr(0, name.text.find(kHole));
}

Match MatchName(const Grant& grant, const Value& used) {
  const Value& name = grant.acl->name;
  if (name.Is("*") && grant.is_prefix == false) return Match::kYes;
  if (!grant.is_prefix) return Match::kPerhaps;
  const std::string_view granted = KnownStart(name);
  const std::string_view start = KnownStart(used);
  if (name.IsKnown() && (*grant.is_prefix ? start.starts_with(granted) : used.Is(granted))) return Match::kYes;
  const bool may_meet =
      (!used.IsKnown() && granted.starts_with(start)) || (!name.IsKnown() && start.starts_with(granted));
  return may_meet ? Match::kPerhaps : Match::kNo;
}

}  // namespace

std::span<const std::string_view> AclResourceNames() { return kResourceNames; }
std::span<const std::string_view> AclOperationNames() { return kOperationNames; }
std::string_view NameOf(AclResource resource) { return AclResourceNames()[static_cast<std::size_t>(resource)]; }
std::string_view NameOf(AclOperation operation) { return AclOperationNames()[static_cast<std::size_t>(operation)]; }

bool IsSameAclWord(std::string_view one, std::string_view other) {
  const auto bare = [](std::string_view word) { return ReplaceAll(ReplaceAll(Lower(word), "_", ""), "-", ""); };
  return bare(one) == bare(other);
}

std::vector<Grant> GrantsOf(const Principal& principal) {
  std::vector<Grant> grants;
  grants.reserve(principal.acls.size());
  for (const Acl& acl : principal.acls) {
    grants.push_back({&principal, &acl, FindAclWord<AclResource>(acl.resource, kResourceNames),
                      FindAclWord<AclOperation>(acl.operation, kOperationNames),
                      ChoiceOf(acl.pattern, "prefix prefixed", "literal"), ChoiceOf(acl.permission, "allow", "deny")});
  }
  return grants;
}

Match Covers(const Grant& grant, const Access& access) {
  if (grant.operation && !Implies(grant, access.operation)) return Match::kNo;
  const bool creates_any_topic = grant.resource == AclResource::kCluster && grant.allows != false &&
                                 access.resource == AclResource::kTopic && access.operation == AclOperation::kCreate;
  if (grant.resource && grant.resource != access.resource && !creates_any_topic) return Match::kNo;
  const Match by_name = grant.resource == AclResource::kCluster ? Match::kYes : MatchName(grant, access.name);
  const bool is_sure = grant.resource && grant.operation && grant.allows && grant.acl->host.Is("*");
  return is_sure ? by_name : std::min(by_name, Match::kPerhaps);
}

Verdict Authorize(std::span<const Grant> grants, const Access& access) {
  const auto denies = [&](const Grant& grant) { return grant.allows == false && Covers(grant, access) == Match::kYes; };
  const auto may_allow = [&](const Grant& grant) {
    return grant.allows != false && Covers(grant, access) != Match::kNo;
  };
  if (const auto denial = std::ranges::find_if(grants, denies); denial != grants.end()) return {true, &*denial};
  return {std::ranges::none_of(grants, may_allow)};
}

}  // namespace kafkalint
