package kafkalint.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes @KafkaListener, @RetryableTopic and their builders at random, for the release under test. */
final class RandomAnnotations {
  private final RandomFiles choose;
  private final Map<String, String> properties;
  /** The names of the beans that a listener may ask for. */
  final List<String> factories = new ArrayList<>();

  final List<String> postProcessors = new ArrayList<>();
  final List<String> topics = new ArrayList<>();
  /** Batches rule out retry topics and the RECORD ack mode. */
  final boolean hasBatches;

  private int names;

  /** `properties` gets those that the placeholders need. */
  RandomAnnotations(RandomFiles choose, Map<String, String> properties) {
    this.choose = choose;
    this.properties = properties;
    hasBatches = choose.oneIn(6);
  }

  String name(String stem) {
    return stem + names++;
  }

  String topic() {
    topics.add(name("topic"));
    return topics.get(topics.size() - 1);
  }

  String ackMode() {
    return choose.pick("MANUAL|MANUAL_IMMEDIATE|TIME|COUNT|BATCH" + (hasBatches ? "" : "|RECORD"));
  }

  /** A string that Spring resolves to `text`. */
  String spelt(String text) {
    String key = name("app.key");
    return switch (choose.pick("plain|plain|plain|plain|set|default|spel")) {
      case "set" -> {
        properties.put(key, text);
        yield "\"${" + key + "}\"";
      }
      case "default" -> "\"${" + key + ":" + text + "}\"";
      case "spel" -> "\"#{'" + text + "'}\"";
      default -> '"' + text + '"';
    };
  }

  String listener() {
    List<String> attributes = options();
    attributes.add(subscription(true));
    return "@KafkaListener(" + String.join(", ", attributes) + ")";
  }

  /** One that retry topics can serve. */
  String listenerOfNames() {
    List<String> attributes = options();
    attributes.add(subscription(false));
    return "@KafkaListener(" + String.join(", ", attributes) + ")";
  }

  String repeatedListeners() {
    if (choose.oneIn(4)) {
      String twice = "@KafkaListener(topics = \"%s\", groupId = \"twice\")".formatted(topic());
      return twice + "\n" + twice;
    }
    return choose.pick("%s\n%s|@KafkaListeners({%s, %s})").formatted(listener(), listener());
  }

  /** No pattern, where a RetryTopicConfiguration bean is there to refuse it. */
  boolean allowsPatterns = true;

  private String subscription(boolean mayBePattern) {
    return switch (choose.pick("one|one|one|one|two|split|pattern|assigned|assigned")) {
      case "two" -> "topics = {%s, %s}".formatted(spelt(topic()), spelt(topic()));
      case "split" -> "topics = \"#{'%s,%s'.split(',')}\"".formatted(topic(), topic());
      case "pattern" ->
          mayBePattern && allowsPatterns ? "topicPattern = " + spelt(name("pattern") + ".*") : subscription(false);
      case "assigned" -> "topicPartitions = {" + assignment() + (choose.oneIn(3) ? ", " + assignment() : "") + "}";
      default -> "topics = " + spelt(topic());
    };
  }

  private String assignment() {
    String partitions = choose.pick("\"0\"|{\"0\", \"1\"}|\"0-2\"|\"0-1, 1, 3\"");
    String offset = ", partitionOffsets = @PartitionOffset(partition = \"%s\", initialOffset = \"0\")";
    return "@TopicPartition(topic = %s, partitions = %s%s)"
        .formatted(spelt(topic()), partitions, choose.oneIn(3) ? offset.formatted(choose.pick("*|4-5")) : "");
  }

  /** All attributes but what it reads. */
  List<String> options() {
    List<String> attributes = new ArrayList<>();
    if (choose.oneIn(3)) {
      attributes.add("id = " + spelt(name("id")));
      sometimes(attributes, 3, "idIsGroup = " + choose.pick("true|false"));
    }
    sometimes(attributes, 3, "groupId = " + (choose.oneIn(8) ? "\"${app.unset:}\"" : spelt(name("group"))));
    sometimes(attributes, 2, "concurrency = " + spelt(choose.pick("1|2|3|4")));
    sometimes(attributes, 5, "clientIdPrefix = " + spelt(name("prefix")));
    sometimes(attributes, 15, "autoStartup = " + spelt(choose.pick("true|false")));
    sometimes(attributes, 3, "properties = {" + property() + ", " + property() + "}");
    if (hasBatches) {
      sometimes(attributes, 2, "batch = " + spelt(choose.pick("true|false")));
    }
    if (Boot.MAJOR > 3) {
      sometimes(attributes, 5, "ackMode = " + spelt(choose.pick("MANUAL|manual_immediate|time")));
    }
    if (!factories.isEmpty()) {
      String factory = choose.pick(factories);
      sometimes(attributes, 2, "containerFactory = " + (choose.oneIn(4) ? "\"#{@" + factory + "}\"" : spelt(factory)));
    }
    if (!postProcessors.isEmpty()) {
      sometimes(attributes, 2, "containerPostProcessor = " + spelt(choose.pick(postProcessors)));
    }
    return attributes;
  }

