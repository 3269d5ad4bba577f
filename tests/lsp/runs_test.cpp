#include "linter/lsp/runs.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>

#include "linter/lsp/diagnostics.h"
#include "linter/rule_page.h"
#include "model/text.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

constexpr int kServices = 14;

// Each `%NAME` stands for one of the choices below.
constexpr std::string_view kService = R"(-- SERVICE/src/main/resources/application.yml --
spring:
  kafka:
    bootstrap-servers: broker.example.com:9092
    producer:
      %KEY: %SIZE
      value-serializer: org.apache.kafka.common.serialization.%FORMATSerializer
    consumer:
      group-id: %GROUP
    listener:
      concurrency: %COUNT
-- SERVICE/src/main/java/App.java --
import org.springframework.kafka.annotation.KafkaListener;
@org.springframework.stereotype.Component
class App {
  org.springframework.kafka.core.KafkaTemplate<String, String> template;
  @KafkaListener(topics = "%TOPIC")
  void on(String event) { template.send("%TOPIC", %COUNT, event, event); }
%BRACE
-- deploy/SERVICE.yaml --
apiVersion: apps/v1
kind: Deployment
metadata: {name: SERVICE}
spec:
  replicas: %COUNT
  template: {spec: {containers: [{name: SERVICE, image: example/SERVICE}]}}
-- topics/SERVICE.yaml --
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: SERVICE-events}
spec:
  partitions: %COUNT
-- SERVICE/src/main/resources/application-prod.yml --
spring.kafka.consumer.client-id: %CLIENT
-- scripts/SERVICE.sh --
%LAUNCH
-- SERVICE-tool/main.py --
import os
from confluent_kafka import Consumer
from names import TOPIC
consumer = Consumer({"bootstrap.servers": "broker.example.com:9092", "group.id": "SERVICE-tool", "%PYTHON": 1})
consumer.subscribe([TOPIC])
-- SERVICE-tool/names.py --
TOPIC = "%TOPIC%BLANK"
)";

class RandomRepository {
 public:
  explicit RandomRepository(unsigned seed) : random_(seed) {
    for (int service = 0; service < kServices; ++service) {
      for (const ExampleFile& file : SplitFiles(kService)) Save(Version(service, file));
    }
  }

  struct File {
    std::string path;
    std::string text;
  };

  File AnyVersion() {
    const std::vector<ExampleFile> files = SplitFiles(kService);
    const int service = Below(kServices);
    return Version(service, files[Below(files.size())]);
  }
  void Save(const File& file) const { sandbox_.Write(file.path, file.text); }
  int Below(std::size_t limit) { return static_cast<int>(random_() % limit); }

 private:
  File Version(int service, const ExampleFile& file) {
    const std::string name = fmt::format("billing{}", service);
    const std::string other = fmt::format("billing{}", Below(kServices));
    const std::pair<std::string_view, std::vector<std::string>> choices[] = {
        {"%KEY", {"buffer-memory", "batch-size", "bufer-memory"}},
        {"%SIZE", {"1KB", "64MB", "[broken"}},
        {"%FORMAT", {"String", "String", "Long"}},
        {"%GROUP", {name, name, name, other}},
        {"%COUNT", {"1", "2", "3", "8"}},
        {"%TOPIC", {name + "-events", other + "-events"}},
        {"%CLIENT", {name, "${app.client}"}},
        {"%LAUNCH", {"true", "true", "true", "java -Dapp.client=a -jar app.jar"}},
        {"%PYTHON", {"fetch.min.bytes", "fetch.min.bites"}},
        {"%BLANK", {"", " "}},
        {"%BRACE", {"}", "}", "}", ""}}};
    std::string text = ReplaceAll(file.text, "SERVICE", name);
    for (const auto& [mark, words] : choices) {
      while (Contains(text, mark)) text.replace(text.find(mark), mark.size(), words[Below(words.size())]);
    }
    return {ReplaceAll(file.path, "SERVICE", name), text};
  }

  Sandbox sandbox_;
  std::minstd_rand random_;
};

RunInputs InWorkingFolder() { return {.root = std::filesystem::current_path(), .editor_root = "/"}; }

std::map<std::string, std::string> DiagnosticsByPath(const Snapshot& snapshot) {
  std::map<std::string, std::string> all;
  for (const auto& [file, findings] : snapshot.findings())
    all[std::string(snapshot.workspace().Path(file))] = DiagnosticsIn(snapshot, file).dump(1);
  return all;
}

