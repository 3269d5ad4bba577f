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
  // A call within the bean does not pass its proxy.
  if (caller == Caller::kSameObject) return frames;
  if (HasAnyOf(method.annotations, "Cacheable")) frames.push_back(kCallback);
  if ((HasAnyOf(method.annotations, "Async") || HasAnyOf(owner->annotations, "Async")) && EnablesAsync())
    frames.push_back(kPool);
  return frames;
}

}  // namespace kafkalint
