#pragma once

#include <vector>

#include "model/value.h"

namespace kafkalint {

struct Principal;

/// Who a client is to the brokers. Set by linking.
struct Login {
  /// The user's name, or that of the Secret which gives it away.
  Value name;
  /// All that give this user, or every user, ACLs on the client's cluster. Empty where none names the user itself.
  std::vector<const Principal*> principals;
  /// False where only the name of a key store or a fallback tells.
  bool is_firm = false;
};

}  // namespace kafkalint
