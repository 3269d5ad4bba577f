#include <array>

#include "languages/c/language.h"
#include "languages/csharp/language.h"
#include "languages/go/language.h"
#include "languages/javascript/language.h"
#include "languages/jvm/language.h"
#include "languages/python/language.h"
#include "languages/rust/language.h"

namespace kafkalint {

std::span<const Language* const> Languages() {
  static constexpr std::array kAll = {&jvm::kLanguage,    &python::kLanguage, &go::kLanguage,        &c::kLanguage,
                                      &csharp::kLanguage, &rust::kLanguage,   &javascript::kLanguage};
  return kAll;
}

}  // namespace kafkalint
