#include "kafka/broker/image_start.h"

namespace kafkalint {

bool ImageStart::Has(std::string_view variable) const {
  const Value value = Get(variable);
  return value.certainty != Certainty::kUnknown && value.text.find_first_not_of(kHole) != std::string::npos;
}

bool ImageStart::Omits(std::string_view variable) const {
  return variables.Find(variable) == nullptr && variables.visibility() != Visibility::kOpen;
}

bool ImageStart::Lacks(std::string_view variable) const {
  const Value value = Get(variable);
  return Omits(variable) || (value.certainty == Certainty::kKnown && value.text.empty());
}

Value ImageStart::Get(std::string_view variable) const {
  const Setting* found = variables.Find(variable);
  return found != nullptr ? found->value : Value();
}

}  // namespace kafkalint
