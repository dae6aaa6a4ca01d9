<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ovdsl</groupId>
    <artifactId>ovdsl-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ov-dsl</artifactId>
  <description>Fluent tensors, einx notation, control flow, layers, weight files, server export and drawings.</description>

  <properties>
    <ovdsl.module>dev.ovdsl.dsl</ovdsl.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-ops</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <!-- Lays out the drawings. Its dist/dagre.min.js holds its own dependencies. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>dagre</artifactId>
      <version>0.8.4</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-natives</artifactId>
      <classifier>${ovdsl.platform}</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- For .ci/fuzz: the tests' class path, with Jazzer. -->
    <profile>
      <id>fuzz</id>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/fuzz.classpath</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
