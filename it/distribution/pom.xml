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

  <artifactId>detent-distribution-tests</artifactId>
  <description>Uses the archive, the published jars and the examples from outside the checkout.</description>

  <dependencies>
    <dependency>
      <!-- Only so that the archives are built first. -->
      <groupId>dev.detent</groupId>
      <artifactId>detent-distribution</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.detent</groupId>
      <artifactId>detent-wire</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.detent</groupId>
      <artifactId>detent-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <detent.version>${project.version}</detent.version>
            <outer.home>${maven.home}</outer.home>
            <outer.repository>${settings.localRepository}</outer.repository>
            <outer.mode>offline=${settings.offline}</outer.mode>
            <outer.user-settings>${session.request.userSettingsFile.path}</outer.user-settings>
            <outer.global-settings>${session.request.globalSettingsFile.path}</outer.global-settings>
            <!-- A first build of the examples downloads their libraries. -->
            <junit.jupiter.execution.timeout.default>15m</junit.jupiter.execution.timeout.default>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
