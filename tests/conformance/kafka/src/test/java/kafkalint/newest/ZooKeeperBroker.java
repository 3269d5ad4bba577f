package kafkalint.newest;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import kafkalint.harness.Broker;
import kafkalint.harness.Suite;

/** A broker of a release without KRaft, and its ZooKeeper, both on loopback. */
final class ZooKeeperBroker implements AutoCloseable {
  final String address = Broker.freeAddress();

  private final Path folder = Suite.newFolder();
  private final List<Process> processes = new ArrayList<>();

  ZooKeeperBroker(String release) throws Exception {
    String zooKeeper = Broker.freeAddress();
    Files.writeString(
        folder.resolve("zoo.cfg"),
        """
        dataDir=zookeeper
        clientPortAddress=127.0.0.1
        clientPort=%s
        admin.enableServer=false
        """
            .formatted(zooKeeper.split(":")[1]));
    Files.writeString(
        folder.resolve("server.properties"),
        """
        zookeeper.connect=%s
        zookeeper.connection.timeout.ms=120000
        zookeeper.session.timeout.ms=60000
        listeners=PLAINTEXT://%s
        log.dirs=data
        log.cleaner.enable=false
        group.initial.rebalance.delay.ms=0
        offsets.topic.num.partitions=1
        offsets.topic.replication.factor=1
        transaction.state.log.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        """
            .formatted(zooKeeper, address));
    // The ZooKeeper that came with these releases does not run on Java 17.
    String newer = Broker.classPath(Broker.OLD_RELEASE).strip();
    String client =
        Arrays.stream(newer.split(File.pathSeparator))
            .filter(jar -> jar.contains("zookeeper") || jar.contains("netty"))
            .collect(Collectors.joining(File.pathSeparator));
    try {
      start(newer, "org.apache.zookeeper.server.ZooKeeperServerMain", "zoo.cfg", "binding to port");
      start(client + File.pathSeparator + Broker.classPath(release).strip(), "kafka.Kafka", "server.properties",
          "[KafkaServer id=1001] started");
    } catch (Exception failure) {
      close();
      throw failure;
    }
  }

  private void start(String classPath, String main, String settings, String sign) throws Exception {
    Path log = folder.resolve(settings + ".log");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m", "-cp", classPath, main, settings)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    processes.add(process);
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
    while (!Files.readString(log).contains(sign)) {
      if (process.waitFor(200, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline) {
        throw new IllegalStateException(Files.readString(log));
      }
    }
  }

  @Override
  public void close() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
