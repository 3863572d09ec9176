<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.detent</groupId>
    <artifactId>detent-it-modules</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>detent-databases</artifactId>
  <description>Runs the installed PostgreSQL or MariaDB, for the tests and the benchmark.</description>

  <dependencies>
    <dependency>
      <groupId>dev.detent</groupId>
      <artifactId>detent-fixtures</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- CI builds while it installs programs, holds this lock meanwhile, and writes to it on success. All tests that need a program come after this module. -->
      <id>installing</id>
      <activation>
        <property>
          <name>installer.lock</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>require-installed-programs</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>flock</executable>
                  <arguments>
                    <argument>${installer.lock}</argument>
                    <argument>grep</argument>
                    <argument>-q</argument>
                    <argument>installed</argument>
                    <argument>${installer.lock}</argument>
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
