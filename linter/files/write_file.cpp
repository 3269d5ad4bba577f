#include "linter/files/write_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "linter/command_line.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

mode_t ModeOfNewFiles() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

/// `old` is null for a new file.
bool Fill(int file, std::string_view text, const struct stat* old) {
  while (!text.empty()) {
    const ssize_t written = write(file, text.data(), text.size());
    if (written < 0) return false;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
  // Only root may give a file away.
  if (old != nullptr && fchown(file, old->st_uid, old->st_gid) != 0 && errno != EPERM) return false;
  return fchmod(file, old != nullptr ? old->st_mode & 07777 : ModeOfNewFiles()) == 0 && fsync(file) == 0;
}

}  // namespace

void RefuseLinkBelow(const std::string& tree, const std::string& path) {
  std::error_code error;
  const std::string here = fs::current_path(error);
  fs::path reached;
  for (const fs::path& part : fs::absolute(path, error)) {
    const std::string step = (reached / part).lexically_normal();
    const auto holds_it = [&](const std::string& folder) { return folder != "/" && IsInside(step, folder); };
    if (fs::is_symlink(step, error) && (holds_it(tree) || holds_it(here))) {
      throw UsageError(fmt::format("cannot write {}: {} is a link in the repository; remove it, or name another path",
                                   path, fs::path(step).lexically_relative(here).string()));
    }
    const fs::path physical = fs::weakly_canonical(step, error);
    reached = error ? fs::path(step) : physical;
  }
}

StagedFile::StagedFile(const std::string& path, std::string_view text) : name_(path) {
  std::error_code error;
  target_ = fs::weakly_canonical(fs::absolute(path), error);
  if (error) Fail(error.value());
  struct stat old = {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) throw UsageError(fmt::format("cannot write {}: not a regular file", path));
  if (exists && (old.st_mode & 0222) == 0) Fail(EACCES);
  if (exists && access(target_.c_str(), W_OK) != 0) Fail(errno);
  std::string pattern = fs::path(target_).replace_filename(".kafkalint-XXXXXX");
  const int file = mkstemp(pattern.data());
  if (file < 0) Fail(errno);
  temporary_ = std::move(pattern);
  const int failure = Fill(file, text, exists ? &old : nullptr) ? 0 : errno;
  close(file);
  if (failure != 0) Fail(failure);
}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void StagedFile::Commit() {
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) Fail(errno);
  temporary_.clear();
}

void StagedFile::Fail(int error) {
  if (!temporary_.empty()) unlink(temporary_.c_str());
  temporary_.clear();
  throw UsageError(fmt::format("cannot write {}: {}", name_, Lower(std::generic_category().message(error))));
}

}  // namespace kafkalint
