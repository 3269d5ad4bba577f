#include "linter/fix/plan.h"

#include <algorithm>

#include "linter/fix/line_keys.h"
#include "linter/fix/side_effects.h"
#include "linter/fix/values.h"
#include "linter/fix/yaml_keys.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Each change copies and parses its file, so a file gets only as many as make up this much text.
constexpr std::size_t kMostBytesDrafted = std::size_t{4} << 20U;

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

Draft DraftOf(Workspace& workspace, FileId file) { return {workspace.Text(file), file, workspace.Path(file)}; }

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

bool PlanFix(Workspace& workspace, const ValueUses& uses, Fix& fix, std::map<FileId, std::size_t>& drafted) {
  std::map<FileId, std::vector<Change>> by_file;
  for (Change& change : fix.changes) {
    const FileId file = change.span.file;
    // A file that kafkalint.toml extends may lie outside the root.
    if (!change.span.InSource() || workspace.Path(file).starts_with("../")) return false;
    drafted[file] += workspace.Text(file).size();
    if (drafted[file] > kMostBytesDrafted) return false;
    if (change.kind == Change::Kind::kSetValue && uses.FeedSeveralKeys(change.span)) return false;
    DropListIndex(workspace.Text(file), change);
    by_file[file].push_back(std::move(change));
  }
  fix.changes.clear();
  Drafts drafts;
  for (auto& [file, changes] : by_file) {
    Draft& draft = drafts.emplace(file, DraftOf(workspace, file)).first->second;
    const auto is_shared = [&](const Change& change) { return IsReadElsewhere(draft, change); };
    if (std::ranges::any_of(changes, is_shared)) return false;
    std::ranges::move(MergeYamlRenames(draft, std::move(changes)), std::back_inserter(fix.changes));
  }
  if (!ApplyFix(workspace, fix, drafts)) return false;
  for (const auto& [file, draft] : drafts) std::ranges::move(draft.Edits(), std::back_inserter(fix.edits));
  return !fix.edits.empty();
}

}  // namespace

bool ApplyFix(Workspace& workspace, const Fix& fix, Drafts& drafts) {
  Drafts trial;
  std::map<FileId, FileHealth> before;
  for (const Change& change : fix.changes) {
    const FileId file = change.span.file;
    if (!trial.contains(file)) {
      trial.emplace(file, drafts.contains(file) ? drafts.at(file) : DraftOf(workspace, file));
      before[file] = FileHealth::Of(trial.at(file));
    }
    if (!ApplyChange(trial.at(file), change)) return false;
  }
  for (auto& [file, draft] : trial) {
    if (!FileHealth::Of(draft).IsAsGoodAs(before[file])) return false;
  }
  for (auto& [file, draft] : trial) drafts.insert_or_assign(file, std::move(draft));
  return true;
}

void PlanFixes(Workspace& workspace, const System& system, std::span<Diagnostic> findings) {
  std::map<FileId, std::size_t> drafted;
  std::optional<ValueUses> uses;
  for (Diagnostic& finding : findings) {
    if (!finding.fix) continue;
    if (!uses) uses.emplace(system);
    if (!PlanFix(workspace, *uses, *finding.fix, drafted)) finding.fix.reset();
  }
}

}  // namespace kafkalint
