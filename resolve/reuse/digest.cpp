#include "resolve/reuse/digest.h"

#include <bit>

#include "model/framework.h"
#include "model/rendered_text.h"

// Each struct is taken apart by a structured binding, so a new field fails the build until it is added here.
namespace kafkalint {

void Digest::Mix(std::uint64_t number) {
  value_ = (std::rotl(value_, 29) + number + 1) * 0x9E3779B97F4A7C15;
  value_ ^= value_ >> 32U;
}

void Digest::AddFields(const Span& span) { (*this)(span.file, span.begin, span.end); }

void Digest::AddFields(const Version& version) { (*this)(version.major, version.minor, version.patch); }

void Digest::AddFields(const Value& value) {
  const auto& [certainty, type, is_secret, text, span, via, cause] = value;
  (*this)(certainty, type, is_secret, text, span, via, cause.kind, cause.name);
}

void Digest::AddFields(const Setting& setting) {
  const auto& [key, key_span, value, route, shared, overrode, duplicates, repeats, dropped, on_topic_conf] = setting;
  (*this)(key, key_span, value, route, shared, overrode, duplicates, repeats, dropped, on_topic_conf);
}

void Digest::AddFields(const Node& node) {
  const auto& [kind, quoted, tag, key, key_span, text, span, children, rendering] = node;
  (*this)(kind, quoted, tag, key, key_span, text, span, children);
  if (!rendering) return;
  for (const Origin& origin : rendering->whole->Within(rendering->place)) Add(origin.span);
}

void Digest::AddFields(const SourceFile& file) {
  const auto& [id, path, mentions_kafka, starts_application] = file;
  (*this)(id, path, mentions_kafka, starts_application);
}

void Digest::AddFields(const Dependency& dependency) {
  const auto& [group, artifact, version, span] = dependency;
  (*this)(group, artifact, version, span);
}

void Digest::AddOwnFields(const Module& module) {
  // The wrappers come from kafkalint.toml, and all the workloads count only where they are asked for.
  const auto& [folder, name, build_file, files, framework, framework_version, framework_version_span, is_upgraded,
               kafka_version, dependencies, dependencies_complete, libraries, wrappers, all_workloads, is_library,
               packages, runs_as] = module;
  (*this)(folder, name, build_file, files, framework != nullptr ? framework->title : "", framework_version,
          framework_version_span, is_upgraded, kafka_version, dependencies, dependencies_complete, is_library);
  for (const Module* other : libraries) Add(other->folder);
  for (const Module* other : {packages, runs_as}) (*this)(other != nullptr, other != nullptr ? other->folder : "");
}

void Digest::AddFields(const Module& module) {
  for (const Module* each : {&module, module.packages, module.runs_as}) {
    if (each == nullptr) continue;
    AddOwnFields(*each);
    for (const Module* library : each->libraries) AddOwnFields(*library);
  }
}

void Digest::AddFields(const PartitionCap& cap) {
  const auto& [copies, topics, group, ranges] = cap;
  (*this)(copies, topics, group, ranges);
}

void Digest::AddFields(const Replicas& replicas) {
  const auto& [count, ceiling, caps, noun] = replicas;
  (*this)(count, ceiling, caps, noun);
}

void Digest::AddFields(const MountedFile& file) {
  const auto& [path, id, text] = file;
  (*this)(path, id, text);
}

void Digest::AddFields(const Wiring& wiring) {
  const auto& [hosts, networks, ports, isolated] = wiring;
  (*this)(hosts, networks, isolated);
  for (const auto& [published, target] : ports) (*this)(published, target);
}

void Digest::AddFields(const Subscription& subscription) {
  const auto& [group, topics, bootstrap] = subscription;
  (*this)(group, topics, bootstrap);
}

void Digest::AddFields(const Workload& workload) {
  // Only rules look into `start`.
  const auto& [id, name, span, environment, replicas, image, aliases, is_sidecar, stops_for_update, secrets, variables,
               command, has_command_of_image, files, is_guess, likely_settings, keeps_defaults, module, module_evidence,
               program_evidence, wiring, bootstraps, subscriptions, start] = workload;
  (*this)(id, name, span, environment, replicas, image, aliases, is_sidecar, stops_for_update, secrets, variables,
          command, has_command_of_image, files, is_guess, likely_settings, keeps_defaults, module, module_evidence,
          program_evidence, wiring, bootstraps, subscriptions, start != nullptr);
}

}  // namespace kafkalint
