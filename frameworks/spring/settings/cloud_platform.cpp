#include "frameworks/spring/settings/cloud_platform.h"

#include <algorithm>

#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

const Property* PlatformCondition(const PropertySource& document) {
  static const WantedName kKey = Want("spring.config.activate.on-cloud-platform");
  return document.Find(kKey);
}

std::string PlatformName(std::string_view text) { return ReplaceAll(ReplaceAll(Lower(Trim(text)), "-", ""), "_", ""); }

/// By the first platform in Boot's list that finds its variables.
std::string DetectPlatform(const Settings& variables, Version boot) {
  const auto has = [&](const std::string& name) { return variables.Find(name) != nullptr; };
  const auto is_service = [&](const Setting& variable) {
    const std::string& name = variable.key;
    return name.ends_with("_SERVICE_HOST") &&
           (variable.route == Route::kImplied || has(name.substr(0, name.size() - 4) + "PORT"));
  };
  if (has("VCAP_APPLICATION") || has("VCAP_SERVICES")) return "cloudfoundry";
  if (has("DYNO")) return "heroku";
  if (has("HC_LANDSCAPE")) return "sap";
  if (boot >= Version{3, 1} && has("NOMAD_ALLOC_ID")) return "nomad";
  if (std::ranges::any_of(variables, is_service)) return "kubernetes";
  if (has("WEBSITE_SITE_NAME") && has("WEBSITE_INSTANCE_ID") && has("WEBSITE_RESOURCE_GROUP") && has("WEBSITE_SKU"))
    return "azureappservice";
  const Setting* aws = variables.Find("AWS_EXECUTION_ENV");
  return boot >= Version{4, 0} && aws != nullptr && aws->value.text.starts_with("AWS_ECS") ? "awsecs" : "";
}

}  // namespace

CloudPlatform::CloudPlatform(PropertyResolver& resolver, const Workload* workload, std::optional<Version> boot) {
  const Version release = boot.value_or(Version{99});
  if (const std::optional<Setting> stated = resolver.Bind("spring.main.cloud-platform")) {
    // Boot compares this one with the constant's very name, and goes on to the variables where it has a dash.
    const Value& value = stated->value;
    name_ = value.IsKnown() && !Contains(value.text, "-") ? std::optional(PlatformName(value.text)) : std::nullopt;
    return;
  }
  name_ = workload != nullptr ? DetectPlatform(workload->variables, release) : "";
  if (!name_->empty()) return;
  // Only a compose service is known to get no variables but those in view.
  if (workload == nullptr || !workload->wiring || workload->variables.visibility() == Visibility::kOpen) {
    name_.reset();
  } else if (release >= Version{3, 3}) {
    name_ = "none";
  }
}

std::optional<bool> CloudPlatform::Activates(const PropertySource& document) const {
  const Property* condition = PlatformCondition(document);
  if (condition == nullptr || condition->value.Is("")) return true;
  if (!name_ || !condition->value.IsKnown() || Contains(condition->value.text, "${")) return std::nullopt;
  return PlatformName(condition->value.text) == *name_;
}

PropertySource CloudPlatform::InDoubt(const PropertySource& document) {
  PropertySource doubtful = document;
  for (Property& line : doubtful.properties()) {
    if (!line.uniform.starts_with("spring.config.activate."))
      line.value = Value::Unknown({Cause::kRunTime, "the cloud platform"}, line.value.span);
  }
  return doubtful;
}

}  // namespace kafkalint
