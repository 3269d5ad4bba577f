#include "frameworks/quarkus/framework.h"

#include "frameworks/quarkus/beans/application.h"
#include "frameworks/quarkus/catalog/catalog.h"
#include "frameworks/quarkus/catalog/editor_keys.h"
#include "frameworks/quarkus/rules/support/advice.h"
#include "frameworks/quarkus/settings/config_files.h"

namespace kafkalint::quarkus {
namespace {

// Applications have packages below io.quarkus and io.smallrye too.
constexpr std::string_view kOwnPackages[] = {
    "io.quarkus.arc.",          "io.quarkus.runtime.", "io.quarkus.scheduler.", "io.quarkus.kafka.client.",
    "io.smallrye.common.",      "io.smallrye.config.", "io.smallrye.mutiny.",   "io.smallrye.reactive.messaging.",
    "org.eclipse.microprofile."};

jvm::ClassPath& ClassPathOf(Program& program) { return static_cast<jvm::ClassPath&>(program); }

}  // namespace

constexpr Framework kFramework = {
    .name = "quarkus",
    .title = "Quarkus",
    .example_version = "3.20",
    .language = "jvm",
    .packages = kOwnPackages,
    .variable_prefix = "QUARKUS_",
    .loads_file = IsConfigFile,
    .build = {.group = "io.quarkus",
              .bom = "quarkus-bom quarkus-universe-bom",
              .managed_kafka = ManagedKafka,
              .plugins = "io.quarkus",
              .version_variables = "quarkusPlatformVersion quarkusVersion quarkusPluginVersion"},
    .is_used = [](Program& program) { return UsesQuarkus(ClassPathOf(program)); },
    .resolve = [](Program& program, const ModuleInputs& inputs,
                  ModuleApplications& result) { ResolveApplications(ClassPathOf(program), inputs, result); },
    .manages = [](Program& program, const ClassRef& type) { return IsManagedClass(ClassPathOf(program), type); },
    .advice = {.brokers_property = "kafka.bootstrap.servers",
               .shared_settings = "under kafka, which every channel gets",
               .group_remedy = "set the channel's group.id",
               .own_maker = &kChannelMaker,
               .own_clients = "the channels",
               .add_consumer_setting = AddChannelSetting,
               .describe_refusal = DescribeRefusal,
               .describe_unwired = DescribeUnwired,
               .worker_remedy = "annotate the @Incoming method with @Blocking, so that it runs on a worker thread",
               .dead_letter_key = "dead-letter-queue.topic",
               .json_classes = "ObjectMapper"},
    .editing = &kEditing};

}  // namespace kafkalint::quarkus
