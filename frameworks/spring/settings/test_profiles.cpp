#include "frameworks/spring/settings/test_profiles.h"

#include <string_view>

#include "frameworks/spring/settings/environment.h"
#include "model/path.h"
#include "model/stage.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// As in `@ActiveProfiles("local")`, `.profiles("local")` and `spring.profiles.active=local`.
bool NamesProfile(std::string_view text, const std::string& profile) {
  constexpr std::size_t kReach = 120;
  constexpr std::string_view kBorders = "\"' =:,[]\t\r\n";
  for (std::size_t at = text.find("rofile"); at != std::string_view::npos; at = text.find("rofile", at + 1)) {
    std::string_view rest = text.substr(at, kReach);
    rest = rest.substr(0, rest.find_first_of(");\n"));
    for (std::size_t name = rest.find(profile, 1); name != std::string_view::npos;
         name = rest.find(profile, name + 1)) {
      if (Contains(kBorders, rest.substr(name - 1, 1)) && Contains(kBorders, rest.substr(name + profile.size(), 1)))
        return true;
    }
  }
  return false;
}

bool TestsHaveSettings(Loader& loader, const Module& module, const std::string& profile) {
  bool found = false;
  loader.ScanTests(module.folder, "resources", [&](std::string_view path, std::string_view text) {
    found =
        found || (IsSpringPropertyFile(path) && (Stem(path).ends_with("-" + profile) || NamesProfile(text, profile)));
  });
  return found;
}

bool TestCodeNames(Loader& loader, const Module& module, const std::string& profile) {
  bool found = false;
  for (const std::string_view language : {"java", "kotlin", "groovy"}) {
    loader.ScanTests(module.folder, language,
                     [&](std::string_view, std::string_view text) { found = found || NamesProfile(text, profile); });
  }
  return found;
}

}  // namespace

bool IsStartedByTests(Loader& loader, const Module& module, const std::string& profile, bool has_own_settings) {
  const Stage stage = StageOf(profile);
  if (stage == Stage::kStaging || stage == Stage::kProduction || profile.empty()) return false;
  // A test may well borrow a profile that also runs elsewhere.
  if (has_own_settings && stage != Stage::kTest)
    return TestsHaveSettings(loader, module, profile) && TestCodeNames(loader, module, profile);
  return TestsHaveSettings(loader, module, profile) || TestCodeNames(loader, module, profile);
}

}  // namespace kafkalint
