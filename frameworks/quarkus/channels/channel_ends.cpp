#include "frameworks/quarkus/channels/channel_ends.h"

#include <algorithm>

#include "languages/jvm/library_types.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

constexpr std::string_view kStreamTypes = "Multi Publisher PublisherBuilder Flow KeyedMulti";
constexpr std::string_view kPromiseTypes = "Uni CompletionStage CompletableFuture";
constexpr std::string_view kProcessorTypes = "Processor ProcessorBuilder";

bool IsOfType(const TypeName& type, std::string_view names) {
  return !type.name.empty() && IsAmong(AfterLast(type.name, '.'), names);
}

TypeName ItemOf(const TypeName& type) {
  if (IsOfType(type, "KeyedMulti Targeted TargetedMessages MultiSplitter")) return {};
  return IsOfType(type, kStreamTypes) || IsOfType(type, kPromiseTypes) ? jvm::TypeArgumentOf(type, 0) : type;
}

/// Further parameters are metadata, beside which not every release detects a deserializer.
TypeName CarriedBy(const Function& method, Direction direction) {
  if (direction == Direction::kOutgoing)
    return IsOfType(method.result, kProcessorTypes) ? jvm::TypeArgumentOf(method.result, 1) : ItemOf(method.result);
  if (method.parameters.empty()) return jvm::TypeArgumentOf(method.result, 0);
  return method.parameters.size() == 1 ? ItemOf(method.parameters[0].type) : TypeName();
}

class EndFinder {
 public:
  EndFinder(jvm::JvmEvaluator& run, std::vector<ChannelEnd>& ends, ClassRef type, bool is_doubtful)
      : run_(run), ends_(ends), type_(type), is_doubtful_(is_doubtful) {}

  void Find() {
    for (const Variable& field : type_->fields) InPoint(field, field.annotations);
    for (const Function& method : type_->functions) {
      InMethod(method, method.annotations);
      for (const Variable& parameter : method.parameters) {
        if (!parameter.is_property) InPoint(parameter, parameter.annotations);
      }
    }
  }

 private:
  bool Has(const std::vector<Annotation>& annotations, std::string_view name) const {
    return run_.classes().Annotated(type_, annotations, name) != nullptr;
  }

  ChannelEnd& Add(const Annotation& annotation, Direction direction, const TypeName& carried) {
    return ends_.emplace_back(ChannelEnd{.direction = direction,
                                         .name = run_.EvaluateIn(type_, annotation["value"]).value,
                                         .span = annotation.span,
                                         .owner = type_,
                                         .carried = run_.classes().FullType(type_, carried),
                                         .is_doubtful = is_doubtful_});
  }

  void InMethod(const Function& method, const std::vector<Annotation>& annotations) {
    for (const Annotation& annotation : annotations) {
      if (!IsAmong(AfterLast(annotation.name, '.'), "Incoming Outgoing Incomings Outgoings")) continue;
      const std::string api = run_.classes().ApiName(type_, annotation.name);
      if (api.ends_with('s')) InMethod(method, NestedAnnotations(annotation["value"]));
      if (api.empty() || api.ends_with('s')) continue;
      const Direction direction = api == "Incoming" ? Direction::kIncoming : Direction::kOutgoing;
      ChannelEnd& end = Add(annotation, direction, CarriedBy(method, direction));
      end.method = &method;
      end.takes_several = Has(method.annotations, direction == Direction::kIncoming ? "Merge" : "Broadcast");
    }
  }

  void InPoint(const Variable& point, const std::vector<Annotation>& annotations) {
    const Annotation* channel = run_.classes().Annotated(type_, annotations, "Channel");
    if (channel == nullptr) return;
    const TypeName type = IsOfType(point.type, "Instance Provider") ? jvm::TypeArgumentOf(point.type, 0) : point.type;
    if (IsOfType(type, "PausableChannel")) return;
    const bool sends = IsEmitterType(type.name);
    ChannelEnd& end = Add(*channel, sends ? Direction::kOutgoing : Direction::kIncoming, jvm::TypeArgumentOf(type, 0));
    end.point = &point;
    end.takes_several = !sends || Has(annotations, "Broadcast");
  }

  jvm::JvmEvaluator& run_;
  std::vector<ChannelEnd>& ends_;
  ClassRef type_;
  bool is_doubtful_;
};

}  // namespace

bool IsEmitterType(std::string_view name) {
  return name.ends_with("Emitter") || name.ends_with("KafkaTransactions") || name.ends_with("KafkaRequestReply");
}

bool IsAsynchronous(const Function& method) {
  return IsOfType(method.result, kStreamTypes) || IsOfType(method.result, kPromiseTypes) ||
         IsOfType(method.result, kProcessorTypes) ||
         IsOfType(method.result, "Subscriber SubscriberBuilder MultiSplitter");
}

std::vector<ChannelEnd> FindChannelEnds(jvm::JvmEvaluator& run,
                                        const std::function<jvm::Presence(ClassRef)>& presence_of) {
  std::vector<ChannelEnd> ends;
  for (const ClassRef type : run.classes().kafka_classes()) {
    const jvm::Presence presence = presence_of(type);
    if (presence == jvm::Presence::kAbsent || type->is_interface) continue;
    EndFinder(run, ends, type, presence == jvm::Presence::kDoubtful || type->is_abstract).Find();
  }
  return ends;
}

}  // namespace kafkalint::quarkus
