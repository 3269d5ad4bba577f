#include "languages/jvm/bean_container.h"

#include <algorithm>
#include <utility>

#include "model/text.h"

namespace kafkalint::jvm {
namespace {

bool IsOpenType(const TypeName& type) { return type.name == "?" || type.name.size() == 1; }

/// `Template<String, Order>` is no candidate for `Template<String, Invoice>`.
bool ArgumentsMatch(const TypeName& wanted, const TypeName& offered) {
  if (wanted.arguments.empty() || offered.arguments.size() != wanted.arguments.size()) return true;
  return std::ranges::equal(wanted.arguments, offered.arguments, [](const TypeName& a, const TypeName& b) {
    const auto simple = [](const TypeName& type) { return type.name == "Any" ? "Object" : AfterLast(type.name, '.'); };
    return IsOpenType(a) || IsOpenType(b) || simple(a) == simple(b);
  });
}

/// Narrows the candidates by a test, unless none passes it.
template <typename Test>
void Prefer(std::vector<const BeanDefinition*>& candidates, Test test) {
  if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, [&](auto* bean) { return !test(bean); });
}

}  // namespace

bool BeanDefinition::IsNamed(std::string_view wanted) const {
  return name == wanted || std::ranges::find(other_names, wanted) != other_names.end();
}

const BeanDefinition* ChooseBean(std::vector<const BeanDefinition*> candidates, const TypeName& type,
                                 const std::string& qualifier, const std::string& point_name) {
  if (!qualifier.empty()) std::erase_if(candidates, [&](auto* bean) { return !bean->IsNamed(qualifier); });
  Prefer(candidates, [&](auto* bean) { return ArgumentsMatch(type, bean->type); });
  Prefer(candidates, [](auto* bean) { return bean->is_primary; });
  Prefer(candidates, [&](auto* bean) { return bean->IsNamed(point_name); });
  return candidates.size() == 1 ? candidates[0] : nullptr;
}

void BeanContainer::Define(std::vector<BeanDefinition> beans) {
  beans_ = std::move(beans);
  // Kotlin may leave a method's type to be inferred.
  for (BeanDefinition& bean : beans_) {
    if (bean.method == nullptr || !bean.type.name.empty()) continue;
    const Expr* made = &bean.method->body;
    while (made->kind == Expr::Kind::kCall && (*made)[0] && !(*made)[0].operands.empty()) made = &(*made)[0];
    if (made->kind == Expr::Kind::kCall && !(*made)[0])
      bean.type = program().FullType(bean.owner, {made->text, made->type.arguments});
  }
  by_family_.clear();
  for (const BeanDefinition& bean : beans_) {
    by_name_.emplace(bean.name, &bean);
    for (const std::string& name : bean.other_names) by_name_.emplace(name, &bean);
  }
}

std::vector<const BeanDefinition*> BeanContainer::BeansOf(std::string_view family) const {
  const auto [entry, is_new] = by_family_.try_emplace(std::string(family));
  std::vector<const BeanDefinition*>& found = entry->second;
  if (!is_new) return found;
  for (const BeanDefinition& bean : beans_) {
    const auto is_it = [&](const TypeName& above) { return Family(AfterLast(above.name, '.')) == family; };
    if (Family(ApiNameOf(bean.type.name)) == family ||
        (bean.method == nullptr && std::ranges::any_of(bean.owner->supertypes, is_it))) {
      found.push_back(&bean);
    }
  }
  return found;
}

Datum BeanContainer::Instance(const BeanDefinition& bean) {
  if (bean.method == nullptr) return Component(bean.owner);
  const auto [entry, is_new] =
      instances_.try_emplace(bean.method, UnknownDatum({Cause::kCircular, "the bean"}, bean.span()));
  Datum& made = entry->second;
  if (!is_new) return made;
  const ClassRef declarer = *std::ranges::find_if(program().Lineage(bean.owner), [&](ClassRef each) {
    return std::ranges::any_of(each->functions, [&](const Function& function) { return &function == bean.method; });
  });
  run_.Detached([&] { made = CallFactory(bean, declarer); });
  return made;
}

std::vector<Datum> BeanContainer::InjectAll(ClassRef scope, const Function& function) {
  std::vector<Datum> arguments;
  arguments.reserve(function.parameters.size());
  for (const Variable& parameter : function.parameters) arguments.push_back(Inject(scope, parameter));
  return arguments;
}

std::optional<Datum> BeanContainer::Intercept(const Function& function) {
  if (function.annotations.empty()) return std::nullopt;
  const auto bean = std::ranges::find(beans_, &function, &BeanDefinition::method);
  // Where the framework does not intercept the call, it makes another object with the same settings.
  return bean != beans_.end() ? std::optional(Instance(*bean)) : std::nullopt;
}

Datum BeanContainer::CallFactory(const BeanDefinition& bean, ClassRef declarer) {
  Object* self = Component(bean.owner).object;
  return run_.Invoke(declarer, *bean.method, self, InjectAll(declarer, *bean.method));
}

Datum BeanContainer::Component(ClassRef type) {
  const auto [entry, is_new] = instances_.try_emplace(type.decl);
  Datum& made = entry->second;
  if (is_new) run_.Detached([&] { Construct(type, made); });
  return made;
}

const BeanDefinition* BeanContainer::FindBean(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

std::vector<const BeanDefinition*> BeanContainer::BeansOfOwnType(const TypeName& type) const {
  const auto is_it = [&](const TypeName& above) { return AfterLast(above.name, '.') == AfterLast(type.name, '.'); };
  std::vector<const BeanDefinition*> found;
  for (const BeanDefinition& bean : beans_) {
    const auto extends_it = [&](ClassRef each) { return std::ranges::any_of(each->supertypes, is_it); };
    const bool may_extend = bean.method == nullptr && !bean.owner->supertypes.empty();
    if (bean.type.name == type.name || (may_extend && std::ranges::any_of(program().Lineage(bean.owner), extends_it)))
      found.push_back(&bean);
  }
  return found;
}

std::optional<Datum> BeanContainer::OnlyOf(const TypeName& type) {
  if (beans_.empty()) return std::nullopt;
  const auto [entry, is_new] = only_of_.try_emplace(type.name);
  if (is_new) {
    const std::vector<const BeanDefinition*> found = BeansOfOwnType(type);
    if (found.size() == 1 && !found[0]->is_doubtful) entry->second = found[0];
  }
  const Datum made = entry->second != nullptr ? Instance(*entry->second) : Datum();
  return made.object != nullptr && made.object->kind == Object::Kind::kInstance ? std::optional(made) : std::nullopt;
}

std::optional<Datum> BeanContainer::AlreadyMade(const BeanDefinition& bean) const {
  const auto made = instances_.find(bean.method);
  return made == instances_.end() ? std::nullopt : std::optional(made->second);
}

}  // namespace kafkalint::jvm
