<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- For its linters. The parent does not list this folder, so that no user's build fetches the peers. -->
  <parent>
    <groupId>dev.latchkey</groupId>
    <artifactId>quality</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>peers</artifactId>
  <packaging>pom</packaging>
  <description>Drivers of other crawlers for the benchmark, each with a class path of its own.</description>

  <modules>
    <module>sink</module>
    <module>webmagic</module>
    <module>norconex</module>
  </modules>

  <properties>
    <!-- The peers run on the versions that they name. -->
    <enforcer.skip>true</enforcer.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
