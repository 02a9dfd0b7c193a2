<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- For its linters. The parent does not list this folder, so that no user's build fetches the server. -->
  <parent>
    <groupId>dev.latchkey</groupId>
    <artifactId>quality</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>opensearch-node</artifactId>
  <description>The OpenSearch node that tests and benchmarks start, with a class path of its own.</description>

  <properties>
    <opensearch.version>2.19.6</opensearch.version>
    <knn.version>2.19.1.0</knn.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.opensearch</groupId>
      <artifactId>opensearch</artifactId>
      <version>${opensearch.version}</version>
    </dependency>
    <dependency>
      <groupId>org.opensearch.plugin</groupId>
      <artifactId>transport-netty4-client</artifactId>
      <version>${opensearch.version}</version>
    </dependency>
    <dependency>
      <groupId>org.opensearch.plugin</groupId>
      <artifactId>lang-painless</artifactId>
      <version>${opensearch.version}</version>
    </dependency>
    <!-- The server calls it optional, and does not start without it. -->
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
      <version>2.25.4</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <!-- The k-NN plugin is published only as an archive of jars, which the rig adds to the class path. -->
          <execution>
            <id>unpack-knn</id>
            <phase>package</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.opensearch.plugin</groupId>
                  <artifactId>opensearch-knn</artifactId>
                  <version>${knn.version}</version>
                  <type>zip</type>
                </artifactItem>
              </artifactItems>
              <includes>*.jar</includes>
              <outputDirectory>${project.build.directory}/knn</outputDirectory>
            </configuration>
          </execution>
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
