#include "clang_tool/read_unit.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclBase.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/LiteralSupport.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/ASTWriter.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <map>

#include "clang_tool/project_tokens.h"
#include "clang_tool/stand_ins.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kProjectFolder = "/kafkalint/project/";
constexpr std::string_view kPrecompiledPath = "/kafkalint/standard.pch";
constexpr std::string_view kSkippedFolder = "/kafkalint/skipped/";

/// The disk, with no files but those in the compiler's own include folders.
class SystemHeaders final : public llvm::vfs::ProxyFileSystem {
 public:
  explicit SystemHeaders(const clang::HeaderSearchOptions& search) : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {
    for (const clang::HeaderSearchOptions::Entry& entry : search.UserEntries) {
      if (const std::string folder = RealPath(entry.Path); !folder.empty()) folders_.push_back(folder + "/");
    }
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    llvm::ErrorOr<llvm::vfs::Status> found = ProxyFileSystem::status(path);
    return !found || found->isDirectory() || Allows(path) ? found : Missing();
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    if (!Allows(path)) return Missing();
    return ProxyFileSystem::openFileForRead(path);
  }

 private:
  static std::error_code Missing() { return std::make_error_code(std::errc::no_such_file_or_directory); }

  std::string RealPath(const llvm::Twine& path) {
    llvm::SmallString<256> real;
    return getRealPath(path, real) ? "" : real.str().str();
  }

  bool Allows(const llvm::Twine& path) {
    const std::string real = RealPath(path);
    return std::ranges::any_of(folders_, [&](const std::string& folder) { return real.starts_with(folder); });
  }

  std::vector<std::string> folders_;
};

/// What one parse gathers.
struct Parse {
  const TranslationUnit& unit;
  std::map<clang::FileID, FileId> files;
  ProjectTokens tokens;
  std::vector<clang::SourceLocation> errors;
  CodeFile facts;
  /// Set where headers are precompiled, in place of the facts.
  std::shared_ptr<clang::PCHBuffer> saved;
  std::string_view precompiled;

  FileId IdOf(clang::FileID file) const {
    const auto found = files.find(file);
    return found == files.end() ? kNoFile : found->second;
  }

  Span SpanAt(const clang::SourceManager& sources, clang::SourceLocation where, unsigned length) const {
    const auto [file, offset] = sources.getDecomposedLoc(where);
    return {IdOf(file), offset, offset + length};
  }
};

/// Compile errors are expected, as headers are missing. They only mark the statements that Clang could not make out.
class ErrorMarks final : public clang::DiagnosticConsumer {
 public:
  explicit ErrorMarks(Parse& parse) : parse_(parse) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error) return;
    parse_.errors.push_back(diagnostic.getLocation());
    if (diagnostic.getID() == clang::diag::err_bracket_depth_exceeded ||
        diagnostic.getID() == clang::diag::err_pp_include_too_deep) {
      parse_.facts.problem = {FileProblem::Kind::kLimit,
                              "its brackets or includes are nested deeper than Clang's limit",
                              {parse_.facts.id}};
    }
  }

 private:
  Parse& parse_;
};

class IncludeWatcher final : public clang::PPCallbacks {
 public:
  IncludeWatcher(Parse& parse, const clang::SourceManager& sources) : parse_(parse), sources_(sources) {}

  bool FileNotFound(llvm::StringRef /*name*/) override { return true; }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind /*kind*/,
                        clang::FileID /*previous*/, clang::SourceLocation /*where*/) override {
    const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file);
    if (reason != LexedFileChangeReason::EnterFile || !entry || !entry->getName().starts_with(kProjectFolder)) return;
    const std::optional<std::string> path = JoinPath("", entry->getName().substr(kProjectFolder.size()));
    const auto found = std::ranges::find(parse_.unit.files, path.value_or(""), &UnitFile::path);
    if (found != parse_.unit.files.end()) parse_.files[file] = found->id;
  }

 private:
  Parse& parse_;
  const clang::SourceManager& sources_;
};

