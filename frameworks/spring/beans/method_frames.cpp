#include <algorithm>
#include <array>

#include "frameworks/spring/beans/context.h"
#include "model/text.h"

// What Spring runs a bean's method in: a request, a listener's container, or the pool behind @Async.
namespace kafkalint {
namespace {

bool HasAnyOf(const std::vector<Annotation>& annotations, std::string_view names) {
  return std::ranges::any_of(annotations,
                             [&](const Annotation& each) { return IsAmong(AfterLast(each.name, '.'), names); });
}

}  // namespace

bool SpringContext::EnablesAsync() {
  static constexpr auto kWord = std::to_array<std::string_view>({"@EnableAsync"});
  if (!enables_async_) {
    enables_async_ = std::ranges::any_of(program().ClassesMentioning(kWord),
                                         [](ClassRef type) { return HasAnyOf(type->annotations, "EnableAsync"); });
  }
  return *enables_async_;
}

/// A listener's container gets the bean without its proxy where @EnableKafka is read before @EnableAsync. Boot's own
/// comes last, and so does that of the main class.
bool SpringContext::GivesListenersTheirProxy() {
  return std::ranges::none_of(program().kafka_classes(), [](ClassRef type) {
    return HasAnyOf(type->annotations, "EnableKafka") &&
           !HasAnyOf(type->annotations, "EnableAsync SpringBootApplication");
  });
}

/// Code that says nothing of Kafka is not run, and may call a bean inside a transaction.
bool SpringContext::HasUnseenTransactions() {
  static constexpr auto kWord = std::to_array<std::string_view>({"Transaction"});
  const auto is_transactional = [](const Client& client) { return client.transaction_id_prefix.has_value(); };
  if (std::ranges::none_of(recorder().application().clients, is_transactional)) return true;
  if (!has_unseen_transactions_) {
    has_unseen_transactions_ = std::ranges::any_of(program().ClassesMentioning(kWord), [&](ClassRef type) {
      return !program().MentionsKafka(type) && !HasAnyOf(type->annotations, "Configuration SpringBootApplication");
    });
  }
  return *has_unseen_transactions_;
}

std::vector<Frame::Kind> SpringContext::FramesOf(ClassRef owner, const Function& method, Caller caller) {
  using enum Frame::Kind;
  std::vector<Frame::Kind> frames;
  if (method.is_static || method.name == kConstructor) return frames;
  if (caller == Caller::kUnknown) {
    if (HasAnyOf(method.annotations, "KafkaListener KafkaListeners KafkaHandler StreamListener")) {
      frames.push_back(kRecord);
    } else if (HasAnyOf(method.annotations,
                        "RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping MessageMapping "
                        "RabbitListener JmsListener SqsListener")) {
      frames.push_back(kRequest);
    } else if (method.annotations.empty() && !method.parameters.empty() && !IsAmong(method.name, "run init setUp")) {
      frames.push_back(kManaged);
    }
  }
  if (!frames.empty() && frames[0] == kManaged && HasUnseenTransactions()) frames.push_back(kTransaction);
  // A call within the bean does not pass its proxy.
  if (caller == Caller::kSameObject) return frames;
  if (HasAnyOf(method.annotations, "Cacheable")) frames.push_back(kCallback);
  if ((HasAnyOf(method.annotations, "Async") || HasAnyOf(owner->annotations, "Async")) && EnablesAsync())
    frames.push_back(!frames.empty() && frames[0] == kRecord && !GivesListenersTheirProxy() ? kCallback : kPool);
  // Other annotations may stand for it, and a supertype may have it.
  const auto is_transactional = [](const std::vector<Annotation>& annotations) {
    return std::ranges::any_of(annotations, [](const Annotation& each) {
      return Contains(each.name, "Transaction") || each.name.ends_with("Tx");
    });
  };
  const auto declares_it = [&](ClassRef type) {
    return is_transactional(type->annotations) || std::ranges::any_of(type->functions, [&](const Function& each) {
             return each.name == method.name && is_transactional(each.annotations);
           });
  };
  if (is_transactional(method.annotations) || is_transactional(owner->annotations) ||
      (!owner->supertypes.empty() && std::ranges::any_of(program().Lineage(owner), declares_it)))
    frames.push_back(kTransaction);
  return frames;
}

}  // namespace kafkalint
