#include "languages/c/includes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "languages/c/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"

namespace kafkalint::c {
namespace {

/// What lies past these is taken as missing. A longer header is generated, or a library in one file.
constexpr std::size_t kMostHeaders = 150;
constexpr std::size_t kLongestOtherHeader = 100'000;

std::vector<std::string_view> IncludedNames(std::string_view text) {
  std::vector<std::string_view> names;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  for (const std::string_view written : Split(text, '\n')) {
    const std::string_view line = Trim(written);
    if (!line.starts_with('#') || !Trim(line.substr(1)).starts_with("include")) continue;
    const std::size_t open = line.find_first_of("<\"");
    if (open == std::string_view::npos) continue;
    const std::size_t close = line.find_first_of(">\"", open + 1);
    if (close != std::string_view::npos && close > open + 1) names.push_back(line.substr(open + 1, close - open - 1));
  }
  return names;
}

/// Our stand-in for a Kafka library's header; empty for any other.
std::string_view StandInFor(std::string_view name) {
  const std::string_view file = FileName(name);
  if (file == "rdkafka.h" || file == "rdkafka_mock.h") return "rdkafka";
  if (file == "rdkafkacpp.h") return "rdkafkacpp";
  if (Contains(name, "cppkafka/") || file == "cppkafka.h") return "cppkafka";
  const bool is_modern = Contains(
      " KafkaProducer.h KafkaConsumer.h KafkaClient.h AdminClient.h Properties.h "
      "ProducerConfig.h ConsumerConfig.h ProducerRecord.h ConsumerRecord.h Types.h ",
      " " + std::string(file) + " ");
  return is_modern && FileName(Folder(name)) == "kafka" ? "modern-cpp-kafka" : "";
}

/// C++'s headers have no extension.
bool IsStandardHeader(std::string_view name) {
  if (name.starts_with("sys/") || name.starts_with("netinet/") || name.starts_with("arpa/")) return true;
  if (Extension(name).empty()) return !Contains(name, "/") && name[0] != 'Q';
  return Contains(
      " assert ctype errno fcntl getopt inttypes limits math netdb pthread signal stdarg stdatomic stdbool "
      "stddef stdint stdio stdlib string strings syslog time unistd ",
      " " + std::string(name.substr(0, name.size() - 2)) + " ");
}

/// The standard library takes twice as long to parse as C++20, so that is only for code that shows it.
std::vector<std::string> GuessedLanguage(const TranslationUnit& unit) {
  static constexpr std::string_view kNewer[] = {"<concepts>", "<coroutine>", "<format>",  "<ranges>", "<span>",
                                                "jthread",    "consteval",   "constinit", "co_await", "<=>"};
  if (Extension(unit.files[0].path) == "c") return {"-xc"};
  const bool is_newer = std::ranges::any_of(unit.files, [](const UnitFile& file) {
    return std::ranges::any_of(kNewer, [&](std::string_view sign) { return Contains(file.text, sign); });
  });
  return {"-xc++", is_newer ? "-std=gnu++20" : "-std=gnu++17"};
}

}  // namespace

bool IsHeader(std::string_view path) { return Extension(path).starts_with('h'); }

Includes::Includes(Loader& loader) : loader_(loader) {
  for (const SourceFile& file : loader.Below("")) {
    if (LanguageOf(file.path) == &kLanguage) by_name_.emplace(FileName(file.path), &file);
  }
}

bool Includes::IsOfLibrary(const SourceFile& file) {
  static constexpr auto kMarks =
      std::to_array<std::string_view>({"namespace KAFKA_API {", "#ifndef CPPKAFKA_", "rdkafkacpp_int.h\""});
  const auto [entry, is_new] = of_library_.try_emplace(file.id);
  if (!is_new) return entry->second;
  const auto holds = [&](std::string_view folder, std::string_view name) {
    return loader_.Find(JoinPath(folder, name).value_or("")) != nullptr;
  };
  bool is_in_copy = holds(Folder(file.path), "rdkafka_int.h") || holds(Folder(file.path), "kafka_handle_base.cpp");
  // A copy brings its examples along.
  for (std::string_view folder = Folder(file.path); !folder.empty(); folder = Folder(folder))
    is_in_copy = is_in_copy || holds(folder, "src/rdkafka_int.h") || holds(folder, "src/kafka_handle_base.cpp");
  return entry->second = is_in_copy || StandInFor(FileName(file.path)).starts_with("rdkafka") ||
                         (file.mentions_kafka && loader_.Mentions(file.id, kMarks));
}

const SourceFile* Includes::Locate(std::string_view name, std::string_view from,
                                   std::span<const std::string> folders) const {
  if (const SourceFile* beside = loader_.Find(JoinPath(Folder(from), name).value_or(""))) return beside;
  for (const std::string& folder : folders) {
    if (const SourceFile* stated = loader_.Find(JoinPath(folder, name).value_or(""))) return stated;
  }
  if (IsStandardHeader(name)) return nullptr;
  std::vector<const SourceFile*> same_name;
  for (auto [each, end] = by_name_.equal_range(FileName(name)); each != end; ++each) {
    const std::string_view path = each->second->path;
    if (path == name || path.ends_with("/" + std::string(name))) same_name.push_back(each->second);
  }
  const SourceFile* const* nearest = Nearest(same_name, from, [](const SourceFile* file) { return file->path; });
  return nearest != nullptr ? *nearest : nullptr;
}

Includes::Direct Includes::Scan(const SourceFile& file, std::span<const std::string> folders) {
  Direct direct;
  const std::string_view text = loader_.Text(file.id);
  for (const std::string_view name : IncludedNames(text)) {
    const SourceFile* header = Locate(name, file.path, folders);
    if (header != nullptr && !IsOfLibrary(*header) &&
        (header->mentions_kafka || loader_.Text(header->id).size() <= kLongestOtherHeader)) {
      direct.headers.push_back(header);
      if (header->path.ends_with(name))
        direct.folders.emplace(header->path.substr(0, header->path.size() - name.size()));
      continue;
    }
    const std::string_view stand_in = StandInFor(header != nullptr ? header->path : name);
    if (!stand_in.empty()) direct.stand_ins.emplace(stand_in);
    if (!IsStandardHeader(name) && JoinPath("", name)) direct.skipped.emplace(name);
    if (IsStandardHeader(name) && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos)
      direct.standard.emplace(name);
  }
  // The library's header may come through one that is missing.
  if (Contains(text, "rd_kafka_conf_set(")) direct.stand_ins.emplace("rdkafka");
  if (Contains(text, "RdKafka::Conf")) direct.stand_ins.emplace("rdkafkacpp");
  return direct;
}

const Includes::Direct& Includes::Of(const SourceFile& file) {
  const auto [entry, is_new] = direct_.try_emplace(file.id);
  if (is_new) entry->second = Scan(file, {});
  return entry->second;
}

TranslationUnit Includes::UnitFor(const SourceFile& source) {
  TranslationUnit unit = {.flags = loader_.FlagsFor(source.id)};
  const std::vector<std::string> stated = unit.flags.include_folders;
  std::vector<const SourceFile*> files = {&source};
  for (const std::string& name : std::exchange(unit.flags.forced_includes, {})) {
    const SourceFile* header = Locate(name, source.path, stated);
    if (header == nullptr) continue;
    files.push_back(header);
    unit.flags.forced_includes.emplace_back(header->path);
  }
  Direct all;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Direct direct = stated.empty() ? Of(*files[i]) : Scan(*files[i], stated);
    unit.files.push_back({files[i]->id, std::string(files[i]->path), std::string(loader_.Text(files[i]->id))});
    std::ranges::copy_if(direct.headers, std::back_inserter(files), [&](const SourceFile* header) {
      return (files.size() < kMostHeaders || header->mentions_kafka) && std::ranges::find(files, header) == files.end();
    });
    all.folders.insert(direct.folders.begin(), direct.folders.end());
    all.stand_ins.insert(direct.stand_ins.begin(), direct.stand_ins.end());
    all.skipped.insert(direct.skipped.begin(), direct.skipped.end());
    all.standard.insert(direct.standard.begin(), direct.standard.end());
  }
  // Both wrappers include the C API.
  if (all.stand_ins.contains("cppkafka") || all.stand_ins.contains("modern-cpp-kafka"))
    all.stand_ins.emplace("rdkafka");
  unit.flags.include_folders.insert(unit.flags.include_folders.end(), all.folders.begin(), all.folders.end());
  unit.stand_ins.assign(all.stand_ins.begin(), all.stand_ins.end());
  unit.skipped_headers.assign(all.skipped.begin(), all.skipped.end());
  unit.standard_headers.assign(all.standard.begin(), all.standard.end());
  unit.language = GuessedLanguage(unit);
  return unit;
}

}  // namespace kafkalint::c
