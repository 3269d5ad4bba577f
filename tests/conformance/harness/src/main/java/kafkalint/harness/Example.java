package kafkalint.harness;

import java.io.IOException;
import java.io.StringReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** A small project: the text of each file by its path. */
public record Example(Map<String, String> files) {
  private static final Pattern BROKER_ADDRESS = Pattern.compile("[\\w.-]+:\\d?909\\d\\b");

  public static Example of(String path, String text) {
    return new Example(Map.of(path, text));
  }

  /** The text of the one file whose path ends with `suffix`. */
  public String text(String suffix) {
    List<String> paths = files.keySet().stream().filter(path -> path.endsWith(suffix)).toList();
    if (paths.size() != 1) {
      throw new AssertionError("expected one file ending in " + suffix + " among " + files.keySet());
    }
    return files.get(paths.get(0));
  }

  /** The one file whose path ends with `suffix`, as java.util.Properties reads it. */
  public Properties properties(String suffix) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text(suffix)));
    return properties;
  }

  /** The example's one .properties file as a client's settings, pointed at `address`. */
  public Properties clientSettings(String address) throws IOException {
    Properties properties = properties(".properties");
    properties.put("bootstrap.servers", address);
    return properties;
  }

  /** A copy in which every broker address (a host with a port such as 9092 or 29093) is `address`. */
  public Example withBrokersAt(String address) {
    Map<String, String> copy = new TreeMap<>(files);
    copy.replaceAll((path, text) -> BROKER_ADDRESS.matcher(text).replaceAll(Matcher.quoteReplacement(address)));
    return new Example(copy);
  }

  /** A copy in which the file has `text` at its end, and which has that file. */
  public Example with(String path, String text) {
    Map<String, String> copy = new TreeMap<>(files);
    copy.merge(path, text, String::concat);
    return new Example(copy);
  }

  public Example replace(String target, String replacement) {
    Map<String, String> copy = new TreeMap<>(files);
    copy.replaceAll((path, text) -> text.replace(target, replacement));
    return new Example(copy);
  }

  /** Compiles the Java files against the test's class path, and returns a loader of them and of the resources. */
  public URLClassLoader compile() throws IOException {
    Path folder = write();
    Path classes = Files.createDirectories(folder.resolve("src/main/resources"));
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-parameters", "-d", classes.toString()));
    files.keySet().stream().filter(path -> path.endsWith(".java")).forEach(path -> arguments.add(folder + "/" + path));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
      throw new AssertionError("the example does not compile");
    }
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  /** Compiles the example and runs a class's main method, throwing what that throws. */
  public void runMain(String className) throws Exception {
    try (URLClassLoader loader = compile()) {
      loader.loadClass(className).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    }
  }

  /** Writes the files to a new folder and returns it. */
  public Path write() throws IOException {
    Path folder = Suite.newFolder();
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    return folder;
  }
}
