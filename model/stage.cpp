#include "model/stage.h"

#include <cctype>

#include "model/text.h"

namespace kafkalint {

std::vector<std::string> WordsOf(std::string_view name) {
  std::vector<std::string> words;
  unsigned char previous = ' ';
  for (const char letter : name) {
    const auto c = static_cast<unsigned char>(letter);
    if (std::isalnum(c) != 0) {
      if (std::isalnum(previous) == 0 || (std::isupper(c) != 0 && std::islower(previous) != 0)) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(c));
    }
    previous = c;
  }
  return words;
}

Stage StageOf(std::string_view name) {
  Stage stage = Stage::kAny;
  for (const std::string& word : WordsOf(name)) {
    const std::string spaced = " " + word + " ";
    if (Contains(" dev development local ", spaced)) stage = Stage::kDevelopment;
    if (Contains(" test qa sit ci e2e ", spaced)) stage = Stage::kTest;
    if (Contains(" stage staging stg uat preprod ", spaced)) stage = Stage::kStaging;
    if (Contains(" prod production prd ", spaced)) stage = Stage::kProduction;
  }
  return stage;
}

}  // namespace kafkalint
