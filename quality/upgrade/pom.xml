<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.latchkey</groupId>
    <artifactId>quality</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>upgrade</artifactId>
  <name>Latchkey upgrade tests</name>
  <description>An appliance with every kind of source as the first release stored it, and the tests that it opens whole. The tests of the command and of servers use them too.</description>

  <properties>
    <module.name>dev.latchkey.upgrade</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.latchkey</groupId>
      <artifactId>index-lucene</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.latchkey</groupId>
      <artifactId>feeds-xml</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.latchkey</groupId>
      <artifactId>index-fixtures</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>${junit.version}</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>${assertj.version}</version>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
