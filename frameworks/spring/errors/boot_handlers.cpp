#include "frameworks/spring/errors/boot_handlers.h"

#include <algorithm>

#include "frameworks/spring/errors/error_rows.h"
#include "frameworks/spring/settings/binder.h"

namespace kafkalint {
namespace {

bool IsInFamily(jvm::ClassPath& program, const BeanDefinition& bean, std::string_view family) {
  // Spring's own ErrorHandler is for schedulers and for JMS.
  const auto is_it = [&](const std::string& type) {
    return ErrorHandlingFamily(jvm::ApiNameOf(type)) == family && !type.starts_with("org.springframework.util.");
  };
  if (bean.method != nullptr && !jvm::ApiNameOf(bean.type.name).empty()) return is_it(bean.type.name);
  const ClassRef own = bean.method == nullptr ? bean.owner : program.FindClass(bean.owner, bean.method->result.name);
  // A class from a library of the team's may be anything that its name says.
  if (!own) return family.ends_with("ErrorHandler") && bean.type.name.ends_with("ErrorHandler");
  return std::ranges::any_of(program.Lineage(own), [&](ClassRef each) {
    return std::ranges::any_of(each->supertypes,
                               [&](const TypeName& above) { return is_it(program.FullName(each, above.name)); });
  });
}

std::vector<const BeanDefinition*> BeansInFamily(SpringContext& context, std::string_view family) {
  std::vector<const BeanDefinition*> found;
  for (const BeanDefinition& bean : context.beans()) {
    if (IsInFamily(context.program(), bean, family)) found.push_back(&bean);
  }
  return found;
}

/// Boot asks for one with `<Object, Object>`, and takes none where several suit and none of them is primary.
void TakeUniqueBean(SpringContext& context, std::string_view family, const char* setter, Object& factory) {
  std::vector<const BeanDefinition*> found = BeansInFamily(context, family);
  std::erase_if(found, [](const BeanDefinition* bean) { return !SuitsBoot(*bean); });
  const auto doubtful = std::ranges::find_if(found, &BeanDefinition::is_doubtful);
  if (doubtful != found.end()) {
    factory.fields[setter].datum = UnknownDatum({Cause::kCondition, (*doubtful)->name}, (*doubtful)->span());
    return;
  }
  if (found.size() > 1) std::erase_if(found, [](const BeanDefinition* bean) { return !bean->is_primary; });
  if (found.size() == 1) factory.fields[setter].datum = context.Instance(*found[0]);
}

}  // namespace

std::optional<Datum> BootTransactionManager(SpringContext& context) {
  const Binder binder(context.environment());
  std::optional<Value> prefix = binder.ValueOf("spring.kafka.producer.transaction-id-prefix");
  if (!prefix) prefix = binder.resolver().gap;
  if (!prefix || prefix->AsBool() == false) return std::nullopt;
  if (prefix->certainty == Certainty::kUnknown || prefix->text.empty())
    return UnknownDatum(prefix->cause, prefix->span);
  return context.run().NewObject("KafkaTransactionManager", prefix->span);
}

void ConfigureErrorHandling(SpringContext& context, Object& container_factory) {
  const Binder binder(context.environment());
  if (binder.Since(2, 6)) TakeUniqueBean(context, "CommonErrorHandler", "setCommonErrorHandler", container_factory);
  if (!binder.Since(3, 0)) {
    TakeUniqueBean(context, "ErrorHandler", "setErrorHandler", container_factory);
    if (binder.Since(2, 2)) TakeUniqueBean(context, "BatchErrorHandler", "setBatchErrorHandler", container_factory);
  }
  TakeUniqueBean(context, "AfterRollbackProcessor", "setAfterRollbackProcessor", container_factory);
  if (!BeansInFamily(context, "KafkaAwareTransactionManager").empty()) {
    TakeUniqueBean(context, "KafkaAwareTransactionManager", "setTransactionManager", container_factory);
  } else if (std::optional<Datum> manager = BootTransactionManager(context)) {
    container_factory.fields["setTransactionManager"].datum = *std::move(manager);
  }
}

}  // namespace kafkalint
