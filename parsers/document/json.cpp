#include <nlohmann/json.hpp>
#include <utility>

#include "parsers/document/reading.h"
#include "parsers/document/scalar_source.h"

namespace kafkalint {
namespace {

using Json = nlohmann::json;

/// The parser reports each token in order but not its place, so a cursor follows it through the text.
class JsonTreeBuilder : public Json::json_sax_t {
 public:
  JsonTreeBuilder(Source& source, std::vector<Node>& roots) : source_(source), roots_(roots), at_(source.Start()) {}

  bool null() override { return Add({.span = NextToken()}); }
  bool boolean(bool /*value*/) override { return AddAsWritten(); }
  bool number_integer(number_integer_t /*value*/) override { return AddAsWritten(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return AddAsWritten(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return AddAsWritten(); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return Open(Node::Kind::kMap); }
  bool start_array(std::size_t /*size*/) override { return Open(Node::Kind::kList); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool string(string_t& value) override {
    const Span span = NextToken();
    return Add(source_.Scalar(std::move(value), span.begin, span.end, true));
  }

  bool key(string_t& value) override {
    open_.back().children.push_back({.key = std::move(value), .key_span = NextToken()});
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
    // The message reads "[id] parse error at ... - CAUSE; last read: 'TEXT'; ...".
    const std::string_view message = error.what();
    const std::size_t dash = message.find(" - ");
    std::string_view cause = dash == std::string_view::npos ? "a number is too large" : message.substr(dash + 3);
    cause = cause.substr(0, cause.find("; last read"));
    roots_.clear();
    source_.FailSyntax("invalid JSON: " + std::string(cause), position == 0 ? 0 : position - 1);
  }

 private:
  Span NextToken() {
    while (source_.At(at_ = source_.Skip(" \t\r\n,:", at_)) == '/') {
      at_ = source_.At(at_ + 1) == '*' ? source_.text().find("*/", at_ + 2) + 2 : source_.Find("\r\n", at_);
    }
    const std::size_t begin = at_;
    if (source_.At(begin) == '"') {
      at_ = QuotedEnd(source_, begin).value_or(begin + 1);
    } else {
      const bool is_bracket = std::string_view("[]{}").find(source_.At(begin)) != std::string_view::npos;
      at_ = is_bracket ? begin + 1 : source_.Find(" \t\r\n,]}/", begin);
    }
    return source_.Between(begin, at_);
  }

  bool AddAsWritten() {
    const Span span = NextToken();
    return Add(source_.Scalar(std::string(source_.text().substr(span.begin, at_ - span.begin)), span.begin, at_));
  }

  bool Open(Node::Kind kind) {
    open_.push_back({.kind = kind, .span = NextToken()});
    if (open_.size() > kMostNesting) source_.FailNesting(at_ - 1);
    return true;
  }

  bool Close() {
    Node done = std::move(open_.back());
    open_.pop_back();
    done.span.end = NextToken().end;
    return Add(std::move(done));
  }

  bool Add(Node node) {
    source_.Admit(open_.size(), node.span.begin);
    if (open_.empty() || open_.back().IsList()) {
      (open_.empty() ? roots_ : open_.back().children).push_back(std::move(node));
      return true;
    }
    Node& entry = open_.back().children.back();
    node.key = std::move(entry.key);
    node.key_span = entry.key_span;
    entry = std::move(node);
    return true;
  }

  Source& source_;
  std::vector<Node>& roots_;
  std::vector<Node> open_;
  std::size_t at_;
};

}  // namespace

void ReadJson(Source& source, std::vector<Node>& roots) {
  if (source.Skip(" \t\r\n", source.Start()) == source.text().size()) return;
  JsonTreeBuilder builder(source, roots);
  Json::sax_parse(WithoutStrayBytes(source.text()), &builder, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
}

}  // namespace kafkalint
