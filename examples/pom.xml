<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Builds all three. Each of them also stands alone. -->
  <groupId>com.example</groupId>
  <artifactId>examples</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <modules>
    <module>plain-jms</module>
    <module>spring-boot</module>
    <module>mdb</module>
  </modules>
</project>
