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

  <artifactId>ov-runtime</artifactId>
  <description>Java bindings to the OpenVINO runtime, over its C API.</description>

  <properties>
    <ovdsl.module>dev.ovdsl.runtime</ovdsl.module>
    <!-- A fixed, resident heap and no optimising compiler, so that the soak test sees only the runtime grow. -->
    <ovdsl.test.jvm>-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xms192m -Xmx192m -XX:+AlwaysPreTouch</ovdsl.test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-ops</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-natives</artifactId>
      <classifier>${ovdsl.platform}</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
