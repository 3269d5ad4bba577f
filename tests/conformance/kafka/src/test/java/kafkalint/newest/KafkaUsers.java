package kafkalint.newest;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.yaml.snakeyaml.Yaml;

/** Writes a Strimzi KafkaUser, and turns one into the ACLs that its operator would create. */
final class KafkaUsers {
  static final String CLUSTER =
      """
      apiVersion: kafka.strimzi.io/v1
      kind: Kafka
      metadata: {name: shop}
      spec:
        kafka:
          authorization: {type: simple}
      """;

  private KafkaUsers() {}

  /** Each grant is "OPERATION TYPE NAME". A name that ends with a star is a prefix, and "!Read" denies. */
  static String withGrants(List<String> grants) {
    return """
        apiVersion: kafka.strimzi.io/v1
        kind: KafkaUser
        metadata:
          name: %s
          labels: {strimzi.io/cluster: shop}
        spec:
          authentication: {type: scram-sha-512}
          authorization:
            type: simple
            acls: [%s]
        """
        .formatted(SecuredBroker.USER, grants.stream().map(KafkaUsers::rule).collect(Collectors.joining(",\n      ")));
  }

  private static String rule(String grant) {
    String[] words = grant.split(" ");
    return "{resource: {type: %s, name: %s, patternType: %s}, operations: [%s], type: %s}"
        .formatted(
            words[1],
            words[2].replace("*", ""),
            words[2].endsWith("*") ? "prefix" : "literal",
            words[0].replace("!", ""),
            words[0].startsWith("!") ? "deny" : "allow");
  }

  @SuppressWarnings("unchecked")
  static List<AclBinding> aclsOf(String yaml) {
    Map<String, Map<String, Map<String, Object>>> user = new Yaml().load(yaml);
    List<AclBinding> acls = new ArrayList<>();
    for (var rule : (List<Map<String, Object>>) user.get("spec").get("authorization").get("acls")) {
      var resource = (Map<String, String>) rule.get("resource");
      var pattern =
          new ResourcePattern(
              ResourceType.fromString(resource.get("type").replace("Id", "_id")),
              resource.get("name"),
              "prefix".equals(resource.get("patternType")) ? PatternType.PREFIXED : PatternType.LITERAL);
      var permission = "deny".equals(rule.get("type")) ? AclPermissionType.DENY : AclPermissionType.ALLOW;
      for (String operation : (List<String>) rule.get("operations")) {
        var entry = new AccessControlEntry("User:" + SecuredBroker.USER, "*", AclOperation.fromString(operation), permission);
        acls.add(new AclBinding(pattern, entry));
      }
    }
    return acls;
  }
}
