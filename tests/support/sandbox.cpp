#include "support/sandbox.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "linter/command_line.h"
#include "linter/files/git.h"
#include "linter/rule_page.h"
#include "model/text.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

std::string FileAndLine(const nlohmann::json& location) {
  return fmt::format("{}:{}", location["file"].get<std::string>(), location["line"].get<int>());
}

}  // namespace

Outcome RunKafkalint(const std::vector<std::string>& arguments, const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  const int status = RunCommandLine(arguments, {.in = in, .out = out, .err = err});
  return {status, out.str(), err.str()};
}

std::string ReadWholeFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

Sandbox::Sandbox(std::string_view archive)
    : previous_(fs::current_path()), folder_(fs::temp_directory_path() / "kafkalint-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  // A fixed name, since a project with no build file is named after its folder.
  fs::create_directory(folder_ + "/project");
  fs::current_path(folder_ + "/project");
  for (const ExampleFile& file : SplitFiles(archive)) Write(file.path, file.text);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(folder_, ignored);
}

void Sandbox::Write(std::string_view path, std::string_view text) const {
  const fs::path file = fs::path(folder_) / "project" / path;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
}

void Commit() {
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"init", "-q"},
                                             {"add", "--all"},
                                             {"-c", "user.name=test", "-c", "user.email=test@example.com", "-c",
                                              "commit.gpgsign=false", "commit", "-q", "--allow-empty", "-m", "step"}}) {
    const std::optional<ChildResult> git = RunGit(".", command);
    if (!git || !git->ExitedWith(0)) throw std::runtime_error("git could not commit");
  }
}

std::string Lint(const std::vector<std::string>& flags) {
  std::vector<std::string> arguments = {"check", "--format", "json"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Outcome outcome = RunKafkalint(arguments);
  if (outcome.status == 2) return outcome.err;
  const nlohmann::json report = nlohmann::json::parse(outcome.out);
  std::string lines;
  for (const nlohmann::json& finding : report["diagnostics"]) {
    lines += fmt::format("{}: {}[{}] {}", FileAndLine(finding["location"]), finding["severity"].get<std::string>(),
                         finding["rule"].get<std::string>(), finding["message"].get<std::string>());
    const auto profiles = finding["profiles"].get<std::vector<std::string>>();
    lines += profiles.empty() ? "\n" : fmt::format(" (profiles: {})\n", Join(profiles, ", "));
    for (const nlohmann::json& related : finding["related"]) {
      lines += fmt::format("  {}: {}\n", FileAndLine(related["location"]), related["message"].get<std::string>());
    }
    lines += fmt::format("  help: {}\n", finding["help"].get<std::string>());
  }
  return lines;
}

}  // namespace kafkalint
