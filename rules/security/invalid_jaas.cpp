#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/classes.h"
#include "kafka/jaas.h"
#include "kafka/values.h"
#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/owner.h"
#include "rules/support/security.h"

namespace kafkalint::invalid_jaas {
namespace {

struct Login {
  std::string_view mechanism;
  std::string_view module;
};

constexpr std::string_view kPlainModule = "org.apache.kafka.common.security.plain.PlainLoginModule";
constexpr std::string_view kScramModule = "org.apache.kafka.common.security.scram.ScramLoginModule";
constexpr Login kLogins[] = {{"PLAIN", kPlainModule},
                             {"SCRAM-SHA-512", kScramModule},
                             {"SCRAM-SHA-256", kScramModule},
                             {"OAUTHBEARER", "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule"},
                             {"GSSAPI", "com.sun.security.auth.module.Krb5LoginModule"},
                             {"AWS_MSK_IAM", "software.amazon.msk.auth.iam.IAMLoginModule"}};

const Login* FindLogin(std::string_view Login::* field, std::string_view text) {
  const auto* found = std::ranges::find(kLogins, text, field);
  return found == std::end(kLogins) ? nullptr : found;
}

bool HasOwnHandler(const Owner& owner) {
  return owner.settings->Find("sasl.login.class") != nullptr ||
         owner.settings->Find("sasl.client.callback.handler.class") != nullptr;
}

void CheckMechanism(const Owner& owner, const Effective& mechanism, Findings& findings) {
  if (!IsStated(mechanism) || !mechanism.value.IsKnown() ||
      FindLogin(&Login::mechanism, mechanism.value.text) != nullptr)
    return;
  if (mechanism.Is("")) {
    findings.push_back(AtValue(*mechanism.setting, Severity::kError,
                               fmt::format("sasl.mechanism is empty, so {}", owner.Failure()), "name the mechanism"));
    return;
  }
  if (IsQuoted(mechanism.value.text)) return;
  std::vector<std::string_view> names;
  for (const Login& login : kLogins) names.push_back(login.mechanism);
  const std::string written = ReplaceAll(Upper(mechanism.value.text), "SASL_", "");
  if (const auto nearest = NearestWord(written == "PLAINTEXT" ? "PLAIN" : written, names)) {
    findings.push_back(
        AtValue(*mechanism.setting, Severity::kWarning,
                fmt::format("{} is not one of Kafka's mechanisms, so the login fails", Describe(mechanism)),
                fmt::format("did you mean {}?", *nearest)));
    findings.back().fix = ValueFix(*mechanism.setting, {.meant = std::string(*nearest)}, Severity::kWarning);
  }
}

/// Whether it reported a module that does not go with the mechanism.
bool CheckModule(const Owner& owner, const Effective& jaas, const JaasLine& line, Findings& findings) {
  const Effective mechanism = owner.Get("sasl.mechanism");
  const Login* named = FindLogin(&Login::module, line.module);
  const Login* needed = mechanism.value.IsKnown() ? FindLogin(&Login::mechanism, mechanism.value.text) : nullptr;
  if (named == nullptr || needed == nullptr || named->module == needed->module) return false;
  if (HasOwnHandler(owner) && !mechanism.IsDefault()) return false;
  // Both modules hand over a name and a password, and the JDK itself has a client for PLAIN.
  const bool works = needed->module == kPlainModule && named->module == kScramModule;
  findings.push_back(AtSettings(
      owner, {&mechanism, &jaas}, works ? Severity::kWarning : Severity::kError,
      fmt::format("{} does not go with {}, so {}", Describe(mechanism), AfterLast(line.module, '.'),
                  works ? "the password is sent as it is and SCRAM is not used" : owner.Name() + " cannot log in"),
      fmt::format("set sasl.mechanism to {}{}", named->mechanism,
                  named->module == kScramModule ? " or SCRAM-SHA-256" : "")));
  return true;
}

void CheckCredentials(const Owner& owner, const Setting& jaas, const JaasLine& line, Findings& findings) {
  if (!line.complete || HasOwnHandler(owner) || (line.module != kPlainModule && line.module != kScramModule)) return;
  for (const std::string_view option : {"username", "password"}) {
    if (line.Find(option) != nullptr) continue;
    findings.push_back(AtValue(jaas, Severity::kWarning,
                               fmt::format("sasl.jaas.config has no {} option, so the login fails", option),
                               fmt::format(R"(add {}="...", in lower case)", option)));
    return;
  }
}

void CheckLine(const Owner& owner, const Effective& jaas, Findings& findings) {
  const JaasLine line = ParseJaas(jaas.value.text);
  std::optional<Refusal> refusal = line.refusal;
  std::optional<Fix> fix = refusal ? ValueFix(*jaas.setting, *refusal, Severity::kError) : std::nullopt;
  if (!refusal && !line.module.empty()) {
    refusal = CheckClassName(line.module, ClassKind::kLoginModule, owner.release);
    if (refusal) refusal->problem = "names a login module that " + refusal->problem;
    const Setting module = {.key = "the login module", .value = Value::Known(line.module, jaas.value.span)};
    if (refusal) fix = ValueFix(module, *refusal, Severity::kError);
  }
  if (refusal) {
    findings.push_back(AtValue(*jaas.setting, Severity::kError,
                               fmt::format("sasl.jaas.config {}, so {}", refusal->problem, owner.Failure()),
                               refusal->remedy));
    findings.back().fix = std::move(fix);
  } else if (!CheckModule(owner, jaas, line, findings)) {
    CheckCredentials(owner, *jaas.setting, line, findings);
  }
}

void CheckSource(const Owner& owner, const Protocol& protocol, Findings& findings) {
  if (!owner.IsClosed() || MayHaveJaasFile(*owner.application) || owner.settings->Find("sasl.login.class") != nullptr)
    return;
  // The login may be set for just the clients that the application starts.
  const auto has_login = [](const Client& other) { return other.settings.Find("sasl.jaas.config") != nullptr; };
  if (owner.client->usage != Usage::kUsed && std::ranges::any_of(owner.application->clients, has_login)) return;
  findings.push_back(AtSettings(owner, {&protocol.setting}, Severity::kWarning,
                                fmt::format("{} needs a login, and {} has no sasl.jaas.config and no known JAAS file",
                                            Describe(protocol.setting), owner.Name()),
                                "set sasl.jaas.config, or start the JVM with -Djava.security.auth.login.config"));
}

/// Whole values that something else fills in. The parser deals with stand-ins within a line.
bool IsReadable(const Effective& jaas) {
  return IsStated(jaas) &&
         !(IsStandIn(jaas.value) && !Contains(jaas.value.text, " ") && !Contains(jaas.value.text, "LoginModule"));
}

void CheckBroker(const Owner& owner, Findings& findings) {
  for (const Setting& setting : *owner.settings) {
    if (!setting.key.ends_with(".sasl.jaas.config") || !IsReadable({setting.key, setting.value, &setting})) continue;
    // An image writes its variables to a .properties file, where a backslash continues the line.
    const std::string text = ReplaceAll(ReplaceAll(setting.value.text, "\\\n", " "), "\\ ", " ");
    if (const auto refusal = ParseJaas(ReplaceAll(text, "\\\"", "\"")).refusal) {
      findings.push_back(
          AtValue(setting, Severity::kWarning,
                  fmt::format("{} {}, so the broker does not start with that listener", setting.key, refusal->problem),
                  refusal->remedy));
      findings.back().fix = ValueFix(setting, *refusal, Severity::kWarning);
    }
  }
}

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.role == Role::kBroker) CheckBroker(owner, findings);
  const Protocol protocol = ProtocolOf(owner);
  if (owner.client == nullptr || !protocol.sasl || FindAdminGap(owner)) return;
  CheckMechanism(owner, owner.Get("sasl.mechanism"), findings);
  const Effective jaas = owner.Get("sasl.jaas.config");
  if (IsReadable(jaas)) CheckLine(owner, jaas, findings);
  if (jaas.IsNull()) CheckSource(owner, protocol, findings);
}

