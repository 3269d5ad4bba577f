#include "frameworks/micronaut/framework.h"

#include "frameworks/micronaut/beans/application.h"
#include "frameworks/micronaut/beans/context.h"
#include "frameworks/micronaut/settings/editing.h"
#include "frameworks/micronaut/settings/environment.h"
#include "frameworks/micronaut/settings/releases.h"

namespace kafkalint::micronaut {
namespace {

/// Not all of io.micronaut, in which samples have their own classes.
constexpr std::string_view kMicronautPackages[] = {"io.micronaut.configuration.kafka.",
                                                   "io.micronaut.context.",
                                                   "io.micronaut.core.",
                                                   "io.micronaut.grpc.annotation.",
                                                   "io.micronaut.http.",
                                                   "io.micronaut.messaging.",
                                                   "io.micronaut.runtime.",
                                                   "io.micronaut.scheduling."};

jvm::ClassPath& ClassPathOf(Program& program) { return static_cast<jvm::ClassPath&>(program); }

}  // namespace

constexpr Framework kFramework = {
    .name = "micronaut",
    .title = "Micronaut",
    .example_version = "4.7",
    .language = "jvm",
    .packages = kMicronautPackages,
    .variable_prefix = "MICRONAUT_",
    .loads_file = IsApplicationFile,
    .build = {.group = "io.micronaut",
              .managed_groups = "io.micronaut",
              .bom = "micronaut-platform micronaut-bom",
              .parent = "micronaut-parent",
              .managed_kafka = KafkaOfPlatform,
              .kafka_group = kKafkaModuleGroup,
              .kafka_artifact = "micronaut-kafka",
              .kafka_of = KafkaOfModule,
              .plugins = "io.micronaut.application io.micronaut.minimal.application io.micronaut.library "
                         "io.micronaut.minimal.library",
              .version_variables = "micronautVersion libs.versions.micronaut"},
    .is_used = [](Program& program) { return UsesMicronaut(ClassPathOf(program)); },
    .resolve = [](Program& program, const ModuleInputs& inputs,
                  ModuleApplications& result) { ResolveApplications(ClassPathOf(program), inputs, result); },
    .manages = [](Program& program, const ClassRef& type) { return IsBeanClass(ClassPathOf(program), type, kWords); },
    .advice = {.brokers_property = "kafka.bootstrap.servers",
               .shared_settings = "directly under kafka, which every client gets",
               .group_remedy = "give it a groupId",
               .add_consumer_setting = AddConsumerSetting},
    .editing = &kEditing};

}  // namespace kafkalint::micronaut
