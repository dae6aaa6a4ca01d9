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

  <artifactId>ov-spark</artifactId>
  <description>Runs a model over a DataFrame on Apache Spark.</description>

  <properties>
    <ovdsl.module>dev.ovdsl.spark</ovdsl.module>
    <ovdsl.test.jvm>-XX:+UseSerialGC -XX:TieredStopAtLevel=1 @spark.options</ovdsl.test.jvm>
  </properties>

  <!-- Spark's own copies win on its class path, so the tests run on the oldest that Spark may bring. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.google.guava</groupId>
        <artifactId>guava</artifactId>
        <version>32.0.0-jre</version>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-databind</artifactId>
        <version>2.21.2</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-models</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-natives</artifactId>
      <classifier>${ovdsl.platform}</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
