#include "linter/fix/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <span>

#include "linter/files/git.h"
#include "linter/files/line_diff.h"
#include "linter/secrets/secrets.h"
#include "linter/terminal.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// A line that is not changed may hold a secret. `git apply` needs one after each hunk, and none before it.
constexpr std::size_t kContext = 1;

/// As Printable, but a patch needs its tabs.
std::string PrintableWithTabs(std::string_view text) {
  std::vector<std::string> pieces;
  for (const std::string_view piece : Split(text, '\t')) pieces.push_back(Printable(piece));
  return Join(pieces, "\t");
}

class DiffPrinter {
 public:
  DiffPrinter(const FixedFile& file, bool color, std::ostream& out)
      : file_(file),
        before_(LinesWithEndings(file.before.text)),
        after_(LinesWithEndings(file.after.text)),
        color_(color),
        out_(out) {}

  bool Print(const std::string& base) {
    const std::string path =
        base.empty() ? file_.shown_path : std::filesystem::path(file_.path).lexically_relative(base).string();
    // Without this line, git takes the path to start at the working folder.
    if (!base.empty())
      out_ << Styled(Printable(fmt::format("diff --git a/{0} b/{0}", path)), Style::kBold, color_) << '\n';
    // A tab ends a name with spaces in it.
    const std::string name = Printable(path) + (Contains(path, " ") ? "\t" : "");
    out_ << Styled("--- a/" + name, Style::kBold, color_) << '\n'
         << Styled("+++ b/" + name, Style::kBold, color_) << '\n';
    const std::vector<Difference> differences = CompareLines(before_, after_);
    for (auto first = differences.begin(); first != differences.end();) {
      auto last = std::next(first);
      while (last != differences.end() && last->old_begin - std::prev(last)->old_end <= kContext) ++last;
      PrintHunk({first, last});
      first = last;
    }
    return exact_;
  }

 private:
  void PrintHunk(std::span<const Difference> differences) {
    const std::size_t below = std::min(kContext, before_.size() - differences.back().old_end);
    // Lines that are added at the end have only the one before them to go by.
    const std::size_t above = below == 0 && differences.front().old_begin == before_.size() && !before_.empty() ? 1 : 0;
    const auto range = [&](std::size_t begin, std::size_t end) {
      return fmt::format("{},{}", begin - above + 1, end - begin + above + below);
    };
    out_ << Styled(fmt::format("@@ -{} +{} @@", range(differences.front().old_begin, differences.back().old_end),
                               range(differences.front().new_begin, differences.back().new_end)),
                   Style::kCyan, color_)
         << '\n';
    std::size_t at = differences.front().old_begin - above;
    for (const Difference& difference : differences) {
      PrintLines(' ', at, difference.old_begin);
      PrintLines('-', difference.old_begin, difference.old_end);
      PrintLines('+', difference.new_begin, difference.new_end);
      at = difference.old_end;
    }
    PrintLines(' ', at, at + below);
  }

  void PrintLines(char sign, std::size_t begin, std::size_t end) {
    const GuardedText& source = sign == '+' ? file_.after : file_.before;
    for (std::size_t i = begin; i < end; ++i) {
      std::string_view line = (sign == '+' ? after_ : before_)[i];
      const std::string_view ending = line.ends_with("\r\n") ? "\r\n" : line.ends_with('\n') ? "\n" : "";
      line.remove_suffix(ending.size());
      const auto offset = static_cast<std::size_t>(line.data() - source.text.data());
      const std::string shown = PrintableWithTabs(Mask(source.text, source.hidden, offset, offset + line.size()));
      exact_ = exact_ && shown == line;
      out_ << Styled(sign + shown, sign == '+' ? Style::kGreen : Style::kRed, color_ && sign != ' ')
           << (ending.empty() ? "\n\\ No newline at end of file\n" : ending);
    }
  }

  const FixedFile& file_;
  std::vector<std::string_view> before_;
  std::vector<std::string_view> after_;
  bool color_;
  std::ostream& out_;
  bool exact_ = true;
};

}  // namespace

std::string BaseOfDiff(std::span<const FixedFile> files) {
  if (std::ranges::none_of(files, [](const FixedFile& file) { return file.shown_path.starts_with("../"); })) return "";
  std::string_view base = Folder(files.front().path);
  for (const FixedFile& file : files) {
    while (!base.empty() && !IsInside(file.path, base)) base = Folder(base);
  }
  return WorkTreeOf(std::string(base)).value_or(base.empty() ? "/" : std::string(base));
}

bool WriteDiff(const FixedFile& file, const std::string& base, bool color, std::ostream& out) {
  return DiffPrinter(file, color, out).Print(base);
}

}  // namespace kafkalint
