#include "linter/lsp/server.h"

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>

#include "linter/files/read_file.h"
#include "linter/lsp/completion.h"
#include "linter/lsp/diagnostics.h"
#include "linter/lsp/hover.h"
#include "linter/lsp/navigation.h"
#include "linter/lsp/positions.h"
#include "linter/lsp/roots.h"
#include "linter/terminal.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr int kParseError = -32700;
constexpr int kInvalidRequest = -32600;
constexpr int kMethodNotFound = -32601;
constexpr int kInvalidParams = -32602;
constexpr int kInternalError = -32603;
constexpr int kNotInitialized = -32002;
constexpr int kIncrementalSync = 2;

/// The member at a JSON pointer, or null.
const LspJson& Member(const LspJson& json, const char* pointer) {
  static const LspJson kNull;
  const LspJson::json_pointer path(pointer);
  return json.contains(path) ? json.at(path) : kNull;
}

/// Empty, and so in no root, for anything but a file.
std::string FileAt(const LspJson& named) {
  const std::optional<std::string> path = PathOfUri(named.at("uri").get<std::string>());
  return path ? PhysicalPath(*path) : "";
}

class Server {
 public:
  Server(const RuleChoice& rules, const std::vector<std::string>& contexts, std::ostream& out)
      : sender_(out), roots_(rules, contexts, sender_) {}

  int Serve(std::istream& in) {
    while (const std::optional<FramedMessage> frame = ReadFrame(in)) {
      const LspJson message = LspJson::parse(frame->body, nullptr, false);
      if (Member(message, "/method") == "exit") break;
      if (message.is_discarded()) {
        Refuse(nullptr, kParseError, frame->problem.empty() ? "the message is not JSON" : frame->problem);
      } else {
        Handle(message);
      }
      // Edits that wait behind this one would make its answer stale.
      if (in.rdbuf()->in_avail() <= 0) Guarded(nullptr, [this] { roots_.AnswerEdits(); });
    }
    // A script that pipes a whole session in may not end it.
    if (in.eof()) roots_.Settle();
    return phase_ == Phase::kShutDown ? 0 : 1;
  }

 private:
  enum class Phase : std::uint8_t { kNew, kServing, kShutDown };

  void Refuse(const LspJson& id, int code, const std::string& why) {
    sender_.Send({{"id", id}, {"error", {{"code", code}, {"message", Printable(why)}}}});
  }

  /// A failure is the answer to a request, and otherwise goes to the editor's log.
  void Guarded(const LspJson& id, const std::function<void()>& work) {
    const auto fail = [&](int code, const char* why) {
      if (!id.is_null()) return Refuse(id, code, why);
      sender_.LogError(why);
    };
    try {
      work();
    } catch (const LspJson::exception& error) {
      fail(kInvalidParams, error.what());
    } catch (const std::exception& error) {
      fail(kInternalError, error.what());
    }
  }

  void Handle(const LspJson& message) {
    const LspJson& id = Member(message, "/id");
    const LspJson& method = Member(message, "/method");
    if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
    if (!method.is_string() || id.is_structured()) {
      return Refuse(id.is_structured() ? LspJson() : id, kInvalidRequest,
                    "the message is no request, notification or response");
    }
    Guarded(id, [&] {
      if (!id.is_null()) return Answer(id, method, Member(message, "/params"));
      if (phase_ == Phase::kServing) Note(method, Member(message, "/params"));
    });
  }

  void Answer(const LspJson& id, const std::string& method, const LspJson& params) {
    if (phase_ == Phase::kShutDown) return Refuse(id, kInvalidRequest, "the server is shut down");
    if (method == "initialize" && phase_ != Phase::kNew)
      return Refuse(id, kInvalidRequest, "it is initialized already");
    if (method == "initialize") return Initialize(id, params);
    if (phase_ == Phase::kNew) return Refuse(id, kNotInitialized, "initialize must come first");
    LspJson result;
    if (method == "shutdown") {
      roots_.Settle();
      phase_ = Phase::kShutDown;
    } else if (method == "textDocument/hover") {
      result = AskAt(params, Sight::kWhole, [&](auto& views, Span at) { return HoverAt(*views.current, at, markup_); });
    } else if (method == "textDocument/definition") {
      result = AskAt(params, Sight::kWhole, [](auto& views, Span at) { return DefinitionsAt(*views.current, at); });
    } else if (method == "textDocument/references") {
      const bool with_declarations = Member(params, "/context/includeDeclaration") == true;
      result = AskAt(params, Sight::kWhole,
                     [&](auto& views, Span at) { return ReferencesAt(*views.current, at, with_declarations); });
    } else if (method == "textDocument/completion") {
      result = AskAt(params, Sight::kNeighbourhood,
                     [](auto& views, Span at) { return CompletionsAt(*views.current, *views.whole, at); });
    } else if (method == "textDocument/codeAction") {
      result =
          AskAt(params, Sight::kNeighbourhood, [](auto& views, Span at) { return CodeActionsAt(*views.current, at); });
    } else {
      return Refuse(id, kMethodNotFound, "there is no method " + method);
    }
    sender_.Send({{"id", id}, {"result", std::move(result)}});
  }

