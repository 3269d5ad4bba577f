#include "linter/fix/plan.h"

#include <algorithm>
#include <set>

#include "linter/fix/joint_trial.h"
#include "linter/fix/line_keys.h"
#include "linter/fix/side_effects.h"
#include "linter/fix/values.h"
#include "linter/fix/yaml_keys.h"
#include "model/text.h"

namespace kafkalint {
namespace {

bool ApplyChange(Draft& draft, Change change) {
  using enum Change::Kind;
  const std::optional<Span> now = draft.Now(change.span);
  if (!now) return false;
  change.span = *now;
  if (change.kind == kSetValue) return SetValue(draft, change);
  if (change.kind == kAppend) return AppendToValue(draft, change);
  if (change.kind == kExtend) {
    draft.Replace(change.span.end, change.span.end, change.to);
    return true;
  }
  const std::optional<KeyChain> key = draft.FindKey(change.span);
  const auto prefix = key && key->syntax == Syntax::kYaml ? PrefixBefore(key->Path(), change.from) : std::nullopt;
  if (change.kind == kRename)
    return prefix ? RenameYamlKey(draft, *key, *prefix + change.to) : RespellKey(draft, change);
  return prefix ? AddYamlKey(draft, *key, *prefix + change.to, change.value) : AddKeyLine(draft, change);
}

Draft& DraftOf(Workspace& workspace, FileId file, Drafts& drafts) {
  return drafts.try_emplace(file, workspace.Text(file), file, workspace.Path(file)).first->second;
}

/// The items of a YAML list are `key[0]` and so on to a rule, and have the one key in the file.
void DropListIndex(std::string_view text, Change& change) {
  const std::size_t bracket = change.from.rfind('[');
  if (change.kind != Change::Kind::kRename || !change.from.ends_with(']') || bracket == std::string::npos) return;
  const std::string index = change.from.substr(bracket);
  if (!change.to.ends_with(index) ||
      Contains(text.substr(change.span.begin, change.span.end - change.span.begin), index))
    return;
  change.from.resize(bracket);
  change.to.resize(change.to.size() - index.size());
}

bool PlanFix(Workspace& workspace, const ValueUses& uses, Fix& fix, Drafts& originals) {
  std::map<FileId, std::vector<Change>> by_file;
  for (Change& change : fix.changes) {
    const FileId file = change.span.file;
    // A file that kafkalint.toml extends may lie outside the root.
    if (!change.span.InSource() || workspace.Path(file).starts_with("../")) return false;
    if (change.kind == Change::Kind::kSetValue && uses.FeedSeveralKeys(change.span)) return false;
    DropListIndex(workspace.Text(file), change);
    by_file[file].push_back(std::move(change));
  }
  fix.changes.clear();
  for (auto& [file, changes] : by_file) {
    Draft draft = DraftOf(workspace, file, originals);
    const auto is_shared = [&](const Change& change) { return IsReadElsewhere(draft, change); };
    if (std::ranges::any_of(changes, is_shared)) return false;
    for (Change& change : MergeYamlRenames(draft, std::move(changes))) {
      if (!ApplyChange(draft, fix.changes.emplace_back(std::move(change)))) return false;
    }
    std::ranges::move(draft.Edits(), std::back_inserter(fix.edits));
  }
  return !fix.edits.empty();
}

Proposal ProposalOf(const Fix& fix, FileId file) {
  const auto adds = [&](const Change& change) { return change.kind == Change::Kind::kAdd && change.span.file == file; };
  return {std::ranges::equal_range(fix.edits, file, {}, [](const Edit& edit) { return edit.span.file; }),
          static_cast<std::size_t>(std::ranges::count_if(fix.changes, adds))};
}

/// Makes all of a fix's changes in the drafts, or none: where one cannot be written in its file's syntax, would break
/// the file or repeat a key, or where an earlier fix has touched its place.
bool ApplyInTurn(Workspace& workspace, const Fix& fix, Drafts& drafts) {
  Drafts trial;
  for (const Change& change : fix.changes) {
    const FileId file = change.span.file;
    if (!ApplyChange(trial.try_emplace(file, DraftOf(workspace, file, drafts)).first->second, change)) return false;
  }
  for (const auto& [file, draft] : trial) {
    if (!FileHealth::Of(draft).IsAsGoodAs(FileHealth::Of(drafts.at(file)))) return false;
  }
  for (auto& [file, draft] : trial) drafts.insert_or_assign(file, std::move(draft));
  return true;
}

/// Whether the fix may be made as it was planned, whatever else is made beside it. Keys that are added or moved
/// depend on the other keys of their document, so only the first such fix of each may be.
bool KeepsToItself(const Fix& fix, const Draft& original, std::set<const Node*>& reshaped) {
  const auto is_in_place = [&](const Edit& edit) {
    return std::ranges::any_of(fix.changes, [&](const Change& change) { return change.span.Contains(edit.span); });
  };
  if (fix.changes.size() != 1) return false;
  if (std::ranges::all_of(fix.edits, is_in_place)) return true;
  const std::optional<KeyChain> key = original.FindKey(fix.changes[0].span);
  return key && reshaped.insert(key->nodes.front()).second;
}

}  // namespace

std::vector<bool> ApplyFixes(Workspace& workspace, std::span<const Fix* const> fixes, Drafts& drafts) {
  struct Joint {
    TakenPlaces places;
    std::vector<std::size_t> fixes;
  };
  std::map<FileId, Joint> joints;
  std::set<const Node*> reshaped;
  Drafts originals;
  for (std::size_t i = 0; i < fixes.size(); ++i) {
    const FileId file = fixes[i]->edits[0].span.file;
    Joint& joint = joints[file];
    if (!KeepsToItself(*fixes[i], DraftOf(workspace, file, originals), reshaped) || !joint.places.Take(fixes[i]->edits))
      continue;
    joint.fixes.push_back(i);
  }
  std::vector<bool> applied(fixes.size());
  for (const auto& [file, joint] : joints) {
    Draft draft = originals.at(file);
    draft.ReplaceAll(joint.places.Edits());
    if (joint.fixes.empty() || !FileHealth::Of(draft).IsAsGoodAs(FileHealth::Of(originals.at(file)))) continue;
    drafts.emplace(file, std::move(draft));
    for (const std::size_t i : joint.fixes) applied[i] = true;
  }
  // Each of the rest has its file parsed again. Those past this many bytes wait for the next round.
  constexpr std::size_t kMostBytesInTurn = std::size_t{4} << 20U;
  std::map<FileId, std::size_t> parsed;
  for (std::size_t i = 0; i < fixes.size(); ++i) {
    const FileId file = fixes[i]->edits[0].span.file;
    if (applied[i] || parsed[file] > kMostBytesInTurn) continue;
    parsed[file] += workspace.Text(file).size();
    applied[i] = ApplyInTurn(workspace, *fixes[i], drafts);
  }
  std::erase_if(drafts, [](const auto& draft) { return !draft.second.IsChanged(); });
  return applied;
}

void PlanFixes(Workspace& workspace, const System& system, std::span<Diagnostic> findings) {
  Drafts originals;
  std::optional<ValueUses> uses;
  std::map<FileId, std::vector<Diagnostic*>> by_file;
  for (Diagnostic& finding : findings) {
    if (!finding.fix) continue;
    if (!uses) uses.emplace(system);
    if (!PlanFix(workspace, *uses, *finding.fix, originals)) finding.fix.reset();
    for (const Edit& edit : finding.fix ? finding.fix->edits : std::span<const Edit>()) {
      std::vector<Diagnostic*>& editors = by_file[edit.span.file];
      if (editors.empty() || editors.back() != &finding) editors.push_back(&finding);
    }
  }
  for (auto& [file, editors] : by_file) {
    std::erase_if(editors, [](const Diagnostic* finding) { return !finding->fix; });
    std::vector<Proposal> proposals;
    for (const Diagnostic* finding : editors) proposals.push_back(ProposalOf(*finding->fix, file));
    TryProposals(originals.at(file), proposals);
    for (std::size_t i = 0; i < editors.size(); ++i) {
      if (!proposals[i].is_sound) editors[i]->fix.reset();
    }
  }
}

}  // namespace kafkalint
