#include "resolve/settings/naming.h"

#include <algorithm>

namespace kafkalint {

bool NameElement::IsIndex() const { return indexed && text.find_first_not_of("0123456789") == std::string::npos; }

bool IsBelow(std::string_view uniform_name, std::string_view uniform_prefix) {
  return uniform_name.size() > uniform_prefix.size() && uniform_name.starts_with(uniform_prefix) &&
         uniform_name[uniform_prefix.size()] == '.';
}

std::string Dotted(std::span<const NameElement> name) {
  std::string dotted;
  for (const NameElement& element : name) dotted += (dotted.empty() ? "" : ".") + element.text;
  return dotted;
}

}  // namespace kafkalint
