#include "frameworks/spring/settings/environment.h"

#include "frameworks/spring/settings/environment_sources.h"
#include "resolve/settings/profiles.h"

namespace kafkalint {
SpringEnvironment::SpringEnvironment(std::unique_ptr<Sources> sources) : sources_(std::move(sources)) {}
SpringEnvironment::SpringEnvironment(SpringEnvironment&&) noexcept = default;
SpringEnvironment& SpringEnvironment::operator=(SpringEnvironment&&) noexcept = default;
SpringEnvironment::~SpringEnvironment() = default;

const std::vector<std::string>& SpringEnvironment::Profiles() const { return sources_->data.active; }

const Workload* SpringEnvironment::Deployment() const { return sources_->workload; }

bool SpringEnvironment::Accepts(std::string_view profile_expression) const {
  return MatchesProfiles(profile_expression, sources_->data.accepted);
}

std::vector<FileId> SpringEnvironment::Files() const { return sources_->files->FilesRead(); }

PropertyResolver& SpringEnvironment::resolver() const { return sources_->data.resolver; }

const Value* SpringEnvironment::Gap() const {
  const std::optional<Value>& gap = resolver().gap;
  return gap ? &*gap : nullptr;
}

std::optional<Value> SpringEnvironment::Get(std::string_view key, Span reader) { return resolver().Get(key, reader); }

Value SpringEnvironment::Expand(const Value& text, bool for_kafka) {
  return resolver().Expand(text, for_kafka ? Audience::kKafkaCode : Audience::kAnyone);
}

std::optional<Value> SpringEnvironment::Bind(std::string_view canonical_name, Span reader) {
  return resolver().BindField(canonical_name, reader);
}

Settings SpringEnvironment::BindMap(std::string_view canonical_prefix, Span reader) {
  return resolver().BindEntries(canonical_prefix, reader);
}

}  // namespace kafkalint