void KeepToken(const clang::Token& token, clang::Preprocessor& preprocessor, Parse& parse) {
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  const clang::SourceLocation where = token.getLocation();
  if (token.isAnnotation() || token.is(clang::tok::eof) ||
      parse.IdOf(sources.getFileID(sources.getExpansionLoc(where))) == kNoFile) {
    return;
  }
  Token kept = {.text = preprocessor.getSpelling(token)};
  if (token.getIdentifierInfo() != nullptr) kept.kind = Token::Kind::kWord;
  if (token.is(clang::tok::numeric_constant)) kept.kind = Token::Kind::kNumber;
  if (token.is(clang::tok::char_constant)) kept = {Token::Kind::kText, kept.text.substr(1, kept.text.size() - 2)};
  if (clang::tok::isStringLiteral(token.getKind())) {
    const clang::StringLiteralParser literal(token, sources, preprocessor.getLangOpts(), preprocessor.getTargetInfo());
    kept = {Token::Kind::kText, literal.GetString().str()};
  }
  const clang::SourceLocation shown = sources.getFileLoc(where);
  kept.span =
      parse.SpanAt(sources, shown, clang::Lexer::MeasureTokenLength(shown, sources, preprocessor.getLangOpts()));
  kept.spelled = parse.SpanAt(sources, sources.getSpellingLoc(where), token.getLength());
  if (!kept.spelled.InSource()) kept.spelled = kept.span;
  parse.tokens.Add(where.getRawEncoding(), std::move(kept));
}

class Lowerer final : public clang::ASTConsumer {
 public:
  explicit Lowerer(Parse& parse) : parse_(parse) {}

  /// Most of the time of a parse would go into the standard library's functions, and into the templates that a
  /// header's functions use.
  bool shouldSkipFunctionBody(clang::Decl* decl) override {
    const clang::SourceManager& sources = decl->getASTContext().getSourceManager();
    const FileId id = parse_.IdOf(sources.getFileID(sources.getExpansionLoc(decl->getLocation())));
    const auto file = std::ranges::find(parse_.unit.files, id, &UnitFile::id);
    return !parse_.tokens.IndexAt(decl->getLocation().getRawEncoding()) ||
           (file != parse_.unit.files.end() && file->is_repeated);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    for (const clang::SourceLocation error : parse_.errors) parse_.tokens.MarkError(error.getRawEncoding());
    parse_.facts.classes = LowerUnit(context, parse_.tokens);
  }

 private:
  Parse& parse_;
};

class Action final : public clang::ASTFrontendAction {
 public:
  explicit Action(Parse& parse) : parse_(parse) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<IncludeWatcher>(parse_, compiler.getSourceManager()));
    preprocessor.setTokenWatcher([&](const clang::Token& token) { KeepToken(token, preprocessor, parse_); });
    compiler.getDiagnostics().setFatalsAsError(true);
    return std::make_unique<Lowerer>(parse_);
  }

 private:
  Parse& parse_;
};

/// Parses headers, and keeps what Clang would write to a file.
class SaveAction final : public clang::ASTFrontendAction {
 public:
  explicit SaveAction(std::shared_ptr<clang::PCHBuffer> saved) : saved_(std::move(saved)) {}

  clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<clang::PCHGenerator>(compiler.getPreprocessor(), compiler.getModuleCache(),
                                                 kPrecompiledPath, "", saved_,
                                                 llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>(),
                                                 /*AllowASTWithErrors=*/true);
  }

 private:
  std::shared_ptr<clang::PCHBuffer> saved_;
};

/// The driver looks at the real disk to find the standard library; the parse then gets its own view of it.
class Tool final : public clang::tooling::FrontendActionFactory {
 public:
  explicit Tool(Parse& parse) : parse_(parse) {}

  std::unique_ptr<clang::FrontendAction> create() override {
    if (parse_.saved) return std::make_unique<SaveAction>(parse_.saved);
    return std::make_unique<Action>(parse_);
  }

  bool runInvocation(std::shared_ptr<clang::CompilerInvocation> invocation, clang::FileManager* /*disk*/,
                     std::shared_ptr<clang::PCHContainerOperations> containers,
                     clang::DiagnosticConsumer* errors) override {
    const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    const auto add = [&](std::string_view folder, const std::string& path, std::string_view text) {
      memory->addFile(std::string(folder) + path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
    };
    for (const UnitFile& file : parse_.unit.files) add(kProjectFolder, file.path, file.text);
    for (const std::string& name : parse_.unit.skipped_headers) add(kSkippedFolder, name, "");
    for (const std::string& name : parse_.unit.stand_ins) add(kStandInFolder, name, StandIn(name));
    if (!parse_.precompiled.empty()) {
      memory->addFile(kPrecompiledPath, 0, llvm::MemoryBuffer::getMemBuffer(parse_.precompiled, "", false));
      clang::PreprocessorOptions& options = invocation->getPreprocessorOpts();
      options.ImplicitPCHInclude = kPrecompiledPath;
      // They were made a moment ago, with the same options but for the unit's own folders and macros.
      options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
      options.AllowPCHWithCompilerErrors = true;
    }
    if (parse_.saved) invocation->getLangOpts().PCHInstantiateTemplates = true;
    const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
        llvm::makeIntrusiveRefCnt<SystemHeaders>(invocation->getHeaderSearchOpts()));
    files->pushOverlay(memory);
    const auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), files);
    invocation->getFrontendOpts().SkipFunctionBodies = true;
    return FrontendActionFactory::runInvocation(invocation, manager.get(), containers, errors);
  }

 private:
  Parse& parse_;
};

