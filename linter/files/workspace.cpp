#include "linter/files/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <numeric>

#include "linter/context/contexts.h"
#include "linter/files/kafka_mention.h"
#include "linter/files/read_file.h"
#include "linter/files/word_search.h"
#include "linter/parallel.h"
#include "model/code.h"
#include "model/context.h"
#include "model/language.h"
#include "model/path.h"
#include "model/rendered_text.h"
#include "model/text.h"
#include "parsers/documents.h"
#include "resolve/coverage/text_lines.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

/// Stands for "saved as UTF-16" among the reasons why a file has no text.
constexpr int kUtf16 = EILSEQ;

/// A file of a format that is read has no text where it is UTF-16, since no charset is converted.
FileBytes Admit(std::string_view path, FileBytes bytes) {
  if (bytes.error == 0 && IsUtf16(bytes.text) && (SyntaxOf(path) || LanguageOf(path) != nullptr)) bytes.error = kUtf16;
  if (bytes.error != 0) bytes.text = "";
  return bytes;
}

std::optional<FileProblem> ProblemOf(int error, FileId file) {
  if (error == 0) return std::nullopt;
  if (error == EFBIG) {
    return FileProblem{FileProblem::Kind::kLimit,
                       fmt::format("the file is larger than the limit of {} MiB", kLargestFile >> 20U),
                       {file}};
  }
  if (error == kUtf16) {
    return FileProblem{FileProblem::Kind::kUnreadable,
                       "the file is saved as UTF-16, not UTF-8, so it is not checked",
                       {file},
                       "save it as UTF-8 without a byte order mark"};
  }
  return FileProblem{
      FileProblem::Kind::kUnreadable, "it cannot be read: " + Lower(std::generic_category().message(error)), {file}};
}

/// A template may make one text of different lines.
std::string IdentityOf(const Node& scalar) {
  std::string identity = scalar.text;
  if (!scalar.rendering) return identity;
  for (const Origin& origin : scalar.rendering->whole->Within(scalar.rendering->place))
    identity += fmt::format(" {}:{}:{}", origin.span.file, origin.span.begin, origin.span.end);
  return identity;
}

/// Gives each kNoFile an id between those of its neighbours. False where there is none to give.
bool NumberNewFiles(std::vector<FileId>& ids, unsigned room_bits, FileId limit) {
  for (auto first = ids.begin(); (first = std::find(first, ids.end(), kNoFile)) != ids.end();) {
    const auto end = std::find_if(first, ids.end(), [](FileId id) { return id != kNoFile; });
    std::int64_t id = first == ids.begin() ? std::int64_t{-1} : first[-1];
    const std::int64_t room = (end == ids.end() ? limit : *end) - id;
    const std::int64_t step = std::min(room / (end - first + 1), std::int64_t{1} << room_bits);
    if (step == 0) return false;
    for (; first != end; ++first) *first = static_cast<FileId>(id += step);
  }
  return true;
}

}  // namespace

Workspace::Workspace(std::string root, std::vector<std::string> paths, std::size_t jobs,
                     std::shared_ptr<const Contexts> contexts)
    : root_(std::move(root)), working_folder_(fs::current_path()), contexts_(std::move(contexts)), jobs_(jobs) {
  Listing listing = {std::vector<FileId>(paths.size())};
  std::iota(listing.ids.begin(), listing.ids.end(), 0);
  listing.files.reserve(paths.size());
  for (std::string& path : paths) listing.files.push_back(NewFile(std::move(path)));
  listing_ = std::make_shared<const Listing>(std::move(listing));
}

std::shared_ptr<Workspace::File> Workspace::NewFile(std::string path) {
  static std::atomic<std::uint64_t> count = 0;
  auto file = std::make_shared<File>();
  file->path = std::move(path);
  file->stamp = ++count;
  return file;
}

const std::shared_ptr<Workspace::File>& Workspace::At(FileId file) const {
  static const std::shared_ptr<File> kNone;
  if (const auto newer = newer_.empty() ? newer_.end() : newer_.find(file); newer != newer_.end()) return newer->second;
  const std::vector<FileId>& ids = listing_->ids;
  std::size_t at = file >> listing_->room_bits;
  if (at >= ids.size() || ids[at] != file)
    at = static_cast<std::size_t>(std::ranges::lower_bound(ids, file) - ids.begin());
  return at < ids.size() && ids[at] == file ? listing_->files[at] : kNone;
}

std::uint64_t Workspace::Stamp(FileId file) const { return At(file) ? At(file)->stamp : 0; }

std::shared_ptr<Workspace> Workspace::Fork() const {
  auto fork = std::make_shared<Workspace>(*this);
  for (const FileId file : std::exchange(fork->added_, {})) fork->newer_.erase(file);
  fork->is_cancelled_.reset();
  return fork;
}

