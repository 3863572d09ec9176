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

  <artifactId>detent-engine-modules</artifactId>
  <packaging>pom</packaging>
  <description>The messaging engine.</description>

  <modules>
    <module>authority</module>
    <module>wire</module>
    <module>core</module>
    <module>store</module>
    <module>store-jdbc</module>
    <module>store-raft</module>
    <module>admin</module>
    <module>runtime</module>
    <module>console</module>
    <module>logging</module>
    <module>metrics</module>
    <module>server</module>
  </modules>
</project>
