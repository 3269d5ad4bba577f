#pragma once

#include "model/framework.h"

namespace kafkalint::spring {

extern const Framework kFramework;

/// Boot's auto-configuration.
inline constexpr Maker kBootMaker = {.name = "spring-boot", .completes_settings = true, .framework = &kFramework};
/// A factory or a KafkaAdmin that the application builds itself.
inline constexpr Maker kFactoryMaker = {
    .name = "spring-factory", .completes_settings = true, .numbers_producers = true, .framework = &kFramework};
inline constexpr Maker kStreamMaker = {
    .name = "cloud-stream", .completes_settings = true, .keeps_client_id = false, .framework = &kFramework};

/// Spring's own rules pass over the applications of other frameworks.
inline bool IsAnothers(const Application& application) {
  return application.framework_facts && application.framework_facts->framework != &kFramework;
}

}  // namespace kafkalint::spring