std::shared_ptr<Workspace> Workspace::Following(const Workspace* earlier) const {
  Listing listing = {std::vector(listed().size(), kNoFile), listing_->files};
  listing.room_bits = earlier != nullptr
                          ? earlier->listing_->room_bits
                          : static_cast<unsigned>(std::countl_zero(static_cast<FileId>(listed().size() + 1))) - 2;
  std::span<const FileId> kept = earlier != nullptr ? earlier->listed() : std::span<const FileId>();
  for (std::size_t i = 0; i < listing.ids.size(); ++i) {
    const std::string_view path = listing.files[i]->path;
    while (!kept.empty() && earlier->Path(kept[0]) < path) kept = kept.subspan(1);
    if (kept.empty() || earlier->Path(kept[0]) != path) continue;
    listing.ids[i] = kept[0];
    listing.files[i] = earlier->At(kept[0]);
  }
  if (!NumberNewFiles(listing.ids, listing.room_bits, kFirstAdded)) return Following(nullptr);
  std::shared_ptr<Workspace> next = Fork();
  next->listing_ = std::make_shared<const Listing>(std::move(listing));
  return next;
}

void Workspace::LimitWork(std::size_t jobs, std::shared_ptr<const std::atomic<bool>> is_cancelled) {
  jobs_ = jobs;
  is_cancelled_ = std::move(is_cancelled);
}

void Workspace::ForEach(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& task,
                        std::optional<std::size_t> jobs) const {
  ParallelFor(count, jobs.value_or(jobs_), grain, [&](std::size_t i) {
    if (is_cancelled_ && *is_cancelled_) throw Cancelled();
    task(i);
  });
}

FileId Workspace::Add(std::string path) {
  newer_[added_.emplace_back(kFirstAdded + added_.size())] = NewFile(std::move(path));
  return added_.back();
}

const std::string* Workspace::FolderOfContext(std::string_view path) const {
  if (!contexts_ || !IsContext(path)) return nullptr;
  const auto found = contexts_->folders.find(ContextName(path));
  return found != contexts_->folders.end() ? &found->second : nullptr;
}

bool Workspace::IsAtHand(FileId file) const {
  const std::string* folder = FolderOfContext(Path(file));
  return !At(file)->is_gone && (folder == nullptr || !folder->empty());
}

std::optional<FileId> Workspace::Find(std::string_view path) const {
  if (contexts_ && path.starts_with('/')) {
    for (const auto& [name, folder] : contexts_->folders) {
      if (folder.empty() || !IsInside(path, folder)) continue;
      if (const auto file = Find(fmt::format("{}{}{}", kContextFolder, name, path.substr(folder.size())))) return file;
    }
  }
  if (path.size() > root_.size() && IsInside(path, root_)) path.remove_prefix(root_.size() + 1);
  const std::vector<std::shared_ptr<File>>& files = listing_->files;
  const auto found = std::ranges::lower_bound(files, path, {}, &File::path);
  if (found == files.end() || (*found)->path != path) return std::nullopt;
  return listing_->ids[static_cast<std::size_t>(found - files.begin())];
}

std::string Workspace::AbsolutePath(std::string_view path) const {
  if (const std::string* folder = FolderOfContext(path); folder != nullptr && !folder->empty())
    return *folder + std::string(path.substr(RepositoryOf(path).size()));
  return path.starts_with('/') ? std::string(path) : std::string(root_).append("/").append(path);
}

std::string Workspace::ShownPath(std::string_view path) const {
  const std::string* folder = FolderOfContext(path);
  if (folder != nullptr && folder->empty()) return std::string(path.substr(kContextFolder.size()));
  if (folder == nullptr && root_ == working_folder_ && !path.empty() && !path.starts_with('/') &&
      !Contains(path, "./")) {
    return std::string(path);
  }
  return fs::path(AbsolutePath(path)).lexically_normal().lexically_relative(working_folder_).generic_string();
}

void Workspace::Forget(FileId file) { newer_.insert_or_assign(file, NewFile(At(file)->path)); }

void Workspace::Supply(FileId file, std::string_view text) {
  Forget(file);
  Store(*At(file), {text});
}

void Workspace::Defer(FileId file, std::function<std::optional<std::string>()> fetch) {
  Forget(file);
  At(file)->fetch = std::move(fetch);
}

void Workspace::MarkGone(FileId file) {
  Supply(file, "");
  At(file)->is_gone = true;
}

void Workspace::Store(File& file, FileBytes bytes) {
  bytes = Admit(file.path, bytes);
  file.content = std::make_unique<Content>(std::string(bytes.text), bytes.error);
}

Workspace::Content& Workspace::Load(File& file) const {
  if (!file.content && file.fetch) {
    const std::optional<std::string> text = file.fetch();
    Store(file, text ? FileBytes{*text} : FileBytes{.error = EFBIG});
  }
  if (!file.content) Store(file, ReadFile(AbsolutePath(file.path)));
  return *file.content;
}

