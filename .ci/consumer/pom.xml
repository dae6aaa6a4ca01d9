<?xml version="1.0" encoding="UTF-8"?>
<!-- A user's project, which .ci/packages builds outside the checkout. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>acme</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <repositories>
    <repository>
      <id>ovdsl</id>
      <url>${ovdsl.repository}</url>
    </repository>
  </repositories>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.ovdsl</groupId>
        <artifactId>ov-bom</artifactId>
        <version>${ovdsl.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-dsl</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.ovdsl</groupId>
              <artifactId>ov-processor</artifactId>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Without this, the dependencies are what building and exporting need. -->
    <profile>
      <id>runtime</id>
      <dependencies>
        <dependency>
          <groupId>dev.ovdsl</groupId>
          <artifactId>ov-runtime</artifactId>
        </dependency>
        <dependency>
          <groupId>dev.ovdsl</groupId>
          <artifactId>ov-natives</artifactId>
          <classifier>${platform}</classifier>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
