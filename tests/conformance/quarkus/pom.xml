<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>kafkalint</groupId>
    <artifactId>conformance</artifactId>
    <version>0</version>
  </parent>
  <artifactId>quarkus</artifactId>

  <properties>
    <!-- Maven reads this pom in the runs of other modules too, whose release is not one of Quarkus. -->
    <quarkus.release>3.20.1</quarkus.release>
    <!-- A plain class path, to which a test adds its own resources. -->
    <quarkus.package.jar.type>legacy-jar</quarkus.package.jar.type>
    <quarkus.analytics.disabled>true</quarkus.analytics.disabled>
    <quarkus.devservices.enabled>false</quarkus.devservices.enabled>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-messaging-kafka</artifactId>
      <version>${quarkus.release}</version>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-config-yaml</artifactId>
      <version>${quarkus.release}</version>
    </dependency>
    <dependency>
      <groupId>kafkalint</groupId>
      <artifactId>harness</artifactId>
      <version>0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-bom</artifactId>
        <version>${quarkus.release}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
        <version>${quarkus.release}</version>
        <executions>
          <execution>
            <phase>process-test-classes</phase>
            <goals>
              <goal>build</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
