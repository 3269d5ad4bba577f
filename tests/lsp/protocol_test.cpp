#include <gtest/gtest.h>

#include <filesystem>

#include "linter/lsp/positions.h"
#include "support/editor.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

using Json = nlohmann::json;

std::string Initialize() { return Framed({{"id", 0}, {"method", "initialize"}, {"params", Json::object()}}); }
std::string Shutdown() { return Framed({{"id", "last"}, {"method", "shutdown"}}); }

/// Each response's id, and its error code where it has one.
std::string Responses(const std::string& input) {
  std::string text;
  for (Json& message : Unframed(RunKafkalint({"lsp"}, input).out)) {
    if (!message.contains("method"))
      text += message["id"].dump() + (message.contains("error") ? message["error"]["code"].dump() : "") + " ";
  }
  return text;
}

Json Change(int line, int character, int end_line, int end_character, const std::string& text) {
  return {{"range",
           {{"start", {{"line", line}, {"character", character}}},
            {"end", {{"line", end_line}, {"character", end_character}}}}},
          {"text", text}};
}

TEST(LspProtocol, KeepsTheOrderOfALifetime) {
  const std::string hover = Framed({{"id", 1}, {"method", "textDocument/hover"}});
  const std::string unknown = Framed({{"id", 2}, {"method", "textDocument/rename"}}) + Framed({{"method", "$/other"}});
  EXPECT_EQ(Responses(hover + Initialize() + Initialize() + hover + unknown + Shutdown() + hover),
            R"(1-32002 0 0-32600 1-32602 2-32601 "last" 1-32600 )");
  EXPECT_EQ(RunKafkalint({"lsp"}, Initialize() + Framed({{"method", "exit"}})).status, 1);
  EXPECT_EQ(RunKafkalint({"lsp", "--stdio"}, Initialize() + Shutdown() + Framed({{"method", "exit"}})).status, 0);
}

