#include "resolve/build/optional_packages.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <string>
#include <vector>

#include "model/language.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

struct PackageList {
  FileId file = kNoFile;
  /// In lower case and with dashes, as package names are compared.
  std::string text;
  bool is_lock = false;

  /// A lock also names the packages that its entries could have, so there only an entry counts.
  std::size_t Find(std::string_view package) const {
    if (!is_lock) return text.find(package);
    const std::size_t entry = text.find(fmt::format("\nname = \"{}\"", package));
    return entry != std::string::npos ? text.find(package, entry) : text.find(fmt::format("\"{}\": {{", package));
  }
  bool Has(std::string_view package) const { return Find(package) != std::string::npos; }
  bool IncludesOthers() const {
    static const RE2 kInclusion(R"((?m)^\s*(-r|-e|--requirement|git\+)|\bfile *= *\[|\bdynamic *=)", RE2::Latin1);
    return !is_lock && RE2::PartialMatch(text, kInclusion);
  }
  /// `kafka-python[snappy]`, or a list of extras on the same line.
  bool AsksForExtra(std::string_view distribution, std::string_view codec) const {
    const RE2 extra(fmt::format(R"({}[^\n]*\[[^\]]*\b({}|all)\b)", distribution, codec), RE2::Latin1);
    return !is_lock && RE2::PartialMatch(text, extra);
  }
};

/// The nearest first. An image's recipe, or a list in any folder above, may install more.
std::vector<PackageList> PackageListsAbove(Loader& loader, FileId source) {
  std::vector<PackageList> lists;
  const Language* language = LanguageOf(loader.Path(source));
  // Only pip's lists are read.
  if (language == nullptr || std::ranges::count(language->version_files, "requirements.txt") == 0) return lists;
  for (std::string_view folder = loader.Path(source); !folder.empty();) {
    folder = Folder(folder);
    for (const std::string_view name : language->version_files) {
      if (const SourceFile* file = loader.Find(JoinPath(folder, name).value_or("")))
        lists.push_back({file->id, ReplaceAll(Lower(loader.Text(file->id)), "_", "-"), name.ends_with(".lock")});
    }
  }
  return lists;
}

}  // namespace

std::optional<OptionalPackages> FindOptionalPackages(Loader& loader, FileId source, const Library& library,
                                                     std::string_view distribution) {
  if (source == kNoFile || std::ranges::all_of(library->codecs, &std::string_view::empty, &CodecSupport::packages))
    return std::nullopt;
  const std::vector<PackageList> lists = PackageListsAbove(loader, source);
  const auto own = std::ranges::find_if(lists, [&](const PackageList& list) { return list.Has(distribution); });
  if (own == lists.end() || own->IncludesOthers()) return std::nullopt;
  const auto begin = static_cast<std::uint32_t>(own->Find(distribution));
  OptionalPackages found = {.span = {own->file, begin, begin + static_cast<std::uint32_t>(distribution.size())},
                            .is_locked = own->is_lock || Contains(own->text, "# via")};
  for (const CodecSupport& row : library->codecs) {
    if (library.version && !row.Covers(*library.version)) continue;
    const auto has_it = [&](const PackageList& list) {
      const auto is_listed = [&](std::string_view package) { return !package.empty() && list.Has(package); };
      return std::ranges::any_of(Split(row.packages, '|'), is_listed) || list.AsksForExtra(distribution, row.codec);
    };
    if (std::ranges::any_of(lists, has_it)) found.codecs.emplace_back(row.codec);
  }
  return found;
}

}  // namespace kafkalint
