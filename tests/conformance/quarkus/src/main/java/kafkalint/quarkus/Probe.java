package kafkalint.quarkus;

import io.quarkus.arc.ClientProxy;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import io.smallrye.reactive.messaging.kafka.KafkaConnector;
import io.smallrye.reactive.messaging.kafka.KafkaConsumer;
import io.smallrye.reactive.messaging.kafka.KafkaProducer;
import io.smallrye.reactive.messaging.kafka.impl.KafkaSource;
import io.vertx.core.json.Json;
import jakarta.inject.Inject;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.reactive.messaging.spi.Connector;

/** Prints what the clients of each channel got, once the application has started. It is not analysed. */
@QuarkusMain
public class Probe implements QuarkusApplication {
  @Inject KafkaClientService clients;

  @Inject
  @Connector("smallrye-kafka")
  KafkaConnector connector;

  @Override
  public int run(String... arguments) throws ReflectiveOperationException {
    Map<String, Object> channels = new TreeMap<>();
    for (String channel : clients.getConsumerChannels()) {
      List<KafkaConsumer<Object, Object>> consumers = clients.getConsumers(channel);
      KafkaConsumer<Object, Object> first = consumers.get(0);
      channels.put(
          channel, Map.of("clients", consumers.size(), "settings", first.configuration(), "topics", topicsOf(channel)));
    }
    for (String channel : clients.getProducerChannels()) {
      KafkaProducer<Object, Object> producer = clients.getProducer(channel);
      channels.put(channel, Map.of("clients", 1, "settings", producer.configuration()));
    }
    System.out.println("\nCHANNELS " + Json.encode(channels));
    // An orderly end would wait for the broker.
    Runtime.getRuntime().halt(0);
    return 0;
  }

  private Object topicsOf(String channel) throws ReflectiveOperationException {
    for (Object source : (List<?>) field(KafkaConnector.class, "sources", ClientProxy.unwrap(connector))) {
      if (((KafkaSource<?, ?>) source).getChannel().equals(channel)) {
        return field(KafkaSource.class, "topics", source);
      }
    }
    throw new IllegalStateException("no source for " + channel);
  }

  private static Object field(Class<?> type, String name, Object holder) throws ReflectiveOperationException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(holder);
  }
}
