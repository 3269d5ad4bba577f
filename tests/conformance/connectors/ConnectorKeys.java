import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Connector;
import org.apache.kafka.connect.runtime.SinkConnectorConfig;
import org.apache.kafka.connect.runtime.SourceConnectorConfig;
import org.apache.kafka.connect.runtime.distributed.DistributedConfig;

/** Prints a line for each key of a connector's class, of "connect" or of "worker": name, default and allowed words. */
public final class ConnectorKeys {
  private ConnectorKeys() {}

  public static void main(String[] arguments) throws Exception {
    Map<String, String> rows = new TreeMap<>();
    if (arguments[0].equals("connect")) {
      add(SinkConnectorConfig.configDef(), rows);
      add(SourceConnectorConfig.configDef(), rows);
    } else if (arguments[0].equals("worker")) {
      Method config = DistributedConfig.class.getDeclaredMethod("config", Class.forName(CRYPTO));
      config.setAccessible(true);
      add((ConfigDef) config.invoke(null, Class.forName(CRYPTO).getField("SYSTEM").get(null)), rows);
    } else {
      add(((Connector) Class.forName(arguments[0]).getConstructor().newInstance()).config(), rows);
      for (Object field : (Iterable<?>) Class.forName(arguments[0] + "Config").getField("ALL_FIELDS").get(null)) {
        rows.put((String) call(field, "name"), text(call(field, "defaultValueAsString")) + "\t" + wordsOf(field));
      }
    }
    rows.forEach((key, rest) -> System.out.println(key + "\t" + rest));
  }

  private static final String CRYPTO = "org.apache.kafka.connect.runtime.distributed.Crypto";

  private static void add(ConfigDef definition, Map<String, String> rows) {
    for (ConfigDef.ConfigKey key : definition.configKeys().values()) {
      rows.put(key.name, (key.hasDefault() ? text(ConfigDef.convertToString(key.defaultValue, key.type)) : "") + "\t");
    }
  }

  private static String wordsOf(Object field) throws Exception {
    Object recommender = call(field, "recommender");
    if (recommender == null || !recommender.getClass().getSimpleName().equals("EnumRecommender")) {
      return "";
    }
    var values = recommender.getClass().getDeclaredField("validValues");
    values.setAccessible(true);
    return String.join(" ", ((List<?>) values.get(recommender)).stream().map(String::valueOf).sorted().toList());
  }

  private static Object call(Object target, String method) throws Exception {
    return target.getClass().getMethod(method).invoke(target);
  }

  private static String text(Object value) {
    return value == null ? "" : value.toString().replaceAll("\\s", " ");
  }
}
