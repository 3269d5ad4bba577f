#include "linter/lsp/live_root.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "linter/lsp/diagnostics.h"
#include "linter/lsp/positions.h"

namespace kafkalint {
namespace {

constexpr std::chrono::milliseconds kLongestPause(250);

}  // namespace

LiveRoot::LiveRoot(RunInputs inputs, std::function<bool(const std::string&)> owns, Sender& sender)
    : owns_(std::move(owns)), sender_(sender), inputs_(std::move(inputs)) {
  for (const auto& [path, file] : inputs_.open) unanswered_.insert(path);
  // An editor opens its files right after the start, which would make a run that began at once stale.
  if (unanswered_.empty()) Schedule(kLongestPause);
  worker_ = std::thread([this] { Work(); });
}

LiveRoot::~LiveRoot() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    *is_cancelled_ = true;
  }
  changed_.notify_all();
  worker_.join();
}

void LiveRoot::Schedule(Clock::duration delay) {
  due_ = Clock::now() + delay;
  changed_.notify_all();
}

void LiveRoot::Edit(const std::string& path, std::shared_ptr<const OpenFile> file) {
  const std::lock_guard lock(mutex_);
  // Not every editor reports what changes on disk, so opening and closing a file are occasions to look.
  rescan_ = rescan_ || !file || !inputs_.open.contains(path);
  inputs_.open.erase(path);
  if (file) inputs_.open[path] = std::move(file);
  unanswered_.insert(path);
  near_.reset();
  ++revision_;
  // The first run is never cancelled, as it would lose every parse.
  if (whole_) *is_cancelled_ = true;
  Schedule(pause_);
}

void LiveRoot::NoteDiskChange() {
  const std::lock_guard lock(mutex_);
  rescan_ = true;
  ++revision_;
  Schedule(pause_);
}

void LiveRoot::SetContexts(std::vector<std::string> contexts, OpenFiles open) {
  {
    const std::lock_guard lock(mutex_);
    if (inputs_.contexts == contexts) return;
    inputs_.contexts = std::move(contexts);
    inputs_.open = std::move(open);
  }
  NoteDiskChange();
}

bool LiveRoot::RenewNear(const std::string& path, std::unique_lock<std::mutex>& lock) {
  const std::shared_ptr<const WholeRun> whole = whole_;
  const std::shared_ptr<const Snapshot> draft = draft_;
  lock.unlock();
  std::optional<NearRun> near = RunNear(inputs_, *whole, path, draft.get());
  lock.lock();
  near_ = std::move(near);
  if (near_ && whole == whole_) draft_ = near_->snapshot;
  return near_.has_value();
}

void LiveRoot::AnswerEdits() {
  std::unique_lock lock(mutex_);
  for (const std::string& path : std::set(unanswered_)) {
    if (!whole_ || !unanswered_.contains(path) || !inputs_.open.contains(path) || !owns_(path)) continue;
    if (!RenewNear(path, lock)) {
      is_awaited_ = true;
      return Schedule({});
    }
    // A whole run may have answered meanwhile, and it knows better.
    if (!unanswered_.contains(path)) continue;
    const Snapshot& snapshot = *near_->snapshot;
    for (const FileId file : near_->judged)
      Publish(snapshot.PathOf(file), snapshot.UriOf(file), DiagnosticsIn(snapshot, file));
  }
}

void LiveRoot::Settle() {
  std::unique_lock lock(mutex_);
  is_awaited_ = is_awaited_ || settled_ != revision_;
  Schedule({});
  changed_.wait(lock, [this] { return settled_ == revision_; });
}

Views LiveRoot::Current(const std::string& path, Sight sight) {
  std::unique_lock lock(mutex_);
  const auto whole = [this] { return whole_ ? std::shared_ptr<const Snapshot>(whole_, &whole_->snapshot) : nullptr; };
  if (sight == Sight::kNeighbourhood && whole_ && settled_ != revision_) {
    const std::optional<FileId> file = near_ ? near_->snapshot->workspace().Find(path) : std::nullopt;
    const bool is_judged = file && std::ranges::binary_search(near_->judged, *file);
    if ((is_judged || RenewNear(path, lock)) && whole_) return {near_->snapshot, whole()};
  }
  lock.unlock();
  Settle();
  lock.lock();
  return {whole(), whole()};
}

