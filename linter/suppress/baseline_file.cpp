#include "linter/suppress/baseline_file.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cerrno>
#include <nlohmann/json.hpp>
#include <sstream>

#include "linter/command_line.h"
#include "linter/files/read_file.h"
#include "linter/files/write_file.h"
#include "linter/report/json.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr int kVersion = 1;
constexpr int kDeepest = 8;

[[noreturn]] void Refuse(const std::string& path, std::string_view why) {
  throw UsageError(fmt::format("{} is not a baseline: {}", path, why));
}

Json Parse(const std::string& path) {
  const FileBytes bytes = ReadFile(path);
  if (bytes.error == EFBIG) Refuse(path, fmt::format("it is larger than the limit of {} MiB", kLargestFile >> 20U));
  if (bytes.error != 0) {
    throw UsageError(fmt::format("{}: {}{}", path, Lower(std::generic_category().message(bytes.error)),
                                 bytes.error == ENOENT ? "; --write-baseline makes one" : ""));
  }
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kDeepest) Refuse(path, "it is nested too deeply");
    return true;
  };
  Json json = Json::parse(bytes.text, limit_depth, false);
  if (json.is_discarded())
    Refuse(path, Contains(bytes.text, "\n<<<<<<<") ? "it has a merge conflict" : "it is not JSON");
  return json;
}

/// Release 0.1.0 stored no extent. Its messages on idle consumers hold the number.
std::optional<std::int64_t> ExtentInMessage(const KnownFinding& entry) {
  static const RE2 kIdle(R"( leaves (?:at least )?(\d{1,9}) (?:consumer|thread)s? idle)");
  std::int64_t idle = 0;
  const bool has_it =
      IsAmong(entry.rule, "idle-consumers auto-created-topic") && RE2::PartialMatch(entry.message, kIdle, &idle);
  return has_it ? std::optional(idle) : std::nullopt;
}

}  // namespace

std::vector<KnownFinding> ReadBaselineFile(const std::string& path) {
  Json json = Parse(path);
  if (!json.is_object() || !json["version"].is_number_integer()) Refuse(path, R"(it has no "version")");
  if (json["version"] != kVersion) {
    throw UsageError(fmt::format("{} is a baseline of version {}, and this release reads version {}", path,
                                 json["version"].dump(), kVersion));
  }
  if (!json["findings"].is_array()) Refuse(path, R"(it has no list of "findings")");
  std::vector<KnownFinding> entries;
  for (Json& entry : json["findings"]) {
    const auto field = [&](const char* name) {
      if (entry.is_object() && entry[name].is_string()) return entry[name].get<std::string>();
      Refuse(path, fmt::format(R"(entry {} has no "{}")", entries.size() + 1, name));
    };
    const std::optional<Severity> severity = ParseSeverity(field("severity"));
    if (!severity) Refuse(path, fmt::format("entry {} has an unknown severity", entries.size() + 1));
    entries.push_back({field("file"), field("rule"), field("subject"), *severity, field("message")});
    const Json& extent = entry["extent"];
    if (!extent.is_null() && !(extent.is_number_unsigned() && extent <= INT64_MAX / 2))
      Refuse(path, fmt::format(R"(the "extent" of entry {} is no count)", entries.size()));
    entries.back().extent = extent.is_null() ? ExtentInMessage(entries.back()) : extent.get<std::int64_t>();
  }
  return entries;
}

void WriteBaselineFile(const std::string& path, std::vector<KnownFinding> entries) {
  std::ranges::sort(entries);
  Json findings = Json::array();
  for (const KnownFinding& entry : entries) {
    findings.push_back({{"file", entry.file},
                        {"rule", entry.rule},
                        {"subject", entry.subject},
                        {"severity", SeverityName(entry.severity)},
                        {"message", entry.message}});
    if (entry.extent) findings.back()["extent"] = *entry.extent;
  }
  std::ostringstream text;
  PrintJson({{"version", kVersion}, {"findings", std::move(findings)}}, text);
  if (text.view().size() > kLargestFile) {
    throw UsageError(fmt::format("the baseline would be larger than the limit of {} MiB", kLargestFile >> 20U));
  }
  StagedFile(path, text.view()).Commit();
}

}  // namespace kafkalint
