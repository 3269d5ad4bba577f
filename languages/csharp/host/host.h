#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "languages/csharp/host/configuration.h"
#include "languages/csharp/host/services.h"
#include "model/framework_facts.h"

namespace kafkalint::csharp {

/// It is in frameworks/dotnet.
const Framework& HostFramework();

/// .NET's generic host in one run of a program. Its builders, its services and the application are all one object to
/// the code, whose type is "Host".
class Host {
 public:
  /// While it lives, the binder drops what it cannot convert, as it does inside a collection.
  class Lenient {
   public:
    explicit Lenient(Host& host) : host_(host) { ++host_.lenient_; }
    ~Lenient() { --host_.lenient_; }
    Lenient(const Lenient&) = delete;
    Lenient& operator=(const Lenient&) = delete;

   private:
    Host& host_;
  };

  explicit Host(CSharpEvaluator& run) : run_(run), services_(run) {}

  Services& services() { return services_; }
  /// The code makes a builder. One with defaults reads appsettings, the variables and the command line.
  Datum Create(Span span, bool has_defaults);
  void NoteWeb() { is_web_ = true; }
  std::size_t born() const { return object_.object != nullptr ? object_.object->born : 0; }
  Value Environment() const;
  /// The host's own configuration.
  Section Root(Call& call);
  Configuration& NewConfiguration();
  Datum ValueOf(const Section& section, Span span);
  std::optional<Section> SectionOf(const Datum& datum);

  /// Callbacks that wait for Build. Those that add providers come first.
  void Defer(bool adds_providers, std::function<void()> callback);
  void Build();
  /// Starts the hosted services that have not started yet.
  void Start(Span span);
  /// Runs the work of a BackgroundService.
  void Execute(const Datum& service, Span span);
  /// The running code awaits something, so a service that is being started may give the host its thread back.
  void NoteYield() { starting_.has_yielded = true; }
  /// A call waits for a record, for good or for a time.
  void NotePoll(Span call, bool is_endless);
  /// After `Main`, makes the controllers, handlers and jobs that only a framework would.
  void Serve(Span span);
  /// What a framework gives a parameter of this type, where its caller is not in view.
  std::optional<Datum> Supply(const TypeName& type, const Datum& unknown);

  bool MayBindMore();
  void Refuse(RefusedProperty refused);
  /// Tells the application about the lines of its configuration.
  void Conclude();

 private:
  /// The hosted service that is being started.
  struct Starting {
    Span span;
    bool has_yielded = true;
    /// Its ExecuteAsync has been called.
    bool executes = false;
    Span poll;
    bool waits_for_good = false;
  };

  void StartService(const Service& service);
  bool DelaysOthers();
  /// Whether an object of the resolved type has a client, or gets one that does within so many constructors.
  bool ReachesKafka(const TypeName& type, int levels);
  bool IsMadeByFramework(ClassRef type, bool is_own_project);

  CSharpEvaluator& run_;
  Services services_;
  Datum object_;
  bool has_defaults_ = false;
  bool is_web_ = false;
  bool is_built_ = false;
  std::deque<Configuration> configurations_;
  Configuration* root_ = nullptr;
  std::vector<Object*> sections_;
  std::vector<std::function<void()>> provider_callbacks_;
  std::vector<std::function<void()>> service_callbacks_;
  std::size_t services_started_ = 0;
  Starting starting_;
  std::map<std::pair<std::string, int>, bool> reaches_kafka_;
  std::size_t objects_bound_ = 0;
  std::vector<RefusedProperty> refused_;
  int lenient_ = 0;
};

}  // namespace kafkalint::csharp