WholeRun FreshRun(RunInputs inputs) {
  inputs.cache = std::make_shared<ModuleCache>();
  return WholeRun(inputs);
}

/// Files are edited, saved, closed, deleted and made again. As in an editor, many edits get no whole run.
TEST(LspRuns, EqualAFreshRunAfterRandomEdits) {
  RandomRepository repository(7);
  RunInputs inputs = InWorkingFolder();
  auto whole = std::make_unique<WholeRun>(inputs);
  std::shared_ptr<const Snapshot> draft;
  bool rescan = false;
  int answered_nearby = 0;
  int changed_findings = 0;
  for (int step = 0; step < 80; ++step) {
    const auto [path, text] = repository.AnyVersion();
    SCOPED_TRACE(fmt::format("step {}, {}:\n{}", step, path, text));
    const std::string absolute = inputs.root + "/" + path;
    const int action = repository.Below(10);
    const bool is_edit = action > 2;
    if (action == 0) repository.Save({path, text});
    if (action == 1) std::filesystem::remove(path);
    if (action == 2 && !inputs.open.empty()) inputs.open.erase(inputs.open.begin());
    if (is_edit) inputs.open[absolute] = std::make_shared<OpenFile>(OpenFile{.uri = path, .text = text});
    rescan = rescan || !is_edit || !std::filesystem::exists(path);

    const WholeRun fresh = FreshRun(inputs);
    const bool is_first_edit = !rescan && !draft;
    if (const auto near = is_edit ? RunNear(inputs, *whole, absolute, draft.get()) : std::nullopt) {
      draft = near->snapshot;
      answered_nearby += is_first_edit ? 1 : 0;
      for (const FileId file : is_first_edit ? near->judged : std::vector<FileId>()) {
        const FileId same = *fresh.snapshot.workspace().Find(near->snapshot->PathOf(file));
        EXPECT_EQ(DiagnosticsIn(*near->snapshot, file), DiagnosticsIn(fresh.snapshot, same));
      }
    }
    if (repository.Below(4) == 0) continue;
    changed_findings += DiagnosticsByPath(whole->snapshot) != DiagnosticsByPath(fresh.snapshot) ? 1 : 0;
    whole = std::make_unique<WholeRun>(inputs, WholeRunPlan{whole.get(), std::exchange(rescan, false), draft.get()});
    draft.reset();
    ASSERT_EQ(DiagnosticsByPath(whole->snapshot), DiagnosticsByPath(fresh.snapshot));
  }
  EXPECT_GE(answered_nearby, 15);
  EXPECT_GE(changed_findings, 15);
}

TEST(LspRuns, ResolveOnlyTheModulesThatReadAChangedFile) {
  const RandomRepository repository(7);
  RunInputs inputs = InWorkingFolder();
  const WholeRun first(inputs);
  const auto made_after = [&](const std::string& path, const std::string& text) {
    RunInputs edited = inputs;
    edited.open[inputs.root + "/" + path] = std::make_shared<OpenFile>(OpenFile{.text = text});
    const std::size_t before = inputs.cache->made();
    const WholeRun next(edited, {&first, false});
    return inputs.cache->made() - before;
  };
  EXPECT_EQ(made_after("billing3/src/main/resources/application.yml", "spring.kafka.producer.acks: 1\n"), 1);
  EXPECT_EQ(made_after("billing3-tool/names.py", "TOPIC = 'other'\n"), 1);
}

TEST(LspRuns, StopOnceTheyAreCancelled) {
  const Sandbox sandbox("-- producer.properties --\nlinger.ms=1\n");
  const RunInputs inputs = InWorkingFolder();
  const WholeRun first(inputs);
  const WholeRunPlan plan = {.previous = &first, .is_cancelled = std::make_shared<std::atomic<bool>>(true)};
  EXPECT_THROW(WholeRun(inputs, plan), Cancelled);
}