TEST(LspProtocol, GoesOnAfterABadFrame) {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  const std::pair<std::string, std::string> cases[] = {
      {"content-length:2\nContent-Type: application/vscode-jsonrpc; charset=utf-8\n\n{}", "null-32600 "},
      {"Content-Length: 5\r\n\r\n{\"id\": 1, \"method\": \"too short\"}", "null-32700 "},
      {"Content-Length: -4\r\n\r\n", "null-32700 "},
      {"Content-Length: 99999999999\r\n\r\n{}", "null-32700 "},
      {"Content-Length: 3\r\n\r\n\"\xFF\"", "null-32700 "},
      {"Content-Length: 200000\r\n\r\n" + deep, "null-32600 "},
      {std::string(100'000, 'x'), ""},
      {Framed({{"id", Json::array({1})}, {"method", "shutdown"}}), "null-32600 "},
      {Framed({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", 7}}}}), ""},
      {Framed({{"id", "watch"}, {"result", nullptr}}), ""},
  };
  for (const auto& [frame, responses] : cases) {
    EXPECT_EQ(Responses(std::string(Initialize()).append(frame).append(Shutdown())), "0 " + responses + "\"last\" ")
        << frame.substr(0, 60);
  }
  EXPECT_EQ(Responses(Initialize() + Shutdown().substr(0, Shutdown().size() - 1)), "0 ");
}

TEST(LspProtocol, CountsUtf16UnitsInIncomingEdits) {
  std::string text = "a😀é日b\r\nsecond\rthird";
  ApplyChange(Change(0, 3, 0, 5, "-"), text);
  ApplyChange(Change(1, 99, 1, 99, "!"), text);
  ApplyChange(Change(2, 1, 7, 0, ""), text);
  EXPECT_EQ(text, "a😀-b\r\nsecond!\rt");
  ApplyChange({{"text", "anew"}}, text);
  EXPECT_EQ(text, "anew");
}

TEST(LspProtocol, ReadsUris) {
  EXPECT_EQ(PathOfUri("file:///a%20b/%C3%a9%3A%"), "/a b/é:%");
  EXPECT_EQ(PathOfUri("file:/a"), "/a");
  EXPECT_EQ(PathOfUri("file://localhost/a"), "/a");
  EXPECT_EQ(PathOfUri("file://server/a"), std::nullopt);
  EXPECT_EQ(PathOfUri("untitled:1"), std::nullopt);
  EXPECT_EQ(UriOfPath("/a b/é#%"), "file:///a%20b/%C3%A9%23%25");
}

TEST(LspDiagnostics, AreOfUnsavedTextInUtf16) {
  const Sandbox sandbox("-- é x/producer.json --\n{}\n");
  Editor editor;
  editor.Open("é x/producer.json", R"({"client.id": "😀é", "bootstrap.servers": "b:1", "acks": "all"})");
  editor.Notify("textDocument/didChange",
                {{"textDocument", {{"uri", Editor::Uri("é x/producer.json")}, {"version", 2}}},
                 {"contentChanges", Json::array({Change(0, 58, 0, 61, "😀")})}});
  EXPECT_EQ(editor.Diagnostics(), "%C3%A9%20x/producer.json 0:57-0:61 invalid-value\n");
}

TEST(LspDiagnostics, ComeFromTheDiskAgainOnceAFileIsClosed) {
  const Sandbox sandbox("-- producer.properties --\nbuffer.memory=1\n");
  Editor editor;
  editor.Open("producer.properties", "acks=all\n");
  editor.Open("new/consumer.properties", "group.id=a\nmax.poll.records=none\n");
  editor.Notify("textDocument/didClose", {{"textDocument", {{"uri", Editor::Uri("producer.properties")}}}});
  EXPECT_EQ(editor.Diagnostics(),
            "new/consumer.properties 1:17-1:21 invalid-value\n"
            "producer.properties 0:14-0:15 buffer-memory-below-batch-size\n");
}

TEST(LspDiagnostics, KnowOfAByteOrderMarkThatTheEditorHides) {
  const Sandbox sandbox("-- producer.properties --\n\xEF\xBB\xBFlinger.ms=5\nbatch.size=100\n");
  for (const std::string mark : {"", "\xEF\xBB\xBF"}) {
    Editor editor;
    editor.Open("producer.properties", mark + "linger.ms=5\nbatch.size=100\n");
    EXPECT_EQ(editor.Diagnostics(),
              std::string("producer.properties ") + (mark.empty() ? "0:0-0:9" : "0:1-0:10") + " ineffective-setting\n");
  }
}

TEST(LspDiagnostics, PointAtABadProjectFile) {
  const Sandbox sandbox("-- kafkalint.toml --\n-- producer.properties --\nbuffer.memory=1\n");
  Editor editor;
  editor.Open("kafkalint.toml", "[rules]\nidle-consumer = \"off\"\n");
  EXPECT_TRUE(editor.Diagnostics().starts_with("kafkalint.toml 1:0-1:13 there is no rule"))
      << editor.published.begin()->second;
}

TEST(LspDiagnostics, CoverTheProjectOfASingleFile) {
  const Sandbox sandbox(
      "-- kafkalint.toml --\n-- a/producer.properties --\nacks=all\n-- b/producer.properties --\nacks=2\n");
  Editor editor("");
  editor.Open("a/producer.properties", "acks=3\n");
  EXPECT_EQ(editor.Diagnostics(),
            "a/producer.properties 0:5-0:6 invalid-value\nb/producer.properties 0:5-0:6 invalid-value\n");
}

TEST(LspDiagnostics, KeepTheEditorsNamesBehindALink) {
  const Sandbox sandbox("-- real/a/producer.properties --\nacks=all\n-- real/b/producer.properties --\nacks=2\n");
  std::filesystem::create_directory_symlink("real", "link");
  Editor editor("link");
  editor.Open("link/a/producer.properties", "acks=3\n");
  EXPECT_EQ(editor.Diagnostics(),
            "link/a/producer.properties 0:5-0:6 invalid-value\nlink/b/producer.properties 0:5-0:6 invalid-value\n");
}

TEST(LspDiagnostics, GoWithTheirFolder) {
  const Sandbox sandbox("-- a/producer.properties --\nacks=2\n-- b/producer.properties --\nacks=2\n");
  Editor editor("a");
  const auto folder = [](const char* name) { return Json::array({{{"uri", Editor::Uri(name)}}}); };
  editor.Notify("workspace/didChangeWorkspaceFolders", {{"event", {{"removed", folder("a")}, {"added", folder("b")}}}});
  EXPECT_EQ(editor.Diagnostics(), "b/producer.properties 0:5-0:6 invalid-value\n");
}

TEST(LspDiagnostics, SeeTheOtherFoldersAndTheirEdits) {
  const std::string topic =
      "apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: {name: orders}\nspec:\n  partitions: ";
  const Sandbox sandbox("-- topics/orders.yaml --\n" + topic + R"(4
-- service/kafkalint.toml --
[groups.billing]
members = 4
topics = ["orders"]
-- service/archive.json --
{"name": "archive", "config": {"connector.class": "io.example.S3SinkConnector", "topics": "orders", "tasks.max": 4}}
)");
  Editor editor("service");
  const Json added = Json::array({{{"uri", Editor::Uri("topics")}}});
  editor.Notify("workspace/didChangeWorkspaceFolders", {{"event", {{"removed", Json::array()}, {"added", added}}}});
  editor.Open("topics/orders.yaml", topic + "2\n");
  EXPECT_EQ(editor.Diagnostics(),
            "service/archive.json 0:113-0:114 idle-consumers\n"
            "service/kafkalint.toml 1:10-1:11 idle-consumers\n"
            "topics/orders.yaml 4:14-4:15 idle-consumers\n");
}

}  // namespace
}  // namespace kafkalint
