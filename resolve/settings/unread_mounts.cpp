#include "resolve/settings/unread_mounts.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {

void DoubtWhatMountsReplace(Application& application) {
  if (application.workload == nullptr || !application.framework_facts) return;
  const Workload& workload = *application.workload;
  const auto unread = std::ranges::find_if(workload.files, [](const MountedFile& mount) {
    return mount.file == kNoFile && FileName(mount.path).starts_with("application") &&
           IsAmong(Extension(mount.path), "properties yml yaml");
  });
  if (unread == workload.files.end()) return;
  const auto is_from_workload = [&](Span span) {
    return std::ranges::any_of(workload.variables,
                               [&](const Setting& variable) { return span.InSource() && variable.value.span == span; });
  };
  for (Client& client : application.clients) {
    for (Setting& setting : client.settings) {
      Value& value = setting.value;
      const bool is_login = setting.key.starts_with("sasl.") || setting.key.starts_with("ssl.") ||
                            IsAmong(setting.key, "security.protocol bootstrap.servers");
      if (is_login && value.IsKnown() && !is_from_workload(value.span) &&
          std::ranges::none_of(value.via, is_from_workload))
        value = Value::Unknown({Cause::kChangedBy, "a mounted file"}, value.span);
    }
  }
}

}  // namespace kafkalint
