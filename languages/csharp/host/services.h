#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "resolve/code/call.h"

namespace kafkalint::csharp {

class CSharpEvaluator;

/// One registration. Its types are resolved.
struct Service {
  enum class Lifetime : std::uint8_t { kSingleton, kScoped, kTransient };

  /// The name is empty for a factory whose type the compiler infers.
  TypeName type;
  /// The class that the container makes, if it does.
  TypeName implementation;
  /// Otherwise this gives the object, from the provider.
  std::function<Datum(const Datum& provider)> make;
  Lifetime lifetime = Lifetime::kSingleton;
  Span span;
  /// That of a keyed service; else empty.
  std::string key;
  /// False under a condition that was not decided.
  bool is_certain = true;
  /// How often the loops around it register it.
  Value times = Value::Number(1);
};

/// .NET's container of services, and its options.
class Services {
 public:
  using OptionsStep = std::function<void(const Datum& options)>;

  explicit Services(CSharpEvaluator& run) : run_(run) {}

  void Add(Service service);
  bool Has(const TypeName& type) const;
  const std::deque<Service>& all() const { return services_; }
  /// Something that is not followed, such as a scan of an assembly, registers more.
  void Open() { is_open_ = true; }
  bool is_open() const { return is_open_; }

  /// Nothing where no registration is seen.
  std::optional<Datum> Find(const TypeName& type, const Datum& provider, Span span, const std::string& key = "");
  Datum Instance(const Service& service, const TypeName& wanted, const Datum& provider);
  /// Makes an object whose constructor gets the given arguments, and services for the rest.
  Datum Activate(const TypeName& type, const Datum& provider, Span span, std::vector<Datum> given = {});

  void Configure(const TypeName& type, const std::string& name, bool is_late, OptionsStep step);
  /// Unknown where nothing is seen to configure them.
  Datum Options(const TypeName& type, const std::string& name, Span span);
  /// Makes those that no code was seen to ask for, as that reads their keys.
  void MakeAllOptions();

 private:
  struct OptionsPlan {
    TypeName type;
    std::vector<OptionsStep> steps;
    std::vector<OptionsStep> late_steps;
    std::optional<Datum> made;
  };

  std::vector<const Service*> Matching(const TypeName& type, const std::string& key, const Datum& provider);
  Datum MakeOptions(OptionsPlan& plan, Span span);

  CSharpEvaluator& run_;
  std::deque<Service> services_;
  /// By the registration, the type and, for a scoped service, the scope.
  std::map<std::tuple<const Service*, std::string, const Object*>, Datum> made_;
  std::vector<const Service*> being_made_;
  std::map<std::string, OptionsPlan> options_;
  bool is_open_ = false;
};

}  // namespace kafkalint::csharp