  private String property() {
    return '"'
        + choose.pick(
            "max.poll.records=7|max.poll.records:8|fetch.min.bytes 9|fetch.min.bytes = ${app.unset:10}|group.id=written"
                + "|client.id=written|# max.poll.records=1|auto.offset.reset=none\\n fetch.max.wait.ms=11"
                + "|own.key==1|enable.auto.commit=false")
        + '"';
  }

  String retryable() {
    List<String> attributes = new ArrayList<>();
    sometimes(attributes, 2, "attempts = " + spelt(choose.pick("1|2|3|4|5")));
    sometimes(attributes, 2, (Boot.MAJOR < 4 ? "backoff = @org.springframework.retry.annotation.Backoff" : "backOff = @BackOff") + backOff());
    sometimes(attributes, 3, "numPartitions = " + spelt(choose.pick("1|2|4")));
    sometimes(attributes, 6, "replicationFactor = " + spelt(choose.pick("-1|3")));
    sometimes(attributes, 5, "autoCreateTopics = " + spelt(choose.pick("true|false")));
    sometimes(attributes, 4, "retryTopicSuffix = " + spelt(".again"));
    sometimes(attributes, 4, "dltTopicSuffix = " + spelt(".dead"));
    sometimes(attributes, 3, "dltStrategy = DltStrategy." + choose.pick("NO_DLT|FAIL_ON_ERROR"));
    sometimes(attributes, 3, "topicSuffixingStrategy = TopicSuffixingStrategy.SUFFIX_WITH_" + choose.pick("INDEX|DELAY") + "_VALUE");
    sometimes(attributes, 8, "autoStartDltHandler = " + spelt(choose.pick("true|false")));
    String reuse = choose.pick("SINGLE_TOPIC|MULTIPLE_TOPICS");
    if (Boot.MAJOR < 3) {
      sometimes(attributes, 3, "fixedDelayTopicStrategy = FixedDelayStrategy." + reuse);
    } else {
      sometimes(attributes, 2, "sameIntervalTopicReuseStrategy = SameIntervalTopicReuseStrategy." + reuse);
      sometimes(attributes, 3, "concurrency = " + spelt(choose.pick("1|2")));
      sometimes(attributes, 8, "exceptionBasedDltRouting = @ExceptionBasedDltDestination(suffix = \"-io\", exceptions = java.io.IOException.class)");
    }
    if (!factories.isEmpty()) {
      sometimes(attributes, 3, "listenerContainerFactory = \"" + choose.pick(factories) + '"');
    }
    return "@RetryableTopic(" + String.join(", ", attributes) + ")";
  }

  private String backOff() {
    String text = Boot.MAJOR < 4 ? "Expression" : "String";
    return choose.pick(
        "(500)|(delay = 300)|(delay = 100, multiplier = 2)|(value = 100, multiplier = 1.5, maxDelay = 200)"
            + "|(delay = 20000, multiplier = 2.0)|(delay = 100, multiplier = 3, maxDelay = 300)|(delay = 100, maxDelay = 900)"
            + "|(delay%1$s = \"${app.unset:250}\", multiplier%1$s = \"2\")".formatted(text)
            + (Boot.MAJOR < 4 ? "|(delay = 100, multiplier = 2, random = true)" : "|(delay = 100, multiplier = 2, jitter = 9)"));
  }

  /** The calls on a RetryTopicConfigurationBuilder. */
  String retrySteps() {
    List<String> steps = new ArrayList<>();
    sometimes(steps, 2, ".maxAttempts(" + choose.pick("1|2|4") + ")");
    sometimes(steps, 2, choose.pick(".fixedBackOff(700)|.noBackoff()|.exponentialBackoff(100, 2, 300)"));
    sometimes(steps, 3, ".suffixTopicsWithIndexValues()");
    sometimes(steps, 3, Boot.MAJOR < 3 ? ".useSingleTopicForFixedDelays()" : ".useSingleTopicForSameIntervals()");
    sometimes(steps, 4, choose.pick(".retryTopicSuffix(\"-later\")|.dltSuffix(\"-never\")|.doNotConfigureDlt()"));
    sometimes(steps, 3, choose.pick(".doNotAutoCreateRetryTopics()|.autoCreateTopicsWith(3, (short) 2)"));
    sometimes(steps, 2, choose.pick(".includeTopic(\"%s\")|.excludeTopics(List.of(\"%s\"))").formatted(choose.pick(topics)));
    if (Boot.MAJOR > 2) {
      sometimes(steps, 3, ".concurrency(2)");
    }
    if (!factories.isEmpty()) {
      sometimes(steps, 4, ".listenerFactory(\"" + choose.pick(factories) + "\")");
    }
    return String.join("", steps);
  }

  void sometimes(List<String> list, int oneIn, String item) {
    if (choose.oneIn(oneIn)) {
      list.add(item);
    }
  }
}
