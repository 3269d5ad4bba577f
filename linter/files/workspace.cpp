#include "linter/files/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "linter/context/contexts.h"
#include "linter/files/kafka_mention.h"
#include "linter/files/read_file.h"
#include "linter/terminal.h"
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

}  // namespace

Workspace::Workspace(std::string root, std::vector<std::string> paths, std::size_t jobs,
                     std::shared_ptr<const Contexts> contexts)
    : root_(std::move(root)),
      working_folder_(fs::current_path()),
      contexts_(std::move(contexts)),
      jobs_(jobs),
      listed_(paths.size()) {
  files_.reserve(listed_);
  for (std::string& path : paths) Add(std::move(path));
}

std::shared_ptr<Workspace> Workspace::Fork() const {
  auto fork = std::make_shared<Workspace>(*this);
  fork->files_.resize(listed_);
  return fork;
}

FileId Workspace::Add(std::string path) {
  files_.emplace_back(std::make_shared<File>())->path = std::move(path);
  return static_cast<FileId>(files_.size() - 1);
}

const std::string* Workspace::FolderOfContext(std::string_view path) const {
  if (!contexts_ || !IsContext(path)) return nullptr;
  const auto found = contexts_->folders.find(ContextName(path));
  return found != contexts_->folders.end() ? &found->second : nullptr;
}

bool Workspace::IsAtHand(FileId file) const {
  const std::string* folder = FolderOfContext(Path(file));
  return !files_[file]->is_gone && (folder == nullptr || !folder->empty());
}

std::optional<FileId> Workspace::Find(std::string_view path) const {
  if (contexts_ && path.starts_with('/')) {
    for (const auto& [name, folder] : contexts_->folders) {
      if (folder.empty() || !IsInside(path, folder)) continue;
      if (const auto file = Find(fmt::format("{}{}{}", kContextFolder, name, path.substr(folder.size())))) return file;
    }
  }
  if (path.size() > root_.size() && IsInside(path, root_)) path.remove_prefix(root_.size() + 1);
  const std::span files(files_.data(), listed_);
  const auto found = std::ranges::lower_bound(files, path, {}, &File::path);
  if (found == files.end() || (*found)->path != path) return std::nullopt;
  return static_cast<FileId>(found - files.begin());
}

std::string Workspace::AbsolutePath(std::string_view path) const {
  if (const std::string* folder = FolderOfContext(path); folder != nullptr && !folder->empty())
    return *folder + std::string(path.substr(RepositoryOf(path).size()));
  return path.starts_with('/') ? std::string(path) : fmt::format("{}/{}", root_, path);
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

void Workspace::Forget(FileId file) {
  auto blank = std::make_shared<File>();
  blank->path = files_[file]->path;
  files_[file] = std::move(blank);
}

void Workspace::Supply(FileId file, std::string_view text) {
  Forget(file);
  Store(*files_[file], {text});
}

void Workspace::Defer(FileId file, std::function<std::optional<std::string>()> fetch) {
  Forget(file);
  files_[file]->fetch = std::move(fetch);
}

void Workspace::MarkGone(FileId file) {
  Supply(file, "");
  files_[file]->is_gone = true;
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
  File& entry = *files_[file];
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

void Workspace::Scan(FileId file, const std::function<void(std::string_view)>& read) {
  File& entry = *files_[file];
  const std::lock_guard lock(entry.mutex);
  if (entry.fetch) Load(entry);
  read(entry.content ? entry.content->text : ReadFile(AbsolutePath(entry.path)).text);
}

std::string_view Workspace::Text(FileId file) {
  const std::lock_guard lock(files_[file]->mutex);
  return Load(*files_[file]).text;
}

std::optional<FileProblem> Workspace::ReadProblem(FileId file) const {
  const std::lock_guard lock(files_[file]->mutex);
  const Content* content = files_[file]->content.get();
  return content != nullptr ? ProblemOf(content->error, file) : std::nullopt;
}

const Document& Workspace::ReadDocument(FileId file, Syntax syntax) {
  const std::lock_guard lock(files_[file]->mutex);
  Content& content = Load(*files_[file]);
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
  const std::lock_guard lock(files_[scalar.span.file]->mutex);
  Content& content = Load(*files_[scalar.span.file]);
  const auto [document, is_new] = content.documents.try_emplace({scalar.span.begin + 1, syntax, IdentityOf(scalar)});
  if (is_new) document->second = ParseEmbedded(scalar, content.text, syntax);
  return document->second;
}

const CodeFile& Workspace::ReadCode(FileId file) {
  const std::lock_guard lock(files_[file]->mutex);
  Content& content = Load(*files_[file]);
  if (content.code) return *content.code;
  const Language* language = LanguageOf(Path(file));
  const bool has_front_end = language != nullptr && language->parse != nullptr;
  content.code = std::make_shared<CodeFile>(has_front_end ? language->parse(content.text, file, Path(file))
                                                          : CodeFile{.id = file});
  return *content.code;
}

const std::vector<std::uint32_t>& Workspace::LineStarts(FileId file) {
  const std::lock_guard lock(files_[file]->mutex);
  Content& content = Load(*files_[file]);
  const std::string& text = content.text;
  if (content.line_starts.empty()) {
    content.line_starts.push_back(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (std::uint32_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) content.line_starts.push_back(i + 1);
    }
  }
  return content.line_starts;
}

Location Workspace::Locate(Span span) {
  const std::vector<std::uint32_t>& starts = LineStarts(span.file);
  const std::string_view text = Text(span.file);
  const auto position = [&](std::size_t offset) {
    offset = std::clamp<std::size_t>(offset, starts.front(), text.size());
    const auto line = static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
    return std::pair(line, 1 + CountCodePoints(text.substr(starts[line - 1], offset - starts[line - 1])));
  };
  const auto [line, column] = position(span.begin);
  const auto [end_line, end_column] = position(std::max(span.begin, span.end));
  return {ShownPath(Path(span.file)), line, column, end_line, end_column};
}

Span Workspace::Line(FileId file, std::size_t number) {
  const std::string_view text = Text(file);
  const std::uint32_t begin = LineStarts(file).at(number - 1);
  return {file, begin, static_cast<std::uint32_t>(std::min(text.find_first_of("\r\n", begin), text.size()))};
}

}  // namespace kafkalint
