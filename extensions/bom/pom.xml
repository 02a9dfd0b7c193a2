<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.latchkey</groupId>
    <artifactId>latchkey-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bom</artifactId>
  <packaging>pom</packaging>

  <name>Latchkey bill of materials</name>
  <description>One version for all of Latchkey's modules.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>crawl-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>crawl-auth</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>crawl-smb</artifactId>
        <version>${project.version}</version>
      </dependency>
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
        <artifactId>testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>connector-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>connector-cmis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>connector-ldap</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>connector-sharepoint</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>render-chromium</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>serve-http</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>state-postgres</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>index-opensearch</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.latchkey</groupId>
        <artifactId>command</artifactId>
        <version>${project.version}</version>
      </dependency>
      <!-- jCIFS-ng names an older one, which breaks Tika's bcpkix. -->
      <dependency>
        <groupId>org.bouncycastle</groupId>
        <artifactId>bcprov-jdk18on</artifactId>
        <version>${bouncycastle.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
