#include "libraries/reactor_kafka/library.h"

#include "libraries/java/library.h"
#include "libraries/reactor_kafka/rows.h"
#include "resolve/code/client_api.h"

namespace kafkalint::reactor_kafka {
namespace {

std::span<const ApiRow> ReactorRows() {
  static const std::vector<ApiRow> kAll = JoinRows({OptionRows(), ReceiverRows(), SenderRows()});
  return kAll;
}

constexpr ClientApi kApi = {.language = "jvm", .rows = ReactorRows};

/// With the consumer's own commits off, the receiver commits on a timer what the program has acknowledged.
AutoCommit CommitsOfReceiver(const Client& consumer) {
  AutoCommit commits = AutoCommitBySwitch(consumer, AutoCommit::Kind::kPolled);
  if (commits.kind == AutoCommit::Kind::kNothing) commits.kind = AutoCommit::Kind::kStored;
  return commits;
}

/// Its clients are Java's, but it polls, commits and closes them itself.
ClientLibrary FromJava() {
  ClientLibrary library = java_client::Description();
  library.wraps = library.name;
  library.name = "reactor-kafka";
  library.example_version = "";
  library.sending = {.outlives_its_variable = true};
  library.reading = {.auto_commit = CommitsOfReceiver,
                     .commit_call = "receiverOffset().acknowledge()",
                     .store_call = "receiverOffset().acknowledge()",
                     .manual_remedy = "leave enable.auto.commit off"};
  library.files = nullptr;
  library.api = &kApi;
  return library;
}

}  // namespace

const ClientLibrary& Description() {
  static const ClientLibrary kReactor = FromJava();
  return kReactor;
}

}  // namespace kafkalint::reactor_kafka
