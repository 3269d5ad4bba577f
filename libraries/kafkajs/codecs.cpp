#include "libraries/kafkajs/codecs.h"

#include <algorithm>
#include <array>

#include "libraries/kafkajs/library.h"
#include "model/language.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint::kafkajs {
namespace {

/// The folder of the package that holds the file, if that is started by itself. Any program may import another one.
std::string_view ServiceOf(Loader& loader, std::string_view path) {
  static constexpr auto kStartScripts = std::to_array<std::string_view>({"\"start\""});
  for (std::string_view folder = path; !folder.empty();) {
    folder = Folder(folder);
    if (const SourceFile* manifest = loader.Find(JoinPath(folder, "package.json").value_or("")))
      return loader.Mentions(manifest->id, kStartScripts) ? folder : "";
  }
  return "";
}

struct Registrations {
  struct Entry {
    std::string_view service;
    std::string_view codec;
  };

  explicit Registrations(Loader& loader) {
    for (const SourceFile& file : loader.Below("")) {
      const Language* language = file.mentions_kafka ? LanguageOf(file.path) : nullptr;
      if (language == nullptr || language->name != "javascript") continue;
      std::vector<std::string_view> named;
      loader.Scan(file.id, [&](std::string_view text) {
        if (!Contains(text, "CompressionCodecs")) return;
        for (const CodecSupport& row : Description().codecs) {
          if (ContainsIgnoreCase(text, row.codec)) named.push_back(row.codec);
        }
      });
      for (const std::string_view codec : named) entries.push_back({ServiceOf(loader, file.path), codec});
    }
  }

  std::vector<Entry> entries;
};

}  // namespace

std::vector<std::string> RegisteredCodecs(Loader& loader, std::string_view program_folder) {
  std::vector<std::string> codecs;
  for (const auto& [service, codec] : loader.Shared<Registrations>().entries) {
    const bool reaches = service.empty() || program_folder.empty() || service == program_folder ||
                         IsInside(program_folder, service) || IsInside(service, program_folder);
    if (reaches && std::ranges::count(codecs, codec) == 0) codecs.emplace_back(codec);
  }
  return codecs;
}

}  // namespace kafkalint::kafkajs
