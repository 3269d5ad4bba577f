#include "resolve/ids.h"

#include <map>
#include <string>
#include <string_view>

#include "model/text.h"

namespace kafkalint {
namespace {

class UniqueIds {
 public:
  std::string Take(const std::string& id) {
    const int count = ++counts_[id];
    return count == 1 ? id : id + "~" + std::to_string(count);
  }

 private:
  std::map<std::string, int> counts_;
};

std::string IdOf(const Application& application) {
  std::string id = application.folder + ":" + application.name;
  if (!application.profiles.empty()) id += "[" + Join(application.profiles, ",") + "]";
  return application.workload_id.empty() ? id : id + "@" + application.workload_id;
}

}  // namespace

void NameWorkloads(std::deque<Workload>& workloads) {
  UniqueIds ids;
  for (Workload& workload : workloads) workload.id = ids.Take(workload.environment + ":" + workload.name);
}

void Seal(std::span<Application> applications) {
  UniqueIds ids;
  for (Application& application : applications) {
    if (application.workload != nullptr) application.workload_id = application.workload->id;
    application.workload = nullptr;
    application.id = ids.Take(IdOf(application));
  }
}

void BindWorkloads(System& system) {
  std::map<std::string_view, const Workload*> workloads;
  for (const Workload& workload : system.workloads) workloads.emplace(workload.id, &workload);
  UniqueIds ids;
  for (const Application& application : system.applications) ids.Take(application.id);
  for (Application& application : system.applications) {
    if (application.id.empty()) application.id = ids.Take(IdOf(application));
    if (!application.workload_id.empty()) application.workload = workloads.at(application.workload_id);
  }
}

}  // namespace kafkalint