TEST(LspRuns, KeepTheirParsesAndTheOrderOfIdsWhenFilesCome) {
  std::vector<std::string> paths = {"a", "z"};
  std::shared_ptr<Workspace> workspace = Workspace("/nonexistent", paths, 1).Following(nullptr);
  int renumbered = 0;
  // Each new file halves the room before "z".
  for (int round = 0; round < 40; ++round) {
    const std::uint64_t stamp = workspace->Stamp(*workspace->Find("z"));
    paths.insert(paths.end() - 1, paths[paths.size() - 2] + "a");
    workspace = Workspace("/nonexistent", paths, 1).Following(workspace.get());
    renumbered += workspace->Stamp(*workspace->Find("z")) != stamp ? 1 : 0;
    ASSERT_TRUE(std::ranges::is_sorted(workspace->listed()));
    for (std::size_t i = 0; i < paths.size(); ++i) ASSERT_EQ(workspace->Path(workspace->listed()[i]), paths[i]);
  }
  EXPECT_EQ(renumbered, 1);
}

TEST(LspRuns, AnswerNearbyInAChainOfServices) {
  constexpr std::string_view kLink = R"(-- s{0}/src/main/resources/application.properties --
spring.kafka.consumer.group-id=s{0}
-- s{0}/src/main/java/App.java --
@org.springframework.context.annotation.Configuration
class App {{
  @org.springframework.context.annotation.Bean
  org.apache.kafka.clients.admin.NewTopic own() {{ return new org.apache.kafka.clients.admin.NewTopic("t{0}", 2, (short) 1); }}
  @org.springframework.kafka.annotation.KafkaListener(topics = "t{1}") void on(String event) {{}}
}}
)";
  std::string files;
  for (int link = 0; link < kServices; ++link) files += fmt::format(kLink, link, (link + 1) % kServices);
  const Sandbox sandbox(files);
  RunInputs inputs = InWorkingFolder();
  const WholeRun whole(inputs);
  const std::string path = inputs.root + "/s3/src/main/resources/application.properties";
  inputs.open[path] = std::make_shared<OpenFile>(
      OpenFile{.text = "spring.kafka.consumer.group-id=s3\nspring.kafka.listener.concurrency=5\n"});
  const std::optional<NearRun> near = RunNear(inputs, whole, path);
  ASSERT_TRUE(near);
  const auto found = near->snapshot->FindingsIn(*near->snapshot->workspace().Find(path));
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].rule, "idle-consumers");
}

TEST(LspRuns, HonourTheBaselineOfTheProjectFile) {
  const Sandbox sandbox(
      "-- kafkalint.toml --\nbaseline = \"known.json\"\n-- producer.properties --\nacks=all\nlinger.sm=1\n");
  RunInputs inputs = InWorkingFolder();
  const auto findings_in = [&](const std::string& path) {
    const WholeRun run(inputs);
    std::vector<std::string> messages;
    for (const Diagnostic& one : run.snapshot.FindingsIn(*run.snapshot.workspace().Find(path)))
      messages.push_back(one.message);
    return Join(messages, "\n");
  };
  EXPECT_TRUE(Contains(findings_in("kafkalint.toml"), "--write-baseline makes one"));
  EXPECT_TRUE(Contains(findings_in("producer.properties"), "linger.sm"));
  RunKafkalint({"--write-baseline", "known.json"});
  inputs.open[inputs.root + "/producer.properties"] =
      std::make_shared<OpenFile>(OpenFile{.text = "acks=all\nretries=9\nbatch.sise=1\nlinger.sm=1\n"});
  EXPECT_EQ(findings_in("kafkalint.toml"), "");
  EXPECT_EQ(findings_in("producer.properties"), "batch.sise is not a setting of the producer, so it is ignored");
}

TEST(LspRuns, ParseOnlyWhatChanged) {
  const Sandbox sandbox("-- a/producer.properties --\nlinger.ms=1\n-- b/producer.properties --\nlinger.ms=2\n");
  RunInputs inputs = InWorkingFolder();
  const WholeRun first(inputs);
  inputs.open[inputs.root + "/b/producer.properties"] = std::make_shared<OpenFile>(OpenFile{.text = "linger.ms=3\n"});
  const WholeRun second(inputs, {&first, false});
  const auto parse = [](const WholeRun& run, std::size_t position) {
    Workspace& workspace = run.snapshot.workspace();
    return &workspace.ReadDocument(workspace.listed()[position], Syntax::kProperties);
  };
  EXPECT_EQ(parse(first, 0), parse(second, 0));
  EXPECT_EQ(parse(first, 1)->roots[0]["linger.ms"].text, "2");
  EXPECT_EQ(parse(second, 1)->roots[0]["linger.ms"].text, "3");
}

}  // namespace
}  // namespace kafkalint
