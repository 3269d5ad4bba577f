#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "model/value.h"
#include "parsers/document/reading.h"
#include "parsers/document/scalar_source.h"
#include "parsers/document/simple_yaml.h"
#include "parsers/document/yaml_input.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostAliasMegabytes = 32;
constexpr std::string_view kYamlSpace = " \t\r\n";
constexpr std::string_view kTokenEnds = " \t\r\n,]}";

bool IsMergeKey(const Node& child) { return child.key == "<<" && (child.IsMap() || child.IsList()); }

Node::Tag TagOf(std::string_view tag) {
  if (tag == "!reset") return Node::Tag::kReset;
  if (tag == "!override") return Node::Tag::kOverride;
  const bool is_plain = tag.size() <= 1 || (tag.starts_with("tag:yaml.org,2002:") && !tag.ends_with(":binary"));
  return is_plain ? Node::Tag::kNone : Node::Tag::kUnknown;
}

/// Compose loses track of the tags that a list of maps merges in, which its specification does not intend.
void DoubtTags(Node& node) {
  if (node.tag != Node::Tag::kNone) node.tag = Node::Tag::kUnknown;
  std::ranges::for_each(node.children, DoubtTags);
}

/// The map's own keys win over merged ones, and earlier merged ones over later ones.
void ApplyMerges(Node& map) {
  if (std::ranges::none_of(map.children, IsMergeKey)) return;
  std::unordered_set<std::string> taken;
  for (const Node& child : map.children) {
    // Compose drops a `!reset` entry before it merges, so a merged one of that key shows through.
    if (child.tag != Node::Tag::kReset) taken.insert(child.key);
  }
  std::vector<Node> children;
  std::vector<Node> cleared;
  const auto merge = [&](Node& other) {
    if (!other.IsMap()) return;
    const std::size_t first = children.size();
    for (Node& child : other.children) {
      if (!taken.contains(child.key)) {
        children.push_back(std::move(child));
      } else if (child.tag == Node::Tag::kReset || child.tag == Node::Tag::kOverride) {
        // The value is hidden, but the tag still clears what earlier files gave.
        cleared.push_back({.tag = Node::Tag::kReset, .key = child.key, .key_span = child.key_span, .span = child.span});
      }
    }
    for (std::size_t i = first; i < children.size(); ++i) taken.insert(children[i].key);
  };
  for (Node& child : map.children) {
    if (!IsMergeKey(child)) {
      children.push_back(std::move(child));
    } else if (child.IsMap()) {
      merge(child);
    } else {
      DoubtTags(child);
      std::ranges::for_each(child.children, merge);
    }
  }
  children.insert(children.begin(), cleared.begin(), cleared.end());
  map.children = std::move(children);
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(Source& source, std::vector<Node>& roots) : source_(source), roots_(roots) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp never consumes a stray token between documents, and would report empty ones for ever.
    if (document_start_ == Offset(mark)) source_.FailSyntax("invalid YAML: unexpected character", Offset(mark));
    document_start_ = Offset(mark);
    anchors_.clear();
  }

  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // For a value that is left out, the mark is that of the next token.
    const std::size_t begin = AfterProperties(Offset(mark));
    const std::size_t end = source_.Find(kTokenEnds, begin);
    const std::string_view word = source_.text().substr(begin, end - begin);
    if ((word == "~" || word == "null" || word == "Null" || word == "NULL") && EndsValue(end)) {
      Add({.span = source_.Between(begin, end)}, anchor, end);
    } else {
      Add({.span = source_.Between(last_end_, last_end_)}, anchor, last_end_);
    }
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end()) {
      source_.FailLimit("this alias is inside the value that it names, so it expands without end", Offset(mark));
    }
    ChargeCopy(target->second, open_.size(), Offset(mark));
    Add(target->second, YAML::NullAnchor, source_.Find(kTokenEnds, Offset(mark)));
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t begin = AfterProperties(Offset(mark));
    const bool in_quotes = source_.At(begin) == '"' || source_.At(begin) == '\'';
    const std::optional<std::size_t> end = in_quotes ? QuotedEnd(source_, begin) : UnquotedEnd(source_, begin, value);
    if (!end) source_.FailSyntax("invalid YAML: this quote is never closed", begin);
    Node node = source_.Scalar(RestoreScalar(value), begin, *end, in_quotes || tag == "!" || tag.ends_with(":str"));
    // Compose gives !reset and !override a meaning. Any other local tag (!Ref, !vault) stands for something unseen.
    if (tag == "!reset" || tag.ends_with(":null")) node = {.span = node.span};
    if (node && tag.size() > 1 && tag.starts_with('!') && tag != "!override") node.text = kHole;
    node.tag = TagOf(tag);
    Add(std::move(node), anchor, *end);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(Node::Kind::kList, mark, tag, anchor, style);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(Node::Kind::kMap, mark, tag, anchor, style);
  }

  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

  /// Marks do not count a byte order mark.
  std::size_t Offset(const YAML::Mark& mark) const {
    return std::min(source_.Start() + static_cast<std::size_t>(std::max(mark.pos, 0)), source_.text().size());
  }

 private:
  struct Collection {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    bool bracketed = false;
    std::optional<Node> key;
  };

  std::size_t SkipFiller(std::string_view filler, std::size_t at) const {
    while (source_.At(at = source_.Skip(filler, at)) == '#') at = source_.Find("\n", at);
    return at;
  }

  bool EndsValue(std::size_t at) const {
    const std::size_t next = source_.Skip(" \t", at);
    const bool in_flow = std::ranges::any_of(open_, &Collection::bracketed);
    return next == source_.text().size() || source_.Skip(in_flow ? "\r\n#,]}" : "\r\n#", next) > next;
  }

  /// A node's mark is that of its anchor or tag.
  std::size_t AfterProperties(std::size_t at) const {
    while (source_.At(at) == '&' || source_.At(at) == '!') at = SkipFiller(kYamlSpace, source_.Find(kTokenEnds, at));
    return at;
  }

  void Open(Node::Kind kind, const YAML::Mark& mark, std::string_view tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const std::size_t begin = AfterProperties(Offset(mark));
    source_.Admit(open_.size(), begin);
    const bool bracketed =
        style == YAML::EmitterStyle::Flow && source_.At(begin) == (kind == Node::Kind::kMap ? '{' : '[');
    last_end_ = bracketed ? begin + 1 : begin;
    open_.push_back(
        {{.kind = kind, .tag = TagOf(tag), .span = source_.Between(begin, begin)}, anchor, bracketed, std::nullopt});
  }

  void Close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    const std::size_t end = done.bracketed ? SkipFiller(" \t\r\n,:", last_end_) + 1 : last_end_;
    done.node.span = source_.Between(done.node.span.begin, end);
    if (done.node.IsMap()) ApplyMerges(done.node);
    Add(std::move(done.node), done.anchor, end);
  }

  void ChargeCopy(const Node& node, std::size_t depth, std::size_t offset) {
    if (depth > kMostNesting) source_.FailNesting(offset);
    copied_bytes_ += sizeof(Node) + node.key.size() + node.text.size();
    if (copied_bytes_ > kMostAliasMegabytes << 20) {
      source_.FailLimit(fmt::format("aliases expand to more than the limit of {} MiB", kMostAliasMegabytes), offset);
    }
    for (const Node& child : node.children) ChargeCopy(child, depth + 1, offset);
  }

  void Add(Node node, YAML::anchor_t anchor, std::size_t end) {
    if (!node.IsMap() && !node.IsList()) source_.Admit(open_.size(), node.span.begin);
    last_end_ = end;
    if (anchor != YAML::NullAnchor) {
      ChargeCopy(node, open_.size(), node.span.begin);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      if (node) roots_.push_back(std::move(node));
      return;
    }
    Collection& parent = open_.back();
    if (parent.node.IsMap() && !parent.key) {
      parent.key = std::move(node);
      return;
    }
    if (parent.key) {
      node.key = KeyText(*parent.key);
      node.key_span = parent.key->span;
      parent.key.reset();
    }
    parent.node.children.push_back(std::move(node));
  }

  /// A list as a key is Spring's `[some.key]: value` without quotes, which it reads as that text.
  static std::string KeyText(Node& key) {
    if (key.IsList() && key.children.size() == 1) return "[" + key.children[0].text + "]";
    return std::move(key.text);
  }

  Source& source_;
  std::vector<Node>& roots_;
  std::vector<Collection> open_;
  std::unordered_map<YAML::anchor_t, Node> anchors_;
  std::optional<std::size_t> document_start_;
  /// The end of the last thing that was written, which for an alias is not the end of its value.
  std::size_t last_end_ = 0;
  std::size_t copied_bytes_ = 0;
};

