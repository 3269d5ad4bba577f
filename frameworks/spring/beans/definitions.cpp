#include "frameworks/spring/beans/definitions.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "frameworks/spring/beans/context.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr auto kStereotypes = std::to_array<std::string_view>(
    {"Component", "Service", "Configuration", "Controller", "RestController", "Repository", "SpringBootApplication",
     "SpringCloudApplication", "SpringBootConfiguration", "AutoConfiguration", "ControllerAdvice", "Named",
     "EnableBinding"});

/// In the order of their strength: one condition that fails outweighs any number that hold.
enum class Presence : std::uint8_t { kPresent, kDoubtful, kAbsent };

const Annotation* Stereotype(jvm::ClassPath& program, ClassRef type, bool through_own_annotations = true) {
  for (const Annotation& annotation : type->annotations) {
    const std::string api = program.ApiName(type, annotation.name);
    if (std::ranges::find(kStereotypes, api) != kStereotypes.end()) return &annotation;
    const ClassRef own = api.empty() && through_own_annotations ? program.FindClass(type, annotation.name) : ClassRef{};
    if (own && Stereotype(program, own, false) != nullptr) return &annotation;
  }
  return nullptr;
}

/// As java.beans does it: "URLReader" keeps its capitals.
std::string DefaultName(std::string_view name) {
  if (name.size() > 1 && std::isupper(static_cast<unsigned char>(name[1])) != 0) return std::string(name);
  return Lower(name.substr(0, 1)).append(name.substr(std::min<std::size_t>(1, name.size())));
}

class Definer {
 public:
  Definer(SpringContext& context, ClassRef root, const std::vector<ClassRef>& classes)
      : context_(context), program_(context.program()), scans_all_(!root) {
    if (root) packages_.push_back(root.file->package);
    for (const SourceFile* file : program_.sources()) {
      if (!file->starts_application) continue;
      for (const ClassRef type : program_.ClassesOf(*file)) {
        if (type == root || program_.Annotated(type, type->annotations, "SpringBootApplication") == nullptr)
          NoteScans(type);
      }
    }
    for (const ClassRef type : classes) DefineClass(type);
  }

  std::vector<BeanDefinition> Take() {
    // Of two beans of one type, the one that gives way to any other does.
    for (const BeanDefinition& bean : yielding_) {
      const auto replaces = [&](const BeanDefinition& other) {
        return other.name == bean.name || (other.type.name == bean.type.name && !NamesWhatIsMissing(bean));
      };
      if (std::ranges::none_of(beans_, replaces)) beans_.push_back(bean);
    }
    return std::move(beans_);
  }

 private:
  std::vector<Value> Values(ClassRef scope, const Annotation& annotation,
                            std::initializer_list<std::string_view> names) {
    std::vector<Value> values;
    for (const Expr& argument : annotation.arguments) {
      if (std::ranges::find(names, argument.text) == names.end()) continue;
      for (const Datum& item : ItemsOf(context_.run().EvaluateIn(scope, argument[0]))) values.push_back(item.value);
    }
    return values;
  }

  bool NamesWhatIsMissing(const BeanDefinition& bean) {
    return static_cast<bool>(
        (*program_.Annotated(bean.owner, bean.method->annotations, "ConditionalOnMissingBean"))["name"]);
  }

  void NoteScans(ClassRef type) {
    for (const Annotation& annotation : type->annotations) {
      const std::string api = program_.ApiName(type, annotation.name);
      if (api == "Import") std::ranges::copy(Values(type, annotation, {"value"}), std::back_inserter(imported_));
      if (api == "ComponentScans") scans_all_ = true;
      if (api != "ComponentScan" && api != "SpringBootApplication") continue;
      packages_.push_back(type.file->package);
      for (const Value& base :
           Values(type, annotation,
                  {"value", "basePackages", "scanBasePackages", "basePackageClasses", "scanBasePackageClasses"})) {
        scans_all_ = scans_all_ || !base.IsKnown() || base.text.find_first_of("$,; ") != std::string::npos;
        const std::string text =
            base.text.substr(0, base.type == ValueType::kClass ? base.text.rfind('.') : base.text.find(".*"));
        packages_.push_back(text.substr(0, text.find('*')));
      }
    }
  }

