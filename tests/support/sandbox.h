#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the whole program in this process.
Outcome RunKafkalint(const std::vector<std::string>& arguments, const std::string& input = "");

std::string ReadWholeFile(const std::string& path);

/// A temporary folder that is the working folder while it lives. Tests otherwise run in the project's root.
class Sandbox {
 public:
  /// `archive` holds files, each under a line `-- path --`.
  explicit Sandbox(std::string_view archive = "");
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  void Write(std::string_view path, std::string_view text) const;

 private:
  std::string previous_;
  std::string folder_;
};

/// Commits all files of the working folder, which becomes a git repository if it is none.
void Commit();

/// The findings of `kafkalint check`, one a line: `file:line: severity[rule] message`, then any related places.
std::string Lint(const std::vector<std::string>& flags = {});

}  // namespace kafkalint
