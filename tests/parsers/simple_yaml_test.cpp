#include "parsers/document/simple_yaml.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "support/same_yaml.h"

namespace kafkalint {
namespace {

constexpr std::string_view kSample = R"(# first
a:
  b-c: ${X:y:9}  # why
  "d": 'e f'
  g:
  - h: ~
    i: [j, "k", {l: m:1}]
  - - -1
  -
    n:
  q: |
    r

     s
  t:
    {}
  u: "v\"\n" 
---
- o
  p
- >-
  w
  x
- 'y''z'
)";

TEST(SimpleYaml, TakesTheUsualForms) {
  EXPECT_TRUE(ScanSimpleYaml(kSample));
  EXPECT_TRUE(ReadsAsYamlCppDoes(kSample));
}

TEST(SimpleYaml, AKeyThatStartsLikeNullIsNotTheValueAboveIt) {
  for (const char* text : {"a:\n~}:", "a:\nnull, b: c", "a:\nnull#b: c"}) EXPECT_TRUE(ReadsAsYamlCppDoes(text)) << text;
}

TEST(SimpleYaml, LeavesTheRestToYamlCpp) {
  for (const char* text : {"a: &b c", "a: |+\n  b\n", "a: b\n\n  c", R"(a: "\x41")", "a: b: c", "a: [b,\n c]"}) {
    EXPECT_FALSE(ScanSimpleYaml(text)) << text;
  }
}

TEST(SimpleYaml, AgreesWithYamlCppOnRandomEdits) {
  constexpr auto kPieces =
      std::to_array<std::string_view>({"",  " ", "  ", "\n",  "- ",   "-",    ":",   ": ", "#",    " #",      ",", "[",
                                       "]", "{", "}",  "'",   "\"",   "null", "---", "?",  "@",    "<<",      "x", "é",
                                       "%", "*", "\\", "...", "\n  ", "\n- ", "|",   ">",  "|-\n", "\x05\x06"});
  std::mt19937 random(1);
  int simple = 0;
  for (int round = 0; round < 6000; ++round) {
    std::string text(kSample);
    for (std::size_t edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      const std::size_t length = random() % 3;
      text.replace(at, length, kPieces.at(random() % kPieces.size()));
    }
    if (!ScanSimpleYaml(text)) continue;
    ++simple;
    ASSERT_TRUE(ReadsAsYamlCppDoes(text)) << text;
  }
  EXPECT_GT(simple, 300);
}

}  // namespace
}  // namespace kafkalint
