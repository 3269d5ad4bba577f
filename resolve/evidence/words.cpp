#include "resolve/evidence/words.h"

#include <algorithm>
#include <cctype>

#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"

namespace kafkalint {
namespace {

bool IsOneOf(std::string_view word, std::string_view spaced_words) {
  return Contains(spaced_words, " " + std::string(word) + " ");
}

bool HoldsSamples(std::string_view folder) {
  return IsOneOf(Lower(folder), " samples examples demos tutorials labs exercises quickstarts ");
}

bool IsNumberedSample(std::string_view folder) {
  const std::size_t digit = folder.find_first_of("0123456789");
  if (digit == std::string_view::npos) return false;
  const std::vector<std::string> words = WordsOf(folder.substr(0, digit));
  return words.empty() ||
         IsOneOf(words.back(), " sample example demo chapter ch lesson lab step part exercise tutorial ");
}

}  // namespace

bool IsStockName(std::string_view name) {
  return std::ranges::all_of(WordsOf(name), [](std::string word) {
    while (!word.empty() && std::isdigit(static_cast<unsigned char>(word.back())) != 0) word.pop_back();
    return word.empty() ||
           IsOneOf(word,
                   " test demo sample example my topic topics group id consumer consumers kafka foo bar hello world "
                   "first second default quickstart input output mytopic mygroup testtopic testgroup groupid name "
                   "consumergroup ");
  });
}

bool AreSampleFolders(std::string_view a, std::string_view b) {
  const std::string_view shared = CommonFolder(a, b);
  if (a.size() == shared.size() || b.size() == shared.size()) return false;
  const auto own_folder = [&](std::string_view path) {
    return Split(path.substr(shared.empty() ? 0 : shared.size() + 1), '/')[0];
  };
  const auto is_in_samples = [&](std::string_view path) {
    return std::ranges::any_of(Split(path.substr(shared.size()), '/'), HoldsSamples);
  };
  return HoldsSamples(FileName(shared)) || (is_in_samples(a) && is_in_samples(b)) ||
         (IsNumberedSample(own_folder(a)) && IsNumberedSample(own_folder(b)));
}

bool IsNamedAsSample(std::string_view path) {
  return std::ranges::any_of(Split(path.substr(0, path.find("src/")), '/'), [](std::string_view folder) {
    const std::vector<std::string> words = WordsOf(folder);
    const auto says_so = [](const std::string& word) { return IsOneOf(word, " example sample hello tutorial "); };
    return words.size() > 1 && std::ranges::any_of(words, says_so);
  });
}

bool IsStockGroupId(std::string_view id) { return IsStockName(id) || IsOneOf(WordsOf(id)[0], " test demo example "); }

bool IsPublicHost(std::string_view host) {
  const std::vector<std::string_view> labels = Split(host, '.');
  const bool has_country = labels.size() >= 3 && labels.back().size() == 2 && !ParseInteger(labels.back());
  return has_country || (labels.size() >= 2 && IsOneOf(labels.back(), " com net org io cloud edu gov "));
}

bool IsWholeDeployment(std::string_view path) {
  const std::string_view name = FileName(path);
  return Contains(name, "compose") || Contains(name, "values") || name.starts_with("kustomization") ||
         name.ends_with(".tfvars");
}

bool IsBuildFolder(std::string_view name) { return IsOneOf(name, " target build libs docker "); }

std::vector<std::string> DistinctiveWords(std::string_view name) {
  std::vector<std::string> words = WordsOf(name);
  while (words.size() > 1 && (IsOneOf(words.back(), " service svc app application deployment deploy server image ") ||
                              StageOf(words.back()) != Stage::kAny)) {
    words.pop_back();
  }
  return words;
}

bool NamesRuntime(std::string_view word) {
  return word.ends_with(".py") || word.ends_with(".jar") ||
         IsOneOf(FileName(word), " -m java node npm yarn nginx uvicorn gunicorn celery flask streamlit ");
}

}  // namespace kafkalint