void Replay(const YamlEvent& event, TreeBuilder& builder) {
  using Kind = YamlEvent::Kind;
  YAML::Mark mark;
  mark.pos = static_cast<int>(event.offset);
  const bool is_flow = event.kind == Kind::kFlowMap || event.kind == Kind::kFlowList;
  const auto style = is_flow ? YAML::EmitterStyle::Flow : YAML::EmitterStyle::Block;
  switch (event.kind) {
    case Kind::kNull:
      return builder.OnNull(mark, YAML::NullAnchor);
    case Kind::kScalar:
      return builder.OnScalar(mark, event.is_block ? "!" : "", YAML::NullAnchor, event.text);
    case Kind::kMap:
    case Kind::kFlowMap:
      return builder.OnMapStart(mark, "", YAML::NullAnchor, style);
    case Kind::kList:
    case Kind::kFlowList:
      return builder.OnSequenceStart(mark, "", YAML::NullAnchor, style);
    case Kind::kEnd:
      return builder.OnMapEnd();
  }
}

/// yaml-cpp's words for the common slips name its own states, and some of its messages end with the file's text.
std::string ExplainYamlError(const std::string& message) {
  if (message == YAML::ErrorMsg::MAP_VALUE) {
    return "unexpected colon; check the indentation, and quote a value that holds \": \"";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP || message == YAML::ErrorMsg::END_OF_SEQ) {
    return "this does not line up with the entries above it";
  }
  if (message == YAML::ErrorMsg::END_OF_SEQ_FLOW) return "expected a comma or ]";
  if (message == YAML::ErrorMsg::END_OF_MAP_FLOW) return "expected a comma or }";
  if (message == YAML::ErrorMsg::TAB_IN_INDENTATION) return "a tab cannot indent a line";
  if (message == YAML::ErrorMsg::EOF_IN_SCALAR) return "a quote is never closed";
  if (message == YAML::ErrorMsg::UNKNOWN_TOKEN) return "a value that starts with this character needs quotes";
  if (message.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR)) {
    return "no anchor has this name; a value that starts with * needs quotes";
  }
  return message.substr(0, message.find(':'));
}

bool IsIndentedWithTab(const Source& source, std::size_t offset) {
  const std::size_t line = offset == 0 ? 0 : source.text().rfind('\n', offset - 1) + 1;
  return source.At(source.Skip(" ", line)) == '\t';
}

}  // namespace

void ReadYaml(Source& source, std::vector<Node>& roots) {
  TreeBuilder builder(source, roots);
  if (const auto events = ScanSimpleYaml(source.text())) {
    for (const YamlEvent& event : *events) Replay(event, builder);
    return;
  }
  CheckFlowSize(source);
  std::istringstream input(PrepareYaml(source.text()));
  try {
    YAML::Parser parser(input);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const std::size_t offset = builder.Offset(error.mark);
    const std::string cause = IsIndentedWithTab(source, offset) ? YAML::ErrorMsg::TAB_IN_INDENTATION : error.msg;
    source.FailSyntax("invalid YAML: " + ExplainYamlError(cause), offset);
  }
}

}  // namespace kafkalint
