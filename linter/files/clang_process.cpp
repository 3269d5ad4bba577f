#include "linter/files/clang_process.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "linter/files/child_process.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::string ClangProgram() {
  if (const char* named = std::getenv("KAFKALINT_CLANG")) return named;
  std::array<char, PATH_MAX> self = {"/proc/self/exe"};
#ifdef __APPLE__
  std::uint32_t size = self.size();
  _NSGetExecutablePath(self.data(), &size);
#endif
  std::error_code ignored;
  return std::filesystem::canonical(self.data(), ignored).parent_path() / "kafkalint-clang";
}

FileProblem ProblemOf(const std::optional<ChildResult>& child, FileId file) {
  const auto unread = [file](std::string_view cause, std::string help) {
    return FileProblem{
        FileProblem::Kind::kUnreadable,
        fmt::format("its Kafka settings are not checked: kafkalint-clang, which reads C and C++, {}", cause),
        {file},
        std::move(help)};
  };
  const auto past = [file](const std::string& limit) {
    return FileProblem{FileProblem::Kind::kLimit, "parsing it takes more than the limit of " + limit, {file}};
  };
  // The dynamic loader exits with 127 where Clang's libraries are missing.
  if (!child || child->ExitedWith(127)) {
    return unread(child ? "cannot load Clang's libraries" : "is not installed",
                  "install kafkalint-clang beside kafkalint, with Clang 19's libraries (libclang-cpp19 on Debian), or "
                  "exclude the file in kafkalint.toml");
  }
  if (child->ExitedWith(kClangOtherVersion))
    return unread("is of another release", "install kafkalint and kafkalint-clang from the same release");
  if (child->ExitedWith(kClangOutOfMemory)) return past(fmt::format("{} MiB of memory", kClangBytes >> 20U));
  if (WIFSIGNALED(child->status) && WTERMSIG(child->status) == SIGXCPU)
    return past(fmt::format("{} seconds", kClangSeconds));
  return unread("crashed on it", "report this as a bug of kafkalint, and exclude the file in kafkalint.toml meanwhile");
}

/// The last answer under each name, for as long as the question stays the same.
template <typename Answer>
class LastAnswers {
 public:
  /// `ask` sets its argument for a failure that is worth another try.
  std::shared_ptr<const Answer> Of(const std::string& name, const std::string& question, const auto& ask) {
    const std::size_t hash = std::hash<std::string>()(ClangProgram() + question);
    std::unique_lock lock(mutex_);
    if (const auto& [asked, answer] = answers_[name]; answer && asked == hash) return answer;
    lock.unlock();
    bool has_failed = false;
    std::shared_ptr<const Answer> answer = ask(has_failed);
    lock.lock();
    if (!has_failed) answers_[name] = {hash, answer};
    return answer;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::pair<std::size_t, std::shared_ptr<const Answer>>> answers_;
};

/// The standard headers of the units that have the same options.
struct SharedHeaders {
  std::size_t units = 0;
  std::set<std::string> names;
  /// Empty where each unit parses its own.
  std::string request;
  std::shared_ptr<const std::string> precompiled = std::make_shared<std::string>();
};

std::string OptionsOf(const TranslationUnit& unit) {
  return Join(unit.language, "\n") + Join(unit.flags.options, "\n");
}

void Precompile(const TranslationUnit& like, SharedHeaders& headers) {
  // Writing them down takes as long as parsing them twice.
  constexpr std::size_t kFewestUnits = 4;
  static LastAnswers<std::string> answers;
  if (headers.units < kFewestUnits || headers.names.empty()) return;
  headers.request = Encode({.flags = {.options = like.flags.options},
                            .language = like.language,
                            .standard_headers = {headers.names.begin(), headers.names.end()}});
  headers.precompiled = answers.Of(OptionsOf(like), headers.request, [&](bool& has_failed) {
    const std::optional<ChildResult> child = RunChild({ClangProgram()}, headers.request);
    has_failed = !child || !child->ExitedWith(0);
    return std::make_shared<const std::string>(has_failed ? "" : child->output);
  });
}

std::shared_ptr<const CodeFile> FactsOf(TranslationUnit unit, const SharedHeaders& headers) {
  static LastAnswers<CodeFile> answers;
  const UnitFile& source = unit.files.front();
  return answers.Of(source.path, headers.request + Encode(unit), [&](bool& has_failed) {
    unit.precompiled = *headers.precompiled;
    const std::optional<ChildResult> child = RunChild({ClangProgram()}, Encode(unit));
    std::optional<CodeFile> facts = child && child->ExitedWith(0) ? DecodeFacts(child->output) : std::nullopt;
    has_failed = !facts;
    return std::make_shared<const CodeFile>(facts ? *std::move(facts)
                                                  : CodeFile{.id = source.id, .problem = ProblemOf(child, source.id)});
  });
}

}  // namespace

std::vector<std::shared_ptr<const CodeFile>> RunClang(const std::vector<TranslationUnit>& units, Loader& loader) {
  std::map<std::string, SharedHeaders> shared;
  std::vector<const TranslationUnit*> firsts;
  for (const TranslationUnit& unit : units) {
    SharedHeaders& headers = shared[OptionsOf(unit)];
    if (headers.units++ == 0) firsts.push_back(&unit);
    headers.names.insert(unit.standard_headers.begin(), unit.standard_headers.end());
  }
  loader.ForEach(firsts.size(), [&](std::size_t i) { Precompile(*firsts[i], shared.at(OptionsOf(*firsts[i]))); });
  // A long one that came last would leave the other cores idle.
  std::vector<std::size_t> longest_first(units.size());
  std::iota(longest_first.begin(), longest_first.end(), 0);
  std::ranges::sort(longest_first, std::greater(), [&](std::size_t i) { return units[i].files.size(); });
  std::vector<std::shared_ptr<const CodeFile>> facts(units.size());
  loader.ForEach(units.size(), [&](std::size_t turn) {
    const TranslationUnit& unit = units[longest_first[turn]];
    facts[longest_first[turn]] = FactsOf(unit, shared.at(OptionsOf(unit)));
  });
  return facts;
}

}  // namespace kafkalint
