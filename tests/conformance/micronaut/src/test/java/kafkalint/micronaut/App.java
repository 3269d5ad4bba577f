package kafkalint.micronaut;

import io.micronaut.context.ApplicationContext;
import io.micronaut.context.env.EnvironmentPropertySource;
import io.micronaut.context.env.MapPropertySource;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.ToolProvider;
import kafkalint.harness.Example;
import kafkalint.harness.Suite;

/** Starts an example on real Micronaut. It deduces no environment, so it asks no cloud's metadata service. */
final class App {
  static final String POM =
      """
      <project>
        <parent>
          <groupId>io.micronaut.platform</groupId>
          <artifactId>micronaut-parent</artifactId>
          <version>%s</version>
        </parent>
        <artifactId>program</artifactId>
      </project>
      """
          .formatted(Suite.RELEASE);

  private static final Map<Map<String, String>, ClassLoader> COMPILED = new HashMap<>();

  /** As Micronaut's own source of variables, with these in place of the process's. */
  private static final class Variables extends MapPropertySource {
    Variables(Map<String, String> variables) {
      super(EnvironmentPropertySource.NAME, variables);
    }

    @Override
    public int getOrder() {
      return EnvironmentPropertySource.POSITION;
    }

    @Override
    public PropertyConvention getConvention() {
      return PropertyConvention.ENVIRONMENT_VARIABLE;
    }
  }

  private App() {}

  static ApplicationContext start(Example example, Map<String, String> variables, String... environments)
      throws IOException {
    URL resources = example.write().resolve("src/main/resources").toUri().toURL();
    return ApplicationContext.builder(new URLClassLoader(new URL[] {resources}, classes(example)))
        .deduceEnvironment(false)
        .deduceCloudEnvironment(false)
        .environmentPropertySource(false)
        .environments(environments)
        .propertySources(new Variables(variables))
        .start();
  }

  /** Compiled by Micronaut's processor, once for all examples with the same code. */
  private static ClassLoader classes(Example example) throws IOException {
    Map<String, String> sources = new TreeMap<>(example.files());
    sources.keySet().removeIf(path -> !path.endsWith(".java"));
    if (!COMPILED.containsKey(sources)) {
      Path folder = new Example(sources).write();
      Path classes = Suite.newFolder();
      List<String> arguments = new ArrayList<>(List.of("-parameters", "-nowarn", "-d", classes.toString()));
      sources.keySet().forEach(path -> arguments.add(folder + "/" + path));
      if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
        throw new AssertionError("the example does not compile");
      }
      COMPILED.put(sources, new URLClassLoader(new URL[] {classes.toUri().toURL()}, App.class.getClassLoader()));
    }
    return COMPILED.get(sources);
  }
}
