#pragma once

#include "model/application.h"

namespace kafkalint {

/// A mounted settings file whose content is not known, most often a Secret, outranks the program's own files. It is
/// taken to hold addresses and logins, so those that the program's files give become unknown.
void DoubtWhatMountsReplace(Application& application);

}  // namespace kafkalint
