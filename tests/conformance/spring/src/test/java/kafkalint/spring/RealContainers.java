package kafkalint.spring;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.errors.WakeupException;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Lets a context's containers start on consumers that connect to nothing, and tells what each container then does. */
final class RealContainers implements BeanPostProcessor, SmartLifecycle {
  /** `settings` are those of its first consumer. They, and all after `threads`, are null where it does not start. */
  record Seen(
      Set<String> topics,
      String pattern,
      String group,
      boolean assignsManually,
      boolean isShareGroup,
      Integer threads,
      String ackMode,
      Boolean batch,
      Map<String, Object> settings) {}

  private final ApplicationContext context;
  private final Map<MessageListenerContainer, Map<String, Object>> settings = new LinkedHashMap<>();

  RealContainers(ApplicationContext context) {
    this.context = context;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof KafkaAdmin admin) {
      admin.setAutoCreate(false);
    }
    return bean;
  }

  @Override
  public int getPhase() {
    return Integer.MIN_VALUE;
  }

  @Override
  public void start() {
    for (var container : context.getBean(KafkaListenerEndpointRegistry.class).getAllListenerContainers()) {
      Map<String, Object> first = new TreeMap<>();
      settings.put(container, first);
      String name = isShare(container) ? "shareConsumerFactory" : "consumerFactory";
      Object real = read(container, name);
      ReflectionUtils.setField(field(container, name), container, isShare(container) ? shareFactory(real, first) : factory(real, first));
    }
  }

  @Override
  public void stop() {}

  @Override
  public boolean isRunning() {
    return false;
  }

  List<Seen> containers() {
    List<Seen> all = new ArrayList<>();
    settings.forEach((container, first) -> all.add(describe(container, first)));
    return all;
  }

  /** What the KafkaAdmin would create. */
  @SuppressWarnings("unchecked")
  Collection<NewTopic> topics() {
    Method method = ReflectionUtils.findMethod(KafkaAdmin.class, "newTopics");
    method.setAccessible(true);
    return (Collection<NewTopic>) ReflectionUtils.invokeMethod(method, context.getBean(KafkaAdmin.class));
  }

  private static Seen describe(MessageListenerContainer container, Map<String, Object> first) {
    ContainerProperties properties = container.getContainerProperties();
    Set<String> topics = new TreeSet<>(properties.getTopics() != null ? List.of(properties.getTopics()) : List.of());
    boolean assigns = properties.getTopicPartitions() != null;
    if (assigns) {
      Arrays.stream(properties.getTopicPartitions()).forEach(partition -> topics.add(partition.getTopic()));
    }
    String pattern = properties.getTopicPattern() != null ? properties.getTopicPattern().pattern() : null;
    if (!container.isRunning()) {
      return new Seen(topics, pattern, container.getGroupId(), assigns, isShare(container), 0, null, null, null);
    }
    String group = (String) first.get("group.id");
    if (isShare(container)) {
      return new Seen(topics, pattern, group, assigns, true, ((List<?>) read(container, "consumers")).size(), null, null, first);
    }
    List<?> children = ((ConcurrentMessageListenerContainer<?, ?>) container).getContainers();
    Object consumer = read(children.get(0), "listenerConsumer");
    Object ackMode = Boot.MAJOR < 3 ? properties.getAckMode() : read(consumer, "ackMode");
    return new Seen(topics, pattern, group, assigns, false, children.size(), ackMode.toString(), (Boolean) read(consumer, "isBatchListener"), first);
  }

  private static boolean isShare(MessageListenerContainer container) {
    return container.getClass().getSimpleName().startsWith("Share");
  }

  private static Object factory(Object real, Map<String, Object> first) {
    return new DefaultKafkaConsumerFactory<Object, Object>(((ConsumerFactory<?, ?>) real).getConfigurationProperties()) {
      @Override
      @SuppressWarnings("unchecked")
      protected Consumer<Object, Object> createRawConsumer(Map<String, Object> settings) {
        if (first.isEmpty()) {
          first.putAll(settings);
        }
        return (Consumer<Object, Object>) idleConsumer(Consumer.class);
      }
    };
  }

  /** Only Spring Kafka 4 has the type. */
  @SuppressWarnings("unchecked")
  private static Object shareFactory(Object real, Map<String, Object> first) {
    Class<?> type = ClassUtils.resolveClassName("org.springframework.kafka.core.ShareConsumerFactory", null);
    return proxy(
        type,
        (self, method, arguments) -> {
          if (!method.getName().equals("createShareConsumer")) {
            return method.invoke(real, arguments);
          }
          first.putAll((Map<String, Object>) type.getMethod("getConfigurationProperties").invoke(real));
          first.compute("group.id", (key, own) -> arguments[0] != null ? arguments[0] : own);
          return idleConsumer(method.getReturnType());
        });
  }

  /** Its poll waits for a wakeup. */
  private static Object idleConsumer(Class<?> type) {
    Semaphore wakeups = new Semaphore(0);
    return proxy(
        type,
        (self, method, arguments) -> {
          if (method.getName().equals("wakeup")) {
            wakeups.release();
          } else if (method.getName().equals("poll")) {
            wakeups.tryAcquire(isShareConsumer(type) ? 20 : 60_000, TimeUnit.MILLISECONDS);
            if (!isShareConsumer(type)) {
              throw new WakeupException();
            }
            return ConsumerRecords.empty();
          }
          Class<?> result = method.getReturnType();
          return Map.<Class<?>, Object>of(Map.class, Map.of(), Set.class, Set.of(), long.class, 0L, int.class, 0, boolean.class, false).get(result);
        });
  }

  private static boolean isShareConsumer(Class<?> type) {
    return type != Consumer.class;
  }

  private static Object proxy(Class<?> type, InvocationHandler handler) {
    return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
  }

  private static Field field(Object owner, String name) {
    Field field = ReflectionUtils.findField(owner.getClass(), name);
    field.setAccessible(true);
    return field;
  }

  static Object read(Object owner, String name) {
    return ReflectionUtils.getField(field(owner, name), owner);
  }
}
