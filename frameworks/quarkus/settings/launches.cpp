#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frameworks/quarkus/settings/config.h"
#include "model/stage.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

constexpr std::size_t kMostOtherProfiles = 32;

/// What such a profile lacks may be on the class path of the tests.
bool IsForTests(std::string_view profile) {
  return std::ranges::any_of(WordsOf(profile), [](const std::string& word) { return IsAmong(word, "test tests it"); });
}

/// A job beside the service may share its name, and only call it or tend its database.
bool RunsOnlyATool(const Workload& workload) {
  const auto has = [&](std::string_view word) {
    return std::ranges::any_of(workload.command, [&](const Value& each) { return Contains(each.text, word); });
  };
  return (has("curl") || has("psql")) && !has("java") && !has("exec ") && !has("application") && !has("runner") &&
         !has(".sh");
}

}  // namespace

std::vector<Launch> LaunchesOf(ConfigFiles& files, std::span<const Workload* const> workloads,
                               std::span<const std::string> chosen) {
  std::vector<Launch> launches;
  std::set<std::string> covered;
  for (const Workload* workload : workloads) {
    if (RunsOnlyATool(*workload)) continue;
    const Config config(files, {workload});
    if (!std::ranges::all_of(chosen, [&](const std::string& profile) { return config.HasProfile(profile); })) continue;
    launches.push_back({workload});
    covered.insert(config.profiles().begin(), config.profiles().end());
  }
  if (!chosen.empty()) {
    if (launches.empty()) launches.push_back({.profiles = std::vector(chosen.begin(), chosen.end())});
    return launches;
  }
  const Config plain(files, {});
  if (!covered.contains(plain.profiles().back())) launches.emplace_back();
  covered.insert(plain.profiles().begin(), plain.profiles().end());
  std::size_t others = 0;
  for (const std::string& profile : files.Profiles()) {
    if (covered.contains(profile) || IsForTests(profile)) continue;
    if (++others > kMostOtherProfiles) {
      const std::vector<FileId> read = files.FilesRead();
      files.loader().Report(
          {FileProblem::Kind::kLimit,
           fmt::format("only the first {} profiles are judged; choose others with --profile", kMostOtherProfiles),
           {read.front()}});
      break;
    }
    launches.push_back({.profiles = std::vector{profile}});
  }
  return launches;
}

}  // namespace kafkalint::quarkus
