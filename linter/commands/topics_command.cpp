#include <algorithm>
#include <memory>

#include "linter/command_line.h"
#include "linter/commands/analysis_flags.h"
#include "linter/report/topic_map.h"

namespace kafkalint::topics_command {
namespace {

struct TopicsFlags {
  AnalysisOptions analysis;
  std::vector<std::string> topics;
  std::string format = "text";
};

Action Declare(Flags& flags) {
  auto given = std::make_shared<TopicsFlags>();
  flags.Add("PATH", given->analysis.paths, "Folders, or files within their projects (default: .)");
  DeclareContexts(flags, given->analysis.contexts);
  flags.Add("--profile", given->analysis.profiles, "Take these Spring profiles together, instead of each in turn");
  flags.Add("--topic", given->topics, "Show only this topic");
  flags.Add("--format", given->format, "Output format", {"text", "json"});
  return [given](Console& console) {
    given->analysis.profiles = SplitCommas(given->analysis.profiles);
    TopicMap map = MapTopics(Analyse(given->analysis, console.terminal));
    if (!given->topics.empty())
      std::erase_if(map.topics, [&](const auto& topic) { return std::ranges::count(given->topics, topic.first) == 0; });
    if (given->format == "json") {
      WriteTopicsJson(map, console.out);
    } else {
      WriteTopicsText(map, console.color, console.out);
    }
    return 0;
  };
}

}  // namespace

extern const Command kCommand = {"topics", "Show who declares, writes and reads each topic", Declare};

}  // namespace kafkalint::topics_command
