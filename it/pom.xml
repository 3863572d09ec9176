<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.detent</groupId>
    <artifactId>detent-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>detent-it-modules</artifactId>
  <packaging>pom</packaging>
  <description>Tests and benchmarks of the whole product.</description>

  <modules>
    <module>acceptance</module>
    <module>bench</module>
    <module>bridge</module>
    <module>compare</module>
    <module>console</module>
    <module>databases</module>
    <module>distribution</module>
    <module>fixtures</module>
    <module>fuzz</module>
    <module>servers</module>
    <module>simulation</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- These tests run the finished jars, which "mvn test" does not make. -->
            <id>default-test</id>
            <phase>${whole-product.phase}</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Off for the launcher, which would download all of Spring Boot's BOMs just to read this module's POM. -->
      <id>spring</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <modules>
        <module>spring</module>
      </modules>
    </profile>
  </profiles>
</project>
