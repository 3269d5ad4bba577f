#include "linter/context/own_findings.h"

#include <algorithm>

#include "linter/files/workspace.h"
#include "model/context.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Whether the rule says that two things do not fit, so that a change on either side may be the cause.
bool IsAboutFit(std::string_view rule) {
  return IsAmong(rule,
                 "anonymous-client broker-too-old conflicting-connectors conflicting-topic constant-key "
                 "dead-letter-mismatch duplicate-member-identity handlers-share-group idle-consumers "
                 "join-not-copartitioned keys-remapped missing-acl mixed-subscriptions no-common-assignor "
                 "null-key-to-compacted-topic outside-broker-limits partition-out-of-range partitioner-mismatch "
                 "payload-type-mismatch range-imbalance record-size-mismatch shared-application-id uncommitted-reads "
                 "uneven-partitions unsafe-rollout group-renamed topic-removed-in-use wire-format-changed");
}

}  // namespace

bool BringHome(const Workspace& workspace, Diagnostic& finding) {
  const auto is_own = [&](Span span) { return !IsContext(workspace.Path(span.file)); };
  if (finding.fix &&
      !std::ranges::all_of(
          finding.fix->changes, [&](Span span) { return !span.InSource() || is_own(span); }, &Change::span))
    finding.fix.reset();
  if (is_own(finding.span)) return true;
  const auto home = std::ranges::find_if(finding.related, is_own, &Place::span);
  if (home == finding.related.end()) return false;
  const std::string owner(ContextName(workspace.Path(finding.span.file)));
  if (!IsAboutFit(finding.rule)) {
    if (finding.severity == Severity::kInfo) return false;
    finding.severity = Severity::kInfo;
    finding.message += "; the cause is in " + owner;
    finding.is_of_context = true;
  }
  std::swap(finding.span, home->span);
  std::swap(finding.label, home->message);
  if (home->message.empty()) home->message = "in " + owner;
  std::rotate(finding.related.begin(), home, home + 1);
  return true;
}

}  // namespace kafkalint
