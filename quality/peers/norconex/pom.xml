<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.latchkey</groupId>
    <artifactId>peers</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>peer-norconex</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.latchkey</groupId>
      <artifactId>peer-sink</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.norconex.collectors</groupId>
      <artifactId>norconex-collector-http</artifactId>
      <version>2.9.1</version>
      <exclusions>
        <!-- It is not on Maven Central, and HTML does not need it. -->
        <exclusion>
          <groupId>edu.ucar</groupId>
          <artifactId>jj2000</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
