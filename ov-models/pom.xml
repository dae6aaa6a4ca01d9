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

  <artifactId>ov-models</artifactId>
  <description>Published architectures written in the DSL, from a folder or a Hugging Face name.</description>

  <properties>
    <ovdsl.module>dev.ovdsl.models</ovdsl.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-dsl</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>ai.djl.huggingface</groupId>
      <artifactId>tokenizers</artifactId>
      <exclusions>
        <!-- DJL unpacks its own model zoo with this, and leaves out a module that it needs on the module path. -->
        <exclusion>
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-compress</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-natives</artifactId>
      <classifier>${ovdsl.platform}</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