/// A library without JAAS takes the user's name as a setting, which its default mechanism may ignore.
void CheckUserName(const Owner& owner, Findings& findings) {
  if (owner.UsesConfigDef() || !ProtocolOf(owner).sasl) return;
  const Effective mechanism = owner.Get("sasl.mechanism");
  const Effective user = owner.Get("sasl.username");
  if (!IsStated(user) || !mechanism.IsDefault() || !mechanism.Is("GSSAPI") || FindAdminGap(owner)) return;
  findings.push_back(AtSettings(
      owner, {&user, &mechanism}, Severity::kWarning,
      fmt::format("sasl.username does not go with {}, so {} tries Kerberos instead", Describe(mechanism), owner.Name()),
      "set sasl.mechanism to PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512"));
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings);
  CheckOwners(system, CheckUserName, findings, Reach::kAll);
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-jaas",
    .severity = Severity::kError,
    .summary = "A SASL login is malformed, missing, or does not fit its mechanism.",
    .why = R"(`sasl.jaas.config` holds one login module, a flag, options as `name="value"`, and a semicolon. A
missing semicolon, commas or colons between options, or an unquoted value that is not a plain word stop the client
from being created. So does a module that does not go with `sasl.mechanism`, whose default is GSSAPI (Kerberos) and
not PLAIN.

These are warnings: SASL with no known login, since a JAAS file may be given to the JVM; a login without a user
name or password; a near miss of a mechanism's name; and bad syntax in a broker's login for one listener. Findings
never show what the login says.

librdkafka has no JAAS. A `sasl.username` beside its default mechanism, which is GSSAPI too, is a warning.)",
    .exception = "java.lang.IllegalArgumentException: JAAS config entry not terminated by semi-colon",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SASL_PLAINTEXT
sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \
  username="app" password="app-secret"
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SASL_PLAINTEXT
sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \
  username="app" password="app-secret";
)",
    .check = Check,
};

}  // namespace kafkalint::invalid_jaas
