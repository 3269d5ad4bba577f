#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "languages/jvm/class_path.h"
#include "libraries/java/streams/graph.h"
#include "libraries/java/streams/options.h"
#include "libraries/java/streams/steps.h"

namespace kafkalint::java_client::streams {

/// Follows the DSL's operators into a graph. Streams numbers every processor and store from one counter, and the names
/// of internal topics hold these numbers. So each operator here takes as many numbers as the real one, in its order.
/// Its parts are dsl.cpp, dsl_stateful.cpp and dsl_types.cpp.
class Dsl {
 public:
  /// An absent default is none at all.
  Dsl(Graph& graph, jvm::ClassPath& classes, SerdePair defaults, std::span<const Step> steps);

  void Follow(const Step& step);

 private:
  enum Kind : std::uint8_t {
    kBuilder = 1,
    kStream = 2,
    kTable = 4,
    kGlobalTable = 8,
    kGrouped = 16,
    kGroupedTable = 32,
    kCogrouped = 64,
    kSplit = 128,
  };
  enum class Windows : std::uint8_t { kNone, kSliding, kOther, kUnknown };

  /// The type of the keys or of the values, and the operator that makes them.
  struct Carried {
    TypeName type;
    Span span;
    bool may_be_absent = false;
    /// They are as the default serde has read them, whatever the code declares.
    bool is_read_by_default = false;
  };
  using Types = std::array<Carried, 2>;

  /// What a stream, a table or a grouping is at one point.
  struct Flow {
    Kind kind = kStream;
    /// That of its last processor.
    Value name;
    Graph::Part part = 0;
    /// The topics that Streams takes it to be partitioned like.
    std::vector<std::size_t> sources;
    /// Its keys may have changed, so a join or an aggregation must repartition it first.
    bool is_rekeyed = false;
    SerdePair serdes;
    Types types;
    /// A table's store that only comes to be when a later operator looks values up.
    std::optional<std::size_t> store_on_demand;
    std::vector<SerdeUse> uses_on_demand;
    /// For a grouping, what Grouped calls its repartition topic.
    std::optional<Value> topic_name;
    Windows windows = Windows::kNone;
    /// The groupings of a cogroup.
    std::vector<const Object*> members;
  };

  struct Operator {
    unsigned kinds = 0;
    std::string_view methods;
    Flow (Dsl::*follow)(const Step& step, Flow flow) = nullptr;
    /// What Streams calls its processor.
    std::string_view prefix;
  };

  // dsl.cpp
  static const Operator* FindOperator(Kind kind, std::string_view method);
  Flow FlowOf(const Object* object, Kind expected);
  /// Reads the arguments from `first` on, which are options of these types, or else the names of stores.
  void ReadOptions(const Step& step, std::size_t first, std::string_view types, bool takes_stores = false);
  Options Given(std::string_view type) const;
  /// Takes a number, and makes a name of it unless one is given.
  Value Next(std::string_view prefix, const std::optional<Value>& given = std::nullopt);
  void Skip(int numbers) { counter_ += numbers; }
  Value NextRepartitionSource(const Value& name);
  /// The topic gets the flow's serdes. `options` is the class with which the operator takes others.
  Flow Repartitioned(Flow flow, const Value& name, const std::optional<Value>& partitions, std::string_view options);
  Flow Source(const Step& step, Flow flow);
  Flow TableSource(const Step& step, Flow flow);
  Flow GlobalStore(const Step& step, Flow flow);
  Flow Stateless(const Step& step, Flow flow);
  Flow Process(const Step& step, Flow flow);
  Flow Merge(const Step& step, Flow flow);
  Flow Split(const Step& step, Flow flow);
  Flow Branch(const Step& step, Flow flow);
  Flow Sink(const Step& step, Flow flow);
  Flow Repartition(const Step& step, Flow flow);
  Flow ToStream(const Step& step, Flow flow);

  // dsl_stateful.cpp
  /// The store's own name, or else the next generated one.
  Value StoreName(std::string_view prefix);
  void AddStore(const Flow& flow, const Value& name, bool is_logged);
  /// Gives a table a store at once if the code names it, and otherwise on demand.
  void OfferStore(Flow& table, const Value& name, bool may_be_dropped = false);
  void DemandStore(const Flow& table);
  void Unite(Flow& flow, const Flow& other);
  void JoinByKey(Flow& flow, const Flow& other);
  Flow ReadyToJoin(const Object* stream, Flow flow, const std::optional<Value>& name, const SerdePair& stated,
                   std::string_view options);
  Flow ToTable(const Step& step, Flow flow);
  Flow ChangeTable(const Step& step, Flow flow);
  Flow Suppress(const Step& step, Flow flow);
  Flow Group(const Step& step, Flow flow);
  Flow Window(const Step& step, Flow flow);
  Flow Cogroup(const Step& step, Flow flow);
  Flow Aggregate(const Step& step, Flow flow);
  Flow AggregateTable(const Step& step, Flow flow);
  Flow AggregateCogroup(const Step& step, Flow flow);
  Flow JoinStream(const Step& step, Flow flow);
  Flow JoinTwoStreams(const Step& step, Flow flow, Flow other);
  Flow JoinTable(const Step& step, Flow flow);
  Flow JoinByForeignKey(const Step& step, Flow flow, const Flow& other);

  // dsl_types.cpp
  Carried Returned(const Step& step, std::size_t function, std::initializer_list<TypeName> arguments);
  /// Fills what is unknown from the type of a variable that holds the stream.
  Types OrDeclared(Types types, const Object* stream);
  Types SourceTypes(const Step& step, const SerdePair& stated);
  Types AggregatedTypes(const Step& step, const Flow& grouped);
  Types TypesAfter(const Step& step, const Flow& input, const Flow& result);
  void NoteUse(SerdeUse::Site site, std::string_view options, const SerdePair& serdes, const Types& types,
               std::vector<SerdeUse>& uses);
  void NoteUse(SerdeUse::Site site, std::string_view options, const SerdePair& serdes, const Types& types) {
    NoteUse(site, options, serdes, types, uses_);
  }
  void NoteFunction(const Step& step, Flow& input);

  Graph& graph_;
  std::vector<SerdeUse>& uses_;
  jvm::ClassPath& classes_;
  SerdePair defaults_;
  std::map<const Object*, TypeName> declared_;
  std::map<const Object*, Flow> flows_;
  /// Each stream as its last join repartitioned it.
  std::map<const Object*, Flow> repartitioned_;
  int counter_ = 0;
  /// Of the step that is being followed.
  std::string_view method_;
  std::string_view prefix_;
  Span span_;
  std::vector<Options> options_;
  std::vector<Value> store_names_;
};

}  // namespace kafkalint::java_client::streams
