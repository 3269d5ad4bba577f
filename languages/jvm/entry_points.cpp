#include "languages/jvm/entry_points.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "languages/jvm/payload_types.h"
#include "model/framework.h"
#include "model/text.h"

namespace kafkalint::jvm {
namespace {

/// An accessor does nothing with Kafka, and a blind call of a setter would only spoil a known field.
bool IsAccessor(const Function& function) {
  const Expr& only =
      function.body.kind == Expr::Kind::kBlock && function.body.operands.size() == 1 ? function.body[0] : function.body;
  return (only.kind == Expr::Kind::kAssign && only[1].kind == Expr::Kind::kName) ||
         (only.kind == Expr::Kind::kReturn && only[0].operands.empty());
}

/// Functions that call each other in a circle never come first, and so all run in the last round.
constexpr int kMostRounds = 8;

bool MayBeEntered(ClassPath& program, const Receiver& receiver, const Function& function) {
  const auto is_its_factory = [&](const Framework* each) {
    return program.Annotated(receiver.type, function.annotations, each->factory_annotation) != nullptr;
  };
  return function.body && function.name != kConstructor && &function != MainOf(receiver.type) &&
         !IsAccessor(function) && (receiver.instance != nullptr || function.is_static) &&
         std::ranges::none_of(Frameworks(), is_its_factory);
}

void NoteCalls(const Function& function, std::set<std::string_view>& called) {
  ForEachExpr(function.body, [&](const Expr& expr) {
    if (expr.kind == Expr::Kind::kCall && expr.text != function.name) called.insert(expr.text);
  });
}

bool HoldsIdleConsumer(const Object& holder) {
  return std::ranges::any_of(holder.fields, [](const auto& field) {
    const Object* consumer = field.second.datum.As("KafkaConsumer");
    return consumer != nullptr && consumer->client && (*consumer)["listener"].unassigned;
  });
}

bool Subscribes(const Function& method) {
  bool subscribes = false;
  ForEachExpr(method.body,
              [&](const Expr& part) { subscribes |= part.kind == Expr::Kind::kCall && part.text == "subscribe"; });
  return subscribes;
}

bool Reads(const Function& function, std::size_t first_parameter) {
  bool reads = false;
  ForEachExpr(function.body, [&](const Expr& expr) {
    reads |= expr.kind == Expr::Kind::kName && (expr.text == function.parameters[first_parameter].name ||
                                                expr.text == function.parameters[first_parameter + 1].name);
  });
  return reads;
}

void DescribePartitioner(ClassPath& program, ClassRef type, Application& application) {
  for (const ClassRef owner : program.Lineage(type)) {
    for (const Function& function : owner->functions) {
      if (function.name != "partition" || function.parameters.size() != 6 || !function.body) continue;
      application.partitioners.push_back({type.BinaryName(), function.span, Reads(function, 1), Reads(function, 3)});
      return;
    }
  }
}

Span FindRejection(ClassRef type) {
  Span found;
  for (const Function& method : type->functions) {
    if (method.name != "deserialize") continue;
    ForEachExpr(method.body, [&](const Expr& part) {
      if (part.kind == Expr::Kind::kJump && part.text == "throw") found = part.span;
    });
  }
  return found;
}

bool HasUnseenSupertype(ClassPath& program, ClassRef type) {
  return std::ranges::any_of(program.Lineage(type), [&](ClassRef each) {
    return std::ranges::any_of(each->supertypes, [&](const TypeName& above) {
      const std::string api = program.ApiName(each, above.name);
      return api != "Serializer" && api != "Deserializer" && api != "Closeable" && !program.FindClass(each, above.name);
    });
  });
}

}  // namespace

const Function* MainOf(ClassRef type) {
  const auto main = std::ranges::find_if(type->functions, [](const Function& function) {
    return function.name == "main" && function.parameters.size() <= 1 && function.is_static;
  });
  return main == type->functions.end() ? nullptr : &*main;
}

void RunRemainingFunctions(JvmEvaluator& run, std::span<const Receiver> receivers,
                           const std::set<const Function*>& left_out) {
  std::vector<std::pair<const Receiver*, const Function*>> waiting;
  for (const Receiver& receiver : receivers) {
    for (const Function& function : receiver.type->functions) {
      if (!left_out.contains(&function) && MayBeEntered(run.classes(), receiver, function))
        waiting.emplace_back(&receiver, &function);
    }
  }
  // Callers go first, so that nothing runs once blind and once more for its caller.
  for (int round = 1; !waiting.empty(); ++round) {
    std::set<std::string_view> called;
    for (const auto& [receiver, function] : waiting) {
      if (round < kMostRounds && !run.HasRun(*function)) NoteCalls(*function, called);
    }
    for (const auto& entry : std::exchange(waiting, {})) {
      const Receiver& receiver = *entry.first;
      const Function& function = *entry.second;
      if (run.HasRun(function)) continue;
      if (called.contains(function.name)) {
        waiting.push_back(entry);
      } else {
        run.Perhaps([&] { run.InvokeBlind(receiver.type, function, receiver.instance); });
      }
    }
  }
  run.RunLooseLambdas();
  StartHeldConsumers(run);
}

void StartHeldConsumers(JvmEvaluator& run) {
  for (Object* holder : run.Instances()) {
    for (const ClassRef owner : run.classes().Lineage(holder->owner)) {
      for (const Function& method : owner->functions) {
        if (!HoldsIdleConsumer(*holder) || method.is_static || method.name == kConstructor || !Subscribes(method))
          continue;
        run.Perhaps([&] { run.InvokeBlind(owner, method, holder); });
      }
    }
  }
}

void DescribePlugIns(ClassPath& program, Application& application) {
  if (const Module& module = program.module(); module.dependencies_complete) {
    application.class_path = {module.folder};
    for (const Module* library : module.libraries) application.class_path.push_back(library->folder);
  }
  for (const ClassRef type : program.kafka_classes()) {
    if (type->supertypes.empty() || type->is_abstract) continue;
    if (program.Implements(type, "Partitioner")) DescribePartitioner(program, type, application);
    for (const TypeName& above : type->supertypes) {
      if (program.ApiName(type, above.name) != "Serializer" || above.arguments.size() != 1) continue;
      application.typed_serializers.push_back(
          {type.BinaryName(), PayloadTypeOf(program, program.FullType(type, above.arguments[0]), type->span)});
    }
    const SerdeClass serde = {type.BinaryName(), type->span, program.Implements(type, "Serializer"),
                              program.Implements(type, "Deserializer"), FindRejection(type)};
    if ((serde.serializes || serde.deserializes) && !HasUnseenSupertype(program, type))
      application.serdes.push_back(serde);
  }
  const bool needs_jaas_file = std::ranges::any_of(application.clients, [](const Client& client) {
    const Setting* protocol = client.settings.Find("security.protocol");
    return protocol != nullptr && ContainsIgnoreCase(protocol->value.text, "SASL") &&
           client.settings.Find("sasl.jaas.config") == nullptr;
  });
  static constexpr auto kWords =
      std::to_array<std::string_view>({"java.security.auth.login.config", "KafkaJaasLoginModuleInitializer",
                                       "Configuration.setConfiguration", "JAVA_LOGIN_CONFIG_PARAM"});
  application.sets_jaas_file = needs_jaas_file && std::ranges::any_of(program.sources(), [&](const SourceFile* file) {
                                 return program.loader().Mentions(file->id, kWords);
                               });
}

}  // namespace kafkalint::jvm