  LspJson AskAt(const LspJson& params, Sight sight, const std::function<LspJson(const Views&, Span)>& answer) {
    const std::string path = FileAt(params.at("textDocument"));
    roots_.AnswerEdits();
    const Views views = roots_.Current(path, sight);
    const std::optional<FileId> file = views.current ? views.current->workspace().Find(path) : std::nullopt;
    if (!file) return nullptr;
    const auto offset = [&](const char* of_range) {
      return views.current->OffsetIn(*file, Member(params, params.contains("range") ? of_range : "/position"));
    };
    return answer(views, {*file, offset("/range/start"), offset("/range/end")});
  }

  void Initialize(const LspJson& id, const LspJson& params) {
    std::vector<std::string> uris;
    for (const LspJson& folder : Member(params, "/workspaceFolders")) uris.push_back(folder.at("uri"));
    if (uris.empty() && Member(params, "/rootUri").is_string()) uris.push_back(params.at("rootUri"));
    can_watch_ = Member(params, "/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration") == true;
    // They are in the order of the client's liking.
    if (Member(params, "/capabilities/textDocument/hover/contentFormat/0") == "plaintext") markup_ = Markup::kPlainText;
    const LspJson capabilities = {
        {"positionEncoding", "utf-16"},
        {"textDocumentSync", {{"openClose", true}, {"change", kIncrementalSync}, {"save", LspJson::object()}}},
        {"hoverProvider", true},
        {"definitionProvider", true},
        {"referencesProvider", true},
        {"completionProvider", {{"triggerCharacters", LspJson::array({".", "=", "\""})}}},
        {"codeActionProvider", {{"codeActionKinds", LspJson::array({"quickfix"})}}},
        {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}};
    sender_.Send({{"id", id}, {"result", {{"capabilities", capabilities}, {"serverInfo", {{"name", "kafkalint"}}}}}});
    phase_ = Phase::kServing;
    for (const std::string& uri : uris) {
      if (const std::optional<std::string> folder = PathOfUri(uri)) roots_.AddFolder(*folder);
    }
  }

  void Note(const std::string& method, const LspJson& params) {
    if (method == "initialized" && can_watch_) WatchFiles();
    if (method == "textDocument/didOpen") Open(params.at("textDocument"));
    if (method == "textDocument/didChange") Change(params.at("textDocument"), params.at("contentChanges"));
    if (method == "textDocument/didClose") roots_.Edit(FileAt(params.at("textDocument")), nullptr);
    if (method == "textDocument/didSave") roots_.NoteDiskChange(FileAt(params.at("textDocument")));
    if (method == "workspace/didChangeWatchedFiles") NoteDiskChanges(params.at("changes"));
    if (method == "workspace/didChangeWorkspaceFolders") ChangeFolders(params.at("event"));
  }

  void WatchFiles() {
    const LspJson registration = {{"id", "files"},
                                  {"method", "workspace/didChangeWatchedFiles"},
                                  {"registerOptions", {{"watchers", LspJson::array({{{"globPattern", "**/*"}}})}}}};
    sender_.Send({{"id", "watch"},
                  {"method", "client/registerCapability"},
                  {"params", {{"registrations", LspJson::array({registration})}}}});
  }

  void Open(const LspJson& document) {
    const std::string path = FileAt(document);
    if (path.empty()) return;
    OpenFile file = {document.at("uri"), document.value("version", 0), document.at("text")};
    file.hides_mark = !file.text.starts_with(kByteOrderMark) && ReadFile(path).text.starts_with(kByteOrderMark);
    roots_.Edit(path, std::make_shared<const OpenFile>(std::move(file)));
  }

  void Change(const LspJson& document, const LspJson& changes) {
    const std::string path = FileAt(document);
    if (roots_.Find(path) == nullptr) return;
    OpenFile file = *roots_.Find(path);
    file.version = document.value("version", file.version + 1);
    for (const LspJson& change : changes) ApplyChange(change, file.text);
    roots_.Edit(path, std::make_shared<const OpenFile>(std::move(file)));
  }

  void NoteDiskChanges(const LspJson& changes) {
    for (const LspJson& change : changes) {
      const std::string path = FileAt(change);
      // Builds and git write many files that no analysis reads.
      const bool is_noise =
          Contains(path, "/.git/") || Contains(" class jar o pyc log ", " " + std::string(Extension(path)) + " ");
      if (!is_noise) roots_.NoteDiskChange(path);
    }
  }

  void ChangeFolders(const LspJson& event) {
    const auto folder_at = [](const LspJson& folder) {
      return PathOfUri(folder.at("uri").get<std::string>()).value_or("");
    };
    for (const LspJson& folder : event.at("removed")) roots_.RemoveFolder(folder_at(folder));
    for (const LspJson& folder : event.at("added")) roots_.AddFolder(folder_at(folder));
  }

  Sender sender_;
  Roots roots_;
  Phase phase_ = Phase::kNew;
  bool can_watch_ = false;
  Markup markup_ = Markup::kMarkdown;
};

}  // namespace

int ServeEditor(const RuleChoice& rules, const std::vector<std::string>& contexts, std::istream& in,
                std::ostream& out) {
  // Reading would otherwise flush `out`, while another thread may be writing to it.
  in.tie(nullptr);
  return Server(rules, contexts, out).Serve(in);
}

}  // namespace kafkalint
