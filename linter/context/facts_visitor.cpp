#include <optional>

#include "linter/context/facts.h"
#include "linter/context/facts_fields.h"

namespace kafkalint {
namespace {

class Walker {
 public:
  explicit Walker(const FactsVisitor& visitor) : visitor_(visitor) {}

  void operator()(const char* /*key*/, auto& member) const { Walk(member); }

  template <typename T>
  void Walk(T& part) const {
    if constexpr (requires { facts::Fields(*this, part); }) facts::Fields(*this, part);
  }
  template <typename T>
  void Walk(std::vector<T>& items) const {
    for (T& item : items) Walk(item);
  }
  template <typename T>
  void Walk(std::optional<T>& part) const {
    if (part) Walk(*part);
  }
  void Walk(Settings& settings) const {
    for (Setting& setting : settings) Walk(setting);
  }
  void Walk(Value& value) const {
    if (visitor_.value) visitor_.value(value);
    Walk(value.span);
  }
  void Walk(Span& span) const {
    if (visitor_.span && span.InSource()) visitor_.span(span);
  }

 private:
  const FactsVisitor& visitor_;
};

}  // namespace

void Visit(Exported& exported, const FactsVisitor& visitor) { Walker(visitor).Walk(exported); }

void Visit(ExportedProgram& program, const FactsVisitor& visitor) { Walker(visitor).Walk(program); }

}  // namespace kafkalint
