#include <fmt/core.h>

#include <algorithm>

#include "model/framework.h"
#include "model/text.h"
#include "rules/delivery/payload/checks.h"

namespace kafkalint::payload_type_mismatch {

std::string ClassTitle(const Value& class_name) {
  return fmt::format("{}{}", class_name.span.InSource() ? "" : "the default ", ShortName(class_name.text));
}

std::string JsonClass(const Application& application, std::string_view kind) {
  const std::string_view own =
      application.framework_facts ? application.framework_facts->framework->advice.json_classes : "";
  if (!own.empty()) return fmt::format("{}{}", own, kind);
  const bool has_jackson3 = application.framework_facts && application.framework_facts->version >= Version{4, 0};
  return fmt::format("{}Json{}", has_jackson3 ? "Jackson" : "", kind);
}

std::string TopicTitle(const TopicRef& topic) {
  return topic.name.IsKnown() ? fmt::format("\"{}\"", Display(topic.name)) : "a topic";
}

}  // namespace kafkalint::payload_type_mismatch
