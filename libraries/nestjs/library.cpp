#include "libraries/nestjs/library.h"

#include "libraries/nestjs/config_service.h"
#include "libraries/nestjs/handlers.h"
#include "libraries/nestjs/modules.h"
#include "libraries/nestjs/transport.h"

namespace kafkalint::nestjs {
namespace {

std::span<const ApiRow> AllRows() {
  static const std::vector<ApiRow> kRows =
      JoinRows({ModuleRows(), ConfigServiceRows(), TransportRows(), ContextRows()});
  return kRows;
}

/// The package also serves other brokers, so its name alone does not show Kafka.
constexpr std::string_view kImportWords[] = {"ClientKafka"};

}  // namespace

constexpr ClientApi kApi = {
    .language = "javascript", .rows = AllRows, .import_words = kImportWords, .package = "@nestjs/microservices"};

}  // namespace kafkalint::nestjs
