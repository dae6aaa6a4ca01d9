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

  <artifactId>ov-cli</artifactId>
  <description>The ovdsl command.</description>

  <properties>
    <ovdsl.module>dev.ovdsl.cli</ovdsl.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-models</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.ovdsl</groupId>
      <artifactId>ov-natives</artifactId>
      <classifier>${ovdsl.platform}</classifier>
      <scope>runtime</scope>
      <!-- The machine that builds must not choose the platform of those who depend on this. -->
      <optional>true</optional>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <finalName>ovdsl-${project.version}</finalName>
                  <descriptors>
                    <descriptor>src/archive/assembly.xml</descriptor>
                  </descriptors>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