void LiveRoot::Withdraw() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  for (const auto& [path, last] : std::map(published_)) Publish(path, last.uri, LspJson::array());
}

void LiveRoot::Work() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (settled_ == revision_) {
      changed_.wait(lock);
    } else if (const Clock::time_point due = due_; Clock::now() < due) {
      changed_.wait_until(lock, due);
    } else {
      RunWhole(lock);
    }
  }
}

void LiveRoot::RunWhole(std::unique_lock<std::mutex>& lock) {
  const RunInputs inputs = inputs_;
  const std::uint64_t revision = revision_;
  std::shared_ptr<const WholeRun> previous = whole_;
  std::shared_ptr<const Snapshot> draft = draft_;
  is_cancelled_ = std::make_shared<std::atomic<bool>>();
  // One that nobody waits for leaves a core to the next edit.
  const std::size_t jobs =
      std::exchange(is_awaited_, false) ? 0 : std::max(std::thread::hardware_concurrency(), 2U) - 1;
  const WholeRunPlan plan = {previous.get(), std::exchange(rescan_, false), draft.get(), jobs, is_cancelled_};
  lock.unlock();
  const Clock::time_point start = Clock::now();
  std::shared_ptr<const WholeRun> run;
  try {
    run = std::make_shared<const WholeRun>(inputs, plan);
  } catch (const Cancelled&) {
    lock.lock();
    rescan_ = rescan_ || plan.rescan;
    return;
  } catch (const std::exception& error) {
    sender_.LogError(error.what());
  }
  lock.lock();
  pause_ = std::min<Clock::duration>(Clock::now() - start, kLongestPause);
  whole_ = run;
  near_.reset();
  draft_.reset();
  // After a later edit its places are out of date, and another run is due.
  if (run && !stopping_ && inputs.open == inputs_.open) PublishAll(run->snapshot);
  settled_ = revision;
  changed_.notify_all();
  // Freeing a large system takes longer than an edit should wait.
  lock.unlock();
  previous.reset();
  draft.reset();
  lock.lock();
}

void LiveRoot::PublishAll(const Snapshot& whole) {
  std::map<std::string, std::string> cleared;
  for (const auto& [path, last] : published_) cleared[path] = last.uri;
  for (const std::string& path : unanswered_) {
    if (inputs_.open.contains(path)) cleared[path] = inputs_.open.at(path)->uri;
  }
  for (const auto& [file, findings] : whole.findings()) {
    cleared.erase(whole.PathOf(file));
    Publish(whole.PathOf(file), whole.UriOf(file), DiagnosticsIn(whole, file));
  }
  for (const auto& [path, uri] : cleared) Publish(path, uri, LspJson::array());
  unanswered_.clear();
}

void LiveRoot::Publish(const std::string& path, const std::string& uri, LspJson diagnostics) {
  if (!owns_(path)) return;
  const std::string text = diagnostics.dump(-1, ' ', false, LspJson::error_handler_t::replace);
  const auto last = published_.find(path);
  const bool is_news =
      last == published_.end() ? !diagnostics.empty() : last->second.diagnostics != text || last->second.uri != uri;
  if (unanswered_.erase(path) == 0 && !is_news) return;
  if (last != published_.end() && PathOfUri(last->second.uri) != PathOfUri(uri)) {
    // The editor opened the file through a link, under another name.
    sender_.Notify("textDocument/publishDiagnostics", {{"uri", last->second.uri}, {"diagnostics", LspJson::array()}});
  }
  published_.erase(path);
  if (!diagnostics.empty()) published_[path] = {uri, text};
  LspJson params = {{"uri", uri}, {"diagnostics", std::move(diagnostics)}};
  if (inputs_.open.contains(path)) params["version"] = inputs_.open.at(path)->version;
  sender_.Notify("textDocument/publishDiagnostics", std::move(params));
}

}  // namespace kafkalint
