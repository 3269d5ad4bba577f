package kafkalint.newest;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalint.harness.Broker;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AclBinding;

/** A broker with the authorizer on. Clients of its PLAINTEXT listener are ANONYMOUS, and may do nothing. */
record SecuredBroker(Broker broker, Admin root) {
  /** It logs in with SCRAM-SHA-512, and has no ACL of its own. */
  static final String USER = "billing";

  static final String PASSWORD = "billing-secret";

  private static final String ROOT_LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required"
          + " username=\"root\" password=\"root-secret\" user_root=\"root-secret\";";

  private static SecuredBroker shared;

  static synchronized SecuredBroker shared() throws Exception {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  private static SecuredBroker start() throws Exception {
    Map<String, String> settings = new HashMap<>();
    settings.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:root");
    settings.put(
        "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT");
    settings.put("inter.broker.listener.name", "SASL_PLAINTEXT");
    settings.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
    settings.put("sasl.mechanism.controller.protocol", "PLAIN");
    settings.put("listener.name.controller.plain.sasl.jaas.config", ROOT_LOGIN);
    settings.put("listener.name.sasl_plaintext.sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512");
    settings.put("listener.name.sasl_plaintext.plain.sasl.jaas.config", ROOT_LOGIN);
    settings.put(
        "listener.name.sasl_plaintext.scram-sha-512.sasl.jaas.config",
        "org.apache.kafka.common.security.scram.ScramLoginModule required;");
    settings.put("group.min.session.timeout.ms", "500");
    Broker broker = Broker.start(settings);
    Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
    Admin root = Admin.create(rootSettings(broker));
    var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    root.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(USER, scram, PASSWORD))).all().get();
    while (root.describeUserScramCredentials().users().get().isEmpty()) {
      Thread.sleep(20);
    }
    return new SecuredBroker(broker, root);
  }

  static Map<String, Object> rootSettings(Broker broker) {
    return Map.of(
        "bootstrap.servers", broker.sasl(),
        "security.protocol", "SASL_PLAINTEXT",
        "sasl.mechanism", "PLAIN",
        "sasl.jaas.config", ROOT_LOGIN);
  }

  /** Returns when the broker's own authorizer has them. */
  void grant(Collection<AclBinding> acls) throws Exception {
    root.createAcls(acls).all().get();
    for (AclBinding acl : acls) {
      while (root.describeAcls(acl.toFilter()).values().get().isEmpty()) {
        Thread.sleep(20);
      }
    }
  }
}
