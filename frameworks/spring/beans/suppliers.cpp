#include "frameworks/spring/beans/suppliers.h"

#include <algorithm>
#include <array>
#include <set>

#include "frameworks/spring/beans/definitions.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using WantedWords = std::set<std::string>;

constexpr std::size_t kMostWords = 64;

bool HoldsSettings(std::string_view type) {
  return std::ranges::any_of(std::array{"Propert", "Config", "Setting", "Topic", "Parameters", "Options"},
                             [&](std::string_view word) { return Contains(AfterLast(type, '.'), word); });
}

void NoteInjectionPoint(jvm::ClassPath& program, ClassRef scope, const Variable& point, WantedWords& words) {
  const TypeName& type = point.type.arguments.empty() ? point.type : point.type.arguments.back();
  if (point.is_static || !HoldsSettings(type.name)) return;
  const ClassRef own = program.FindClass(scope, type.name);
  if (!own || IsComponent(program, own)) return;
  const bool is_qualified = program.Annotated(scope, point.annotations, "Qualifier") != nullptr;
  if (is_qualified || program.Annotated(own, own->annotations, "ConfigurationProperties") == nullptr)
    words.emplace(own.SimpleName());
}

bool Subscribes(ClassRef type) {
  bool subscribes = false;
  for (const Function& function : type->functions) {
    ForEachExpr(function.body, [&](const Expr& part) {
      subscribes |= (part.kind == Expr::Kind::kCall && (part.text == "subscribe" || part.text == "createContainer")) ||
                    part.type.name.ends_with("ListenerContainer") || part.type.name == "KafkaStreams";
    });
  }
  return subscribes;
}

/// The "topics" of `#{topics.orders}` and of `#{@topics}`.
void NoteBeansInSpel(const Annotation& annotation, WantedWords& words) {
  for (const Expr& argument : annotation.arguments) {
    ForEachExpr(argument, [&](const Expr& part) {
      const std::size_t open = part.kind == Expr::Kind::kLiteral ? part.text.find("#{") : std::string::npos;
      if (open == std::string::npos) return;
      const std::size_t begin = part.text.find_first_not_of("#{@ ", open);
      const std::string name =
          part.text.substr(std::min(begin, part.text.size()), part.text.find_first_of(".[}( ", begin) - begin);
      if (name.size() > 2 && !Contains("_'$", name.substr(0, 1))) words.insert(name);
    });
  }
}

}  // namespace

ClassRef OnlySettingsClass(jvm::ClassPath& program, ClassRef wanted) {
  if ((!wanted->is_interface && !wanted->is_abstract) || !HoldsSettings(wanted.SimpleName())) return {};
  std::vector<ClassRef> found = program.ClassesMentioning(std::array{wanted.SimpleName()});
  std::erase_if(found, [&](ClassRef type) {
    const bool is_bound = program.Annotated(type, type->annotations, "ConfigurationProperties") != nullptr;
    return type->supertypes.empty() || (!is_bound && !IsComponent(program, type)) ||
           std::ranges::count(program.Lineage(type), wanted) == 0;
  });
  return found.size() == 1 ? found[0] : ClassRef{};
}

std::vector<ClassRef> FindBeanSuppliers(jvm::ClassPath& program) {
  WantedWords words;
  for (const ClassRef type : program.kafka_classes()) {
    if (type->is_abstract && !type->is_interface && Subscribes(type)) words.emplace(type.SimpleName());
    for (const Variable& field : type->fields) NoteInjectionPoint(program, type, field, words);
    for (const Function& function : type->functions) {
      const Annotation* listener = program.Annotated(type, function.annotations, "KafkaListener");
      if (listener != nullptr) NoteBeansInSpel(*listener, words);
      if (listener != nullptr && !IsComponent(program, type)) words.emplace(type.SimpleName());
      if (function.name != kConstructor && program.Annotated(type, function.annotations, "Bean") == nullptr) continue;
      for (const Variable& parameter : function.parameters) NoteInjectionPoint(program, type, parameter, words);
    }
  }
  std::vector<ClassRef> suppliers;
  if (words.empty() || words.size() > kMostWords) return suppliers;
  const std::vector<std::string_view> wanted(words.begin(), words.end());
  static constexpr auto kMarks = std::to_array<std::string_view>({"@Bean", "@Component", "@Service"});
  for (const SourceFile* file : program.sources()) {
    if (file->mentions_kafka || !program.loader().Mentions(file->id, wanted) ||
        !program.loader().Mentions(file->id, kMarks))
      continue;
    std::ranges::copy_if(program.ClassesOf(*file), std::back_inserter(suppliers), [&](ClassRef type) {
      const auto is_wanted = [&](const TypeName& name) {
        return words.contains(std::string(AfterLast(name.name, '.')));
      };
      const auto names_it = [&](const Annotation& each) {
        return words.contains(each["value"].text) || words.contains(each["name"].text);
      };
      const auto makes_it = [&](const Function& method) {
        return program.Annotated(type, method.annotations, "Bean") != nullptr &&
               (is_wanted(method.result) || words.contains(method.name) ||
                std::ranges::any_of(method.annotations, names_it));
      };
      return std::ranges::any_of(type->functions, makes_it) || std::ranges::any_of(type->supertypes, is_wanted) ||
             std::ranges::any_of(type->annotations, names_it);
    });
  }
  return suppliers;
}

}  // namespace kafkalint
