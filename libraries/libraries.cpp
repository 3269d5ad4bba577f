#include <initializer_list>

#include "libraries/aspire/library.h"
#include "libraries/dafda/library.h"
#include "libraries/faststream/library.h"
#include "libraries/faust/library.h"
#include "libraries/franz_go/library.h"
#include "libraries/java/library.h"
#include "libraries/kafka_go/library.h"
#include "libraries/kafka_python/library.h"
#include "libraries/kafkajs/library.h"
#include "libraries/librdkafka/library.h"
#include "libraries/nestjs/library.h"
#include "libraries/reactor_kafka/library.h"
#include "libraries/sarama/library.h"
#include "libraries/watermill/library.h"

namespace kafkalint {
namespace {

std::vector<const ClientLibrary*> Flatten(std::initializer_list<std::span<const ClientLibrary>> folders) {
  std::vector<const ClientLibrary*> all;
  for (const std::span<const ClientLibrary> folder : folders) {
    for (const ClientLibrary& library : folder) all.push_back(&library);
  }
  return all;
}

}  // namespace

const ClientLibrary& DefaultLibrary() { return java_client::Description(); }

std::span<const ClientLibrary* const> ClientLibraries() {
  static const std::vector<const ClientLibrary*> kAll = Flatten({
      {&java_client::Description(), 1},
      librdkafka::Descriptions(),
      kafka_python::Descriptions(),
      {&kafka_go::Description(), 1},
      {&sarama::Description(), 1},
      {&franz_go::Description(), 1},
      {&watermill::Description(), 1},
      {&reactor_kafka::Description(), 1},
      {&kafkajs::Description(), 1},
  });
  return kAll;
}

std::span<const ClientApi* const> LayeredApis() {
  static constexpr const ClientApi* kAll[] = {&faststream::kApi, &faust::kApi, &nestjs::kApi, &aspire::kApi,
                                              &dafda::kApi};
  return kAll;
}

}  // namespace kafkalint
