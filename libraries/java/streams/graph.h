#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "libraries/java/streams/options.h"
#include "libraries/java/streams/steps.h"
#include "model/application.h"

namespace kafkalint::java_client::streams {

/// Which topics and stores the processors of a topology use. Processors that are connected are one "part", so a part is
/// a sub-topology in the making. Internal topics have no prefix yet.
class Graph {
 public:
  using Part = std::size_t;
  struct Reading {
    Part part = 0;
    std::vector<std::size_t> topics;
  };

  Part NewPart();
  void Unite(Part one, Part other);

  /// Reads a name, a list of names or a pattern. All that read one topic are one part.
  Reading ReadSources(const Datum& names, const SerdePair& serdes, Span span);
  void ConfigureSerde(const Reading& reading, const std::optional<Settings>& value_serde_settings);
  void ReadGlobal(const Value& name, const SerdePair& serdes, Span span);
  void WriteSink(Part part, const Datum& name, const SerdePair& serdes, Span span);
  /// Writes a repartition topic, and reads it again. `may_be_merged` says that optimization may do away with it.
  Reading Repartition(Part writer, const Value& name, const std::optional<Value>& partitions, bool may_be_merged,
                      Span span);
  void Copartition(std::vector<std::size_t> topics);
  /// Notes a join of two sides that are partitioned as these topics are.
  void Join(const std::vector<std::size_t>& left, const std::vector<std::size_t>& right, Span span);

  /// A store has a changelog once it is connected to a part. All parts that share a store are one.
  /// `may_be_dropped` says that optimization may do without that changelog.
  std::size_t AddStore(const Value& name, bool is_logged, Span span, bool may_be_dropped = false);
  /// The store that a StoreBuilder describes.
  std::size_t AddStore(const Datum& builder, Span span);
  void Connect(Part part, std::size_t store);
  /// The store may be added afterwards.
  void ConnectLater(Part part, const Value& store_name) { wanted_stores_.emplace_back(part, store_name); }
  /// Connects the stores that the step's supplier of processors brings with it.
  void ConnectOwnStores(Part part, const Step& step);

  std::vector<SerdeUse>& serde_uses() { return topology_.serde_uses; }

  /// Lets the Processor API find a processor by its name.
  void Name(Part part, const Value& name);
  Part Named(const Value& name);

  /// The code may build another topology than this one. The first reason is kept.
  void Doubt(const Value& reason);
  /// It may also read more topics.
  void DoubtSources(const Value& reason);
  const std::vector<StreamsJoin>& joins() const { return joins_; }
  /// Optimization may be on. It changes nothing where no internal topic can be merged or dropped.
  void Optimize(const Value& reason);

  StreamsTopology Finish() &&;

 private:
  struct Store {
    Value name;
    bool is_logged = true;
    bool may_be_dropped = false;
    Span span;
    std::optional<Part> part;
  };

  Part Root(Part part);
  void ConnectByName(Part part, const Value& store_name);
  Reading Read(StreamsTopic topic);

  StreamsTopology topology_;
  std::vector<Part> parents_;
  /// A topic with the part that reads it, and each with a part that writes it.
  std::map<std::size_t, Part> readers_;
  std::vector<std::pair<std::size_t, Part>> writers_;
  std::map<std::pair<StreamsTopic::Kind, std::string>, std::size_t> read_by_name_;
  std::vector<std::size_t> mergeable_;
  std::vector<Store> stores_;
  std::map<std::string, std::size_t> stores_by_name_;
  std::vector<std::pair<Part, Value>> wanted_stores_;
  std::map<std::string, Part> processors_;
  std::vector<StreamsJoin> joins_;
};

/// The text with a suffix, where the text stands.
Value Suffixed(const Value& text, std::string_view suffix);

}  // namespace kafkalint::java_client::streams