  bool IsListedInMetaInf(ClassRef type) {
    const std::string name = type.BinaryName();
    for (const char* list : {"META-INF/spring.factories",
                             "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports"}) {
      for (const Module* library : program_.module().libraries) {
        const SourceFile* file =
            program_.loader().Find(JoinPath(library->folder, std::string("src/main/resources/") + list).value_or(""));
        if (file != nullptr && program_.loader().Mentions(file->id, std::array<std::string_view, 1>{name})) return true;
      }
    }
    return false;
  }

  bool IsFound(ClassRef type) {
    const std::string package = type.file->package + ".";
    const auto covers = [&](const std::string& base) { return base.empty() || package.starts_with(base + "."); };
    if (std::ranges::any_of(imported_, [&](const Value& name) { return name.Is(type.BinaryName()); })) return true;
    if (Stereotype(program_, type) == nullptr) return false;
    return scans_all_ || std::ranges::any_of(packages_, covers) || IsListedInMetaInf(type);
  }

  /// The property would turn on a class that may have a listener.
  void NoteSwitch(ClassRef type, std::string key, std::string value) {
    static constexpr std::string_view kWords[] = {"KafkaListener", "ListenerContainer", "Consumer", "KStream",
                                                  "KafkaStreams"};
    // One that says nothing of Kafka is here because it makes a listener's bean.
    if (!program_.MentionsKafka(type) || program_.loader().Mentions(type.file->id, kWords))
      context_.recorder().application().switches.Set({.key = std::move(key), .value = Value::Known(std::move(value))});
  }

  /// Each placeholder is a switch. One that is compared with a text is on with that text, and any other with "true".
  void NoteSwitchesIn(ClassRef type, std::string_view expression) {
    for (std::size_t open = expression.find("${"); open != std::string_view::npos; open = expression.find("${")) {
      expression.remove_prefix(open + 2);
      const std::vector<std::string_view> quoted = Split(expression.substr(0, expression.find("${")), '\'');
      const bool is_compared = quoted.size() > 3 && (Contains(quoted[1], "==") || Contains(quoted[1], ".equals"));
      NoteSwitch(type, std::string(expression.substr(0, expression.find_first_of(":}"))),
                 std::string(is_compared ? quoted[2] : "true"));
    }
  }

  Presence ByProperty(ClassRef scope, const Annotation& condition, bool is_boolean) {
    const auto one = [&](std::string_view name, std::string fallback) {
      const std::vector<Value> values = Values(scope, condition, {name});
      return values.empty() ? Value::Known(std::move(fallback)) : values[0];
    };
    const Value prefix = one("prefix", "");
    const Value wanted = one("havingValue", is_boolean ? "true" : "");
    Presence presence = Presence::kPresent;
    for (const Value& name : Values(scope, condition, {"name", "value"})) {
      if (!prefix.IsKnown() || !name.IsKnown() || !wanted.IsKnown()) return Presence::kDoubtful;
      const std::string key = prefix.text + (prefix.text.empty() || prefix.text.ends_with('.') ? "" : ".") + name.text;
      const std::optional<Value> value = context_.environment().Get(key, condition.span);
      if (value ? !value->IsKnown() : context_.environment().Gap() != nullptr) {
        presence = Presence::kDoubtful;
      } else if (!value                ? !one("matchIfMissing", "false").Is("true")
                 : wanted.text.empty() ? EqualsIgnoreCase(value->text, "false")
                                       : !EqualsIgnoreCase(value->text, wanted.text)) {
        NoteSwitch(scope, key, wanted.text.empty() ? "true" : wanted.text);
        return Presence::kAbsent;
      }
    }
    return presence;
  }

  Presence ByCondition(ClassRef scope, const Annotation& annotation) {
    const std::string api = program_.ApiName(scope, annotation.name);
    if (api == "Profile") {
      const std::vector<Value> profiles = Values(scope, annotation, {"value"});
      const auto holds = [&](const Value& profile) {
        return profile.IsKnown() && context_.environment().Accepts(profile.text);
      };
      if (std::ranges::any_of(profiles, holds)) return Presence::kPresent;
      return std::ranges::all_of(profiles, &Value::IsKnown) ? Presence::kAbsent : Presence::kDoubtful;
    }
    if (api == "ConditionalOnProperty" || api == "ConditionalOnBooleanProperty")
      return ByProperty(scope, annotation, Contains(api, "Boolean"));
    if (api == "ConditionalOnExpression") {
      Value text = context_.run().EvaluateIn(scope, annotation["value"]).value;
      if (!text.text.starts_with("#{")) text.text = "#{" + text.text + "}";
      const std::optional<bool> holds = context_.ResolveText(text, scope, false).value.AsBool();
      if (holds == false) NoteSwitchesIn(scope, text.text);
      return !holds ? Presence::kDoubtful : *holds ? Presence::kPresent : Presence::kAbsent;
    }
    const bool usually_holds =
        api == "ConditionalOnMissingBean" || api == "ConditionalOnClass" || api == "ConditionalOnWebApplication";
    // A prototype has as many instances as the code asks for.
    const bool is_prototype =
        api == "Scope" && !context_.run().EvaluateIn(scope, annotation["value"]).value.Is("singleton");
    return (AfterLast(annotation.name, '.').starts_with("Conditional") && !usually_holds) || is_prototype
               ? Presence::kDoubtful
               : Presence::kPresent;
  }

