package kafkalint.spring;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import kafkalint.harness.Suite;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.Resource;
import org.springframework.util.ClassUtils;

/** Starts the release of Spring Boot under test on a project's folder. */
final class Boot {
  static final int MAJOR = Integer.parseInt(Suite.RELEASE.substring(0, 1));
  /** The binders change Boot's defaults merely by being there, so most tests hide them. */
  static final String BINDERS = "spring-cloud|spring-integration|spring-boot-integration";

  static {
    System.setProperty("org.springframework.boot.logging.LoggingSystem", "none");
  }

  @EnableAutoConfiguration
  static class Everything {}

  private final ProjectLoader loader;
  private final List<Class<?>> sources = new ArrayList<>();
  private Consumer<GenericApplicationContext> beans = context -> {};

  /** Spring finds no factories or auto-configurations in the jars whose path matches `hiddenJars`. */
  Boot(String hiddenJars, Class<?>... sources) {
    this.loader = new ProjectLoader(Pattern.compile(hiddenJars));
    this.sources.addAll(List.of(sources));
  }

  static Class<?> kafkaAutoConfiguration() {
    String where = MAJOR < 4 ? "autoconfigure.kafka" : "kafka.autoconfigure";
    return ClassUtils.resolveClassName("org.springframework.boot." + where + ".KafkaAutoConfiguration", null);
  }

  /** A pom on the release under test, with spring-kafka and these artifacts of Spring Cloud. */
  static String pom(String... cloudArtifacts) {
    String entry = "<dependency><groupId>org.springframework.%s</groupId><artifactId>%s</artifactId></dependency>";
    StringBuilder dependencies =
        new StringBuilder(
            MAJOR < 4 ? entry.formatted("kafka", "spring-kafka") : entry.formatted("boot", "spring-boot-starter-kafka"));
    for (String artifact : cloudArtifacts) {
      dependencies.append(entry.formatted("cloud", artifact));
    }
    return """
        <project><parent><groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-starter-parent</artifactId><version>%s</version></parent>
        <artifactId>app</artifactId><dependencies>%s</dependencies></project>
        """
        .formatted(Suite.RELEASE, dependencies);
  }

  Boot withBeans(Consumer<GenericApplicationContext> registrar) {
    beans = registrar;
    return this;
  }

  /** Compiles all Java files below a folder onto the class path. */
  Boot withClassesIn(Path folder) throws IOException {
    Path classes = Suite.newFolder();
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-parameters", "-nowarn", "-d", classes.toString()));
    javaFilesIn(folder).forEach(file -> arguments.add(file.toString()));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
      throw new AssertionError("the example does not compile");
    }
    loader.addClasses(classes);
    return this;
  }

  private static List<Path> javaFilesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().endsWith(".java")).toList();
    }
  }

  /** Compiles the project's sources and makes its components beans. */
  Boot withCodeOf(Path project) throws Exception {
    Path root = project.resolve("src/main/java");
    withClassesIn(root);
    for (Path file : javaFilesIn(root)) {
      if (Files.readString(file).contains("@Component")) {
        // As in a real application, they come before the auto-configuration.
        sources.add(0, loader.loadClass(root.relativize(file).toString().replace(".java", "").replace('/', '.')));
      }
    }
    return this;
  }

  ClassLoader classLoader() {
    return loader;
  }

  /** Runs as if in `project`, with its resources on the class path and with these variables alone. */
  ConfigurableApplicationContext start(Path project, Map<String, String> variables, String... arguments) {
    loader.resources = project.resolve("src/main/resources");
    DefaultResourceLoader resources =
        new DefaultResourceLoader(loader) {
          @Override
          public Resource getResource(String location) {
            return super.getResource(location.replaceFirst("^file:(?!/)", "file:" + project + "/"));
          }
        };
    SpringApplication application = new SpringApplication(resources, sources.toArray(Class[]::new));
    application.setEnvironment(
        new StandardEnvironment() {
          @Override
          public Map<String, Object> getSystemEnvironment() {
            return new HashMap<>(variables);
          }
        });
    application.setDefaultProperties(
        Map.of(
            "spring.main.banner-mode", "off",
            "spring.main.log-startup-info", "false",
            "spring.main.register-shutdown-hook", "false",
            "spring.main.web-application-type", "none"));
    application.addInitializers(context -> beans.accept((GenericApplicationContext) context));
    ClassLoader outer = ClassUtils.overrideThreadContextClassLoader(loader);
    try {
      return application.run(arguments);
    } finally {
      ClassUtils.overrideThreadContextClassLoader(outer);
    }
  }

  /** One loader serves many projects in turn, as Spring caches its reflection by loader. */
  private static final class ProjectLoader extends URLClassLoader {
    private final Pattern hiddenJars;
    private Path resources;

    ProjectLoader(Pattern hiddenJars) {
      super(new URL[0], Boot.class.getClassLoader());
      this.hiddenJars = hiddenJars;
    }

    void addClasses(Path folder) throws IOException {
      addURL(folder.toUri().toURL());
    }

    @Override
    public URL findResource(String name) {
      try {
        Path file = resources.resolve(name);
        return Files.exists(file) ? file.toUri().toURL() : super.findResource(name);
      } catch (IOException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      List<URL> found = Collections.list(super.getResources(name));
      found.removeIf(url -> hiddenJars.matcher(url.getPath()).find());
      return Collections.enumeration(found);
    }
  }
}
