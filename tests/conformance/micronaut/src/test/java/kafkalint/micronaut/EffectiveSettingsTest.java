package kafkalint.micronaut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.micronaut.configuration.kafka.ConsumerRegistry;
import io.micronaut.context.ApplicationContext;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Starts random applications, and holds what their clients get to what `kafkalint config` shows. */
class EffectiveSettingsTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 2);
  private static final int LAUNCHES = 10;

  static IntStream seeds() {
    return IntStream.range(0, PROGRAMS * LAUNCHES);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void clientsGetWhatKafkalintShows(int seed) throws Exception {
    RandomProject random = new RandomProject(7919L * (seed + 100));
    Map<String, String> files = new RandomProject(7919L * (seed / LAUNCHES + 1)).code();
    Map<String, String> variables = random.variables();
    List<String> environments = random.environments();
    List<String> subscriptions = new ArrayList<>();
    Spy.SEEN.clear();
    try (ServerSocket silent = new ServerSocket(0, 500, InetAddress.getByName("127.0.0.1"))) {
      hangUpOn(silent);
      files.putAll(random.resources("127.0.0.1:" + silent.getLocalPort()));
      try (ApplicationContext context = App.start(new Example(files), variables, environments.toArray(String[]::new))) {
        ConsumerRegistry consumers = context.getBean(ConsumerRegistry.class);
        consumers.getConsumerIds().forEach(id -> subscriptions.add(new TreeSet<>(consumers.getConsumerSubscription(id)).toString()));
        for (int i = 0; i < RandomProject.CLIENTS; i++) {
          send(context, context.getClassLoader().loadClass("app.Client" + i));
        }
      }
    }
    Map<String, Map<String, String>> real = new TreeMap<>();
    // Micronaut has an admin client of its own, to delete unique groups.
    Spy.SEEN.removeIf(settings -> !settings.containsKey("key.serializer") && !settings.containsKey("key.deserializer"));
    Spy.SEEN.forEach(settings -> real.put(settings.getOrDefault("probe", "none"), compared(settings)));

    JsonNode application = deployed(files, variables, environments);
    Map<String, Map<String, String>> ours = new TreeMap<>();
    for (JsonNode client : application.get("clients")) {
      Map<String, String> settings = new TreeMap<>();
      client.get("settings").properties().forEach(each -> settings.put(each.getKey(), each.getValue().path("value").asText()));
      ours.put(settings.getOrDefault("probe", "none"), compared(settings));
    }
    String input = variables + " " + environments + "\n" + String.join("\n", files.values().stream().filter(text -> !text.startsWith("package")).toList());
    assertEquals(real.keySet(), ours.keySet(), input);
    real.forEach((name, settings) -> assertEquals(settings, ours.get(name), files.get("src/main/java/app/" + name + ".java") + "\n" + input));
    Collections.sort(subscriptions);
    assertEquals(subscriptions, subscriptionsOf(application), input);
  }

  /** A producer that is closed waits for the answers to its open requests. */
  private static void hangUpOn(ServerSocket server) {
    CompletableFuture.runAsync(
        () -> {
          try {
            while (true) {
              server.accept().close();
            }
          } catch (IOException closed) {
            // The test is over.
          }
        },
        task -> new Thread(task).start());
  }

  /** The first call makes the producer, and then finds no broker. */
  private static void send(ApplicationContext context, Class<?> client) {
    Method method = client.getDeclaredMethods()[0];
    Object bean = context.getBean(client);
    Object[] arguments = Collections.nCopies(method.getParameterCount(), "text").toArray();
    assertThrows(InvocationTargetException.class, () -> method.invoke(bean, arguments));
  }

  private static Map<String, String> compared(Map<String, String> settings) {
    Map<String, String> kept = new TreeMap<>(settings);
    kept.keySet()
        .removeIf(
            key ->
                !RandomProject.CONSUMER_KEYS.containsKey(key)
                    && !RandomProject.PRODUCER_KEYS.containsKey(key)
                    && !key.endsWith("serializer")
                    && !key.equals("bootstrap.servers"));
    return kept;
  }

  private static List<String> subscriptionsOf(JsonNode application) {
    List<String> subscriptions = new ArrayList<>();
    for (JsonNode listener : application.get("listeners")) {
      Set<String> topics = new TreeSet<>();
      listener.get("topics").forEach(topic -> topics.add(topic.get("name").asText()));
      subscriptions.addAll(Collections.nCopies(listener.get("threads").asInt(), topics.toString()));
    }
    Collections.sort(subscriptions);
    return subscriptions;
  }

  private static JsonNode deployed(Map<String, String> files, Map<String, String> variables, List<String> environments)
      throws Exception {
    Map<String, String> given = new TreeMap<>(variables);
    given.put("MICRONAUT_ENVIRONMENTS", String.join(",", environments));
    Example example =
        new Example(files)
            .with("pom.xml", App.POM)
            .with("Dockerfile", "FROM java\n")
            .with("compose.yaml", "services:\n  program:\n    build: .\n    environment: " + Kafkalint.JSON.writeValueAsString(given) + "\n");
    for (JsonNode application : Kafkalint.json(example.write(), "config").get("applications")) {
      if (!application.get("workload").isNull()) {
        return application;
      }
    }
    throw new AssertionError("kafkalint sees no deployed application");
  }
}