  Presence ByConditions(ClassRef scope, const std::vector<Annotation>& annotations) {
    Presence presence = Presence::kPresent;
    for (const Annotation& annotation : annotations) presence = std::max(presence, ByCondition(scope, annotation));
    return presence;
  }

  BeanDefinition Describe(ClassRef scope, const std::vector<Annotation>& annotations, const Annotation* naming,
                          std::string name) {
    BeanDefinition bean{.name = std::move(name),
                        .owner = scope,
                        .is_primary = program_.Annotated(scope, annotations, "Primary") != nullptr};
    for (const Annotation* annotation : {naming, program_.Annotated(scope, annotations, "Qualifier")}) {
      if (annotation == nullptr) continue;
      for (const Value& given : Values(scope, *annotation, {"value", "name"})) {
        if (annotation == naming && bean.other_names.empty()) bean.name = given.text;
        bean.other_names.push_back(given.text);
      }
    }
    return bean;
  }

  void DefineClass(ClassRef type) {
    if (type->is_abstract || type->is_file || !IsFound(type)) return;
    Presence presence = Presence::kPresent;
    for (ClassRef each = type; each; each = each.Outer())
      presence = std::max(presence, ByConditions(each, each->annotations));
    if (presence == Presence::kAbsent) return;
    BeanDefinition bean = Describe(type, type->annotations, Stereotype(program_, type), DefaultName(type.SimpleName()));
    bean.type.name = program_.FullName(type, type->name);
    bean.is_doubtful = presence == Presence::kDoubtful;
    beans_.push_back(std::move(bean));
    for (const ClassRef owner : program_.Lineage(type)) {
      for (const Function& method : owner->functions) DefineMethod(type, owner, method, presence);
    }
  }

  void DefineMethod(ClassRef type, ClassRef declarer, const Function& method, Presence of_class) {
    const Annotation* annotation = program_.Annotated(declarer, method.annotations, "Bean");
    if (annotation == nullptr || !method.body) return;
    const Presence presence = std::max(of_class, ByConditions(declarer, method.annotations));
    if (presence == Presence::kAbsent) return;
    BeanDefinition bean = Describe(declarer, method.annotations, annotation, method.name);
    bean.type = program_.FullType(declarer, method.result);
    bean.owner = type;
    bean.method = &method;
    bean.is_doubtful = presence == Presence::kDoubtful;
    const bool yields =
        declarer == type && program_.Annotated(declarer, method.annotations, "ConditionalOnMissingBean") != nullptr;
    (yields ? yielding_ : beans_).push_back(std::move(bean));
  }

  SpringContext& context_;
  jvm::ClassPath& program_;
  bool scans_all_;
  std::vector<std::string> packages_;
  std::vector<Value> imported_;
  std::vector<BeanDefinition> beans_;
  std::vector<BeanDefinition> yielding_;
};

}  // namespace

bool IsComponent(jvm::ClassPath& program, ClassRef type) {
  return !type->is_abstract && Stereotype(program, type) != nullptr;
}

std::vector<ClassRef> FindBootApplications(jvm::ClassPath& program) {
  std::vector<ClassRef> roots;
  for (const SourceFile* file : program.module().files) {
    if (!file->starts_application || !jvm::IsSourceCode(file->path)) continue;
    std::ranges::copy_if(program.ClassesOf(*file), std::back_inserter(roots), [&](ClassRef type) {
      return program.Annotated(type, type->annotations, "SpringBootApplication") != nullptr ||
             program.Annotated(type, type->annotations, "SpringCloudApplication") != nullptr;
    });
  }
  return roots;
}

std::vector<BeanDefinition> DefineBeans(SpringContext& context, ClassRef root, const std::vector<ClassRef>& classes) {
  return Definer(context, root, classes).Take();
}

}  // namespace kafkalint