/// An undefined macro in `class SOME_EXPORT Name {` would cost the whole class.
void DefineExportMacros(llvm::StringRef text, std::vector<std::string>& arguments) {
  static const llvm::Regex kPattern("^(class|struct) +([A-Z][A-Z0-9_]+) +[A-Z][A-Za-z0-9_]*( final)? *(: |\\{|\r?$)");
  llvm::SmallVector<llvm::StringRef> groups;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const llvm::StringRef code = line.ltrim();
    if ((code.starts_with("class") || code.starts_with("struct")) && kPattern.match(code, &groups))
      arguments.push_back("-D" + groups[2].str() + "=");
  }
}

std::vector<std::string> ArgumentsFor(const TranslationUnit& unit, bool with_stated_language) {
  const std::string project(kProjectFolder);
  // No such program is run; the driver looks for the standard library from its folder.
  std::vector<std::string> arguments = {"/usr/bin/clang",
                                        "--no-default-config",
                                        "-fsyntax-only",
                                        "-Wno-everything",
                                        "-ferror-limit=0",
                                        "-fno-spell-checking",
                                        "-resource-dir=" + std::string(KAFKALINT_CLANG_RESOURCES),
                                        "-I" + std::string(kSkippedFolder)};
  std::ranges::copy(unit.language, std::back_inserter(arguments));
  for (const UnitFile& file : unit.files) DefineExportMacros(file.text, arguments);
  for (const std::string& option : unit.flags.options) {
    if (with_stated_language || option.starts_with("-D") || option.starts_with("-U")) arguments.push_back(option);
  }
  // A project's <time.h> must not stand in for the system's inside the standard library.
  for (const std::string& folder : unit.flags.include_folders)
    arguments.insert(arguments.end(), {"-iquote", project + folder, "-idirafter", project + folder});
  for (const std::string& name : unit.stand_ins)
    arguments.insert(arguments.end(), {"-include", std::string(kStandInFolder) + name});
  for (const std::string& path : unit.flags.forced_includes)
    arguments.insert(arguments.end(), {"-include", project + path});
  arguments.push_back(project + unit.files[0].path);
  return arguments;
}

void Run(Parse& parse, bool with_stated_language) {
  const TranslationUnit& unit = parse.unit;
  ErrorMarks errors(parse);
  Tool tool(parse);
  // The driver insists that the source is there.
  const auto source = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  source->addFile(std::string(kProjectFolder) + unit.files[0].path, 0, llvm::MemoryBuffer::getMemBuffer(""));
  const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  files->pushOverlay(source);
  const auto disk = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), files);
  clang::tooling::ToolInvocation invocation(ArgumentsFor(unit, with_stated_language), &tool, disk.get(),
                                            std::make_shared<clang::PCHContainerOperations>());
  invocation.setDiagnosticConsumer(&errors);
  invocation.run();
}

CodeFile ReadWith(const TranslationUnit& unit, bool with_stated_language) {
  Parse parse = {.unit = unit, .facts = {.id = unit.files[0].id}};
  if (with_stated_language) parse.precompiled = unit.precompiled;
  Run(parse, with_stated_language);
  return std::move(parse.facts);
}

}  // namespace

std::string PrecompileHeaders(TranslationUnit unit) {
  std::string& text = unit.files.emplace_back(UnitFile{.path = "standard headers"}).text;
  for (const std::string& name : unit.standard_headers)
    text.append("#if __has_include(<").append(name).append(">)\n#include <").append(name).append(">\n#endif\n");
  Parse parse = {.unit = unit, .saved = std::make_shared<clang::PCHBuffer>()};
  Run(parse, true);
  return parse.saved->IsComplete ? std::string(parse.saved->Data.begin(), parse.saved->Data.end()) : "";
}

CodeFile ReadUnit(const TranslationUnit& unit) {
  CodeFile facts = ReadWith(unit, true);
  // The compile command was another compiler's, which may know a standard that Clang does not.
  if (facts.classes.empty()) facts = ReadWith(unit, false);
  if (facts.classes.empty() && !facts.problem) {
    facts.problem = {FileProblem::Kind::kUnreadable,
                     "its Kafka settings are not checked: Clang cannot read it as text",
                     {facts.id},
                     "save it as UTF-8, or exclude it in kafkalint.toml"};
  }
  return facts;
}

}  // namespace kafkalint
