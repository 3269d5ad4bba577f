package kafkalint.micronaut;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsReporter;

/** A client that names it under `metric.reporters` hands it the settings that it was given. */
public final class Spy implements MetricsReporter {
  static final List<Map<String, String>> SEEN = new CopyOnWriteArrayList<>();

  @Override
  public void configure(Map<String, ?> given) {
    Map<String, String> settings = new TreeMap<>();
    given.forEach((key, value) -> settings.put(key, text(value)));
    SEEN.add(settings);
  }

  private static String text(Object value) {
    if (value instanceof List<?> items) {
      return String.join(",", items.stream().map(Spy::text).toList());
    }
    return value instanceof Class<?> type ? type.getName() : String.valueOf(value);
  }

  @Override
  public void init(List<KafkaMetric> metrics) {}

  @Override
  public void metricChange(KafkaMetric metric) {}

  @Override
  public void metricRemoval(KafkaMetric metric) {}

  @Override
  public void close() {}
}
