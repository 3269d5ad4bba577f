#include "kafka/access/user_name.h"

#include "kafka/catalog/effective.h"
#include "kafka/jaas.h"
#include "kafka/library/client_library.h"
#include "model/text.h"

namespace kafkalint {

Value UserNameOf(const Client& client) {
  const Setting* plain = client.library->uses_config_def ? nullptr : FindSetting(client, "sasl.username");
  if (plain != nullptr) return plain->value;
  const Setting* jaas = client.settings.Find("sasl.jaas.config");
  if (jaas == nullptr) return {};
  const JaasLine line = ParseJaas(jaas->value.text);
  const JaasOption* user = line.Find("username");
  if (user == nullptr || user->value.find(kHole) != std::string::npos || Contains(user->value, "${")) return {};
  Value name = Value::Known(user->value, jaas->value.span);
  if (jaas->value.certainty == Certainty::kReplaceable) name.certainty = Certainty::kReplaceable;
  return name;
}

}  // namespace kafkalint
