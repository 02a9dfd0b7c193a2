<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.latchkey</groupId>
    <artifactId>quality</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fuzzers</artifactId>
  <name>Latchkey fuzzers</name>
  <description>Fuzz targets for the parsers of queries, patterns and feeds.</description>

  <dependencies>
    <dependency>
      <groupId>dev.latchkey</groupId>
      <artifactId>index-lucene</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.latchkey</groupId>
      <artifactId>feeds-xml</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Runs one fuzz target in a JVM of its own. See docs/fuzzing.md. -->
    <profile>
      <id>fuzz</id>
      <activation>
        <property>
          <name>fuzz</name>
        </property>
      </activation>
      <properties>
        <fuzz.seconds>180</fuzz.seconds>
        <fuzz.resources>${project.basedir}/src/test/resources/fuzz/${fuzz}</fuzz.resources>
        <fuzz.seeds>${fuzz.resources}</fuzz.seeds>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.build.directory}/fuzz/${fuzz}</workingDirectory>
                  <classpathScope>test</classpathScope>
                  <arguments>
                    <argument>-Xmx256m</argument>
                    <argument>-XX:-OmitStackTraceInFastThrow</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>com.code_intelligence.jazzer.Jazzer</argument>
                    <argument>--target_class=dev.latchkey.fuzz.${fuzz}Fuzzer</argument>
                    <argument>--instrumentation_includes=dev.latchkey.**${path.separator}com.google.re2j.Parser${path.separator}com.ctc.wstx.**</argument>
                    <!-- Patterns are regular expressions on purpose. -->
                    <argument>--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection</argument>
                    <argument>--reproducer_path=${project.build.directory}/fuzz</argument>
                    <argument>-max_total_time=${fuzz.seconds}</argument>
                    <argument>-timeout=10</argument>
                    <argument>-dict=${fuzz.resources}.dict</argument>
                    <!-- New inputs go to the first folder. -->
                    <argument>.</argument>
                    <argument>${fuzz.resources}</argument>
                    <argument>${fuzz.seeds}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