SourceFile Workspace::Skim(FileId file) {
  File& entry = *At(file);
  const std::lock_guard lock(entry.mutex);
  if (entry.skimmed) return *entry.skimmed;
  const FileKind kind = KindOfFile(entry.path);
  if (kind == FileKind::kOther) return {file, entry.path};
  if (entry.fetch) Load(entry);
  const FileBytes bytes =
      entry.content ? FileBytes{entry.content->text, entry.content->error} : ReadFile(AbsolutePath(entry.path));
  const bool mentions = bytes.error == kUtf16 ||
                        (IsUtf16(bytes.text) ? MentionsKafkaInUtf16 : MentionsKafka)(entry.path, bytes.text, kind);
  // What cannot be read may well configure Kafka, so it is kept for its error.
  if (!entry.content && (bytes.error == 0 ? mentions : bytes.error != EFBIG)) Store(entry, bytes);
  entry.skimmed = {file, entry.path, mentions, kind == FileKind::kCode && StartsApplication(bytes.text)};
  return *entry.skimmed;
}

std::string_view Workspace::Peek(File& file) const {
  if (file.fetch) Load(file);
  return file.content ? file.content->text : ReadFile(AbsolutePath(file.path)).text;
}

void Workspace::Scan(FileId file, const std::function<void(std::string_view)>& read) {
  File& entry = *At(file);
  const std::lock_guard lock(entry.mutex);
  read(Peek(entry));
}

bool Workspace::Mentions(FileId file, std::span<const std::string_view> words) {
  // A short text is searched in less time than it takes to keep the answer.
  constexpr std::size_t kLongText = 8192;
  File& entry = *At(file);
  const std::lock_guard lock(entry.mutex);
  std::optional<std::string_view> text;
  bool has_none = false;
  return std::ranges::any_of(words, [&](std::string_view word) {
    if (entry.mentions) {
      if (const auto known = entry.mentions->find(word); known != entry.mentions->end()) return known->second;
    }
    if (!text) {
      text = Peek(entry);
      has_none = text->size() >= kLongText && WordSearch::IsWorthIt(words) && !WordSearch(words).IsAnyIn(*text);
    }
    const bool is_there = !has_none && !text->empty() && Contains(*text, word);
    if (text->size() < kLongText) return is_there;
    if (!entry.mentions) entry.mentions = std::make_unique<std::map<std::string, bool, std::less<>>>();
    return entry.mentions->emplace(word, is_there).first->second;
  });
}

std::string_view Workspace::Text(FileId file) {
  const std::lock_guard lock(At(file)->mutex);
  return Load(*At(file)).text;
}

std::optional<FileProblem> Workspace::ReadProblem(FileId file) const {
  const std::lock_guard lock(At(file)->mutex);
  const Content* content = At(file)->content.get();
  return content != nullptr ? ProblemOf(content->error, file) : std::nullopt;
}

const Document& Workspace::ReadDocument(FileId file, Syntax syntax) {
  const std::lock_guard lock(At(file)->mutex);
  Content& content = Load(*At(file));
  const auto [document, is_new] = content.documents.try_emplace({0, syntax, ""});
  // With its problem, a file that has no text is not taken for an empty one.
  if (is_new && content.error != 0) document->second.problem = ProblemOf(content.error, file);
  if (is_new && content.error == 0) {
    document->second = IsLenientJson(Path(file)) ? ParseDocument(WithoutTrailingCommas(content.text), file, syntax)
                                                 : ParseDocument(content.text, file, syntax);
  }
  return document->second;
}

const Document& Workspace::ReadEmbedded(const Node& scalar, Syntax syntax) {
  static const Document kEmpty;
  if (!scalar.span.InSource()) return kEmpty;
  const std::lock_guard lock(At(scalar.span.file)->mutex);
  Content& content = Load(*At(scalar.span.file));
  const auto [document, is_new] = content.documents.try_emplace({scalar.span.begin + 1, syntax, IdentityOf(scalar)});
  if (is_new) document->second = ParseEmbedded(scalar, content.text, syntax);
  return document->second;
}

const CodeFile& Workspace::ReadCode(FileId file) {
  const std::lock_guard lock(At(file)->mutex);
  Content& content = Load(*At(file));
  if (content.code) return *content.code;
  const Language* language = LanguageOf(Path(file));
  const bool has_front_end = language != nullptr && language->parse != nullptr;
  CodeFile code = has_front_end ? language->parse(content.text, file, Path(file)) : CodeFile{.id = file};
  code.OrderNames();
  content.code = std::make_shared<CodeFile>(std::move(code));
  return *content.code;
}

const LineIndex& Workspace::Lines(FileId file) {
  const std::lock_guard lock(At(file)->mutex);
  Content& content = Load(*At(file));
  if (!content.lines) content.lines = std::make_unique<LineIndex>(content.text);
  return *content.lines;
}

Location Workspace::Locate(Span span) {
  const LineIndex& lines = Lines(span.file);
  const auto [line, column] = lines.Position(span.begin);
  const auto [end_line, end_column] = lines.Position(std::max(span.begin, span.end));
  return {ShownPath(Path(span.file)), line, column, end_line, end_column};
}

Span Workspace::Line(FileId file, std::size_t number) {
  const auto [begin, end] = Lines(file).Bounds(number);
  return {file, begin, end};
}

}  // namespace kafkalint
