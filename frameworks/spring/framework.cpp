#include "frameworks/spring/framework.h"

#include "frameworks/spring/beans/definitions.h"
#include "frameworks/spring/beans/spring_application.h"
#include "frameworks/spring/catalog/editor_keys.h"
#include "frameworks/spring/rules/support/advice.h"
#include "frameworks/spring/rules/support/unwired_bindings.h"
#include "frameworks/spring/settings/boot_versions.h"
#include "frameworks/spring/settings/environment.h"

namespace kafkalint::spring {
namespace {

constexpr std::string_view kPackages[] = {"org.springframework."};
constexpr std::string_view kApplicationMarks[] = {"@SpringBootApplication",   "@SpringCloudApplication",
                                                  "@EnableAutoConfiguration", "@ComponentScan",
                                                  "@PropertySource",          "@Import"};

jvm::ClassPath& Classes(Program& program) { return static_cast<jvm::ClassPath&>(program); }

}  // namespace

constexpr Framework kFramework = {
    .name = "spring-boot",
    .title = "Spring Boot",
    .example_version = "3.4",
    .language = "jvm",
    .packages = kPackages,
    .application_marks = kApplicationMarks,
    .factory_annotation = "Bean",
    .variable_prefix = "SPRING_",
    .loads_file = IsSpringPropertyFile,
    .build = {.group = "org.springframework.boot",
              .managed_groups = "org.springframework",
              .bom = "spring-boot-dependencies",
              .bom_constant = "BOM_COORDINATES",
              .parent = "spring-boot-starter-parent",
              .management_plugin = "io.spring.dependency-management",
              .managed_kafka = BootManagedKafka,
              .kafka_group = "org.springframework.kafka",
              .kafka_artifact = "spring-kafka",
              .kafka_of = SpringKafkaManagedKafka},
    .is_used = [](Program& program) { return UsesSpring(Classes(program)); },
    .resolve =
        [](Program& program, const ModuleInputs& inputs, ModuleApplications& result) {
          ResolveSpringApplications(Classes(program), inputs.workloads, inputs.profiles, result);
        },
    .manages = [](Program& program, const ClassRef& type) { return IsComponent(Classes(program), type); },
    .advice = {.brokers_property = "spring.kafka.bootstrap-servers",
               .shared_settings = "under spring.kafka.properties, which every one of Boot's clients gets",
               .group_remedy = "give it a groupId, or set spring.kafka.consumer.group-id",
               .own_maker = &kBootMaker,
               .own_clients = "Boot's clients",
               .move_setting = MoveSetting,
               .add_consumer_setting = AddConsumerSetting,
               .describe_refusal = DescribeRefusal,
               .describe_unwired = DescribeUnwired,
               .unresolved_outcome = "Spring Boot binds the placeholder's own text",
               .shares_transaction_prefix = SharesTransactionPrefix},
    .editing = &kSpringEditing};

}  // namespace kafkalint::spring
