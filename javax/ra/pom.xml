<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.detent</groupId>
    <artifactId>detent-javax-modules</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>detent-ra-javax</artifactId>
  <description>The JCA 1.7 adapter. Its archive, target/detent-javax.rar, is this module's artifact of type rar.</description>

  <properties>
    <original>${project.basedir}/../../ra/target/rar</original>
    <renamed>${project.build.directory}/rar</renamed>
    <archive>${project.build.directory}/detent-javax.rar</archive>
  </properties>

  <dependencies>
    <dependency>
      <!-- Only so that the original is built first. -->
      <groupId>dev.detent</groupId>
      <artifactId>detent-ra</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- Only so that the client, which the tests read too, is built first. -->
      <groupId>dev.detent</groupId>
      <artifactId>detent-jms-javax</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>javax.jms</groupId>
      <artifactId>javax.jms-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>javax.resource</groupId>
      <artifactId>javax.resource-api</artifactId>
      <version>1.7.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <extraJars>
            <extraJar>${original}/detent-ra.jar</extraJar>
          </extraJars>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${renamed}" />
                <copy todir="${renamed}">
                  <fileset dir="${original}" excludes="detent-ra.jar" />
                </copy>
                <copy file="${project.build.directory}/${project.build.finalName}.jar" tofile="${renamed}/detent-ra.jar" />
                <replace file="${renamed}/META-INF/ra.xml" encoding="UTF-8">
                  <replacefilter token="https://jakarta.ee/xml/ns/jakartaee" value="http://xmlns.jcp.org/xml/ns/javaee" />
                  <replacefilter token="connector_2_1.xsd" value="connector_1_7.xsd" />
                  <replacefilter token='version="2.1"' value='version="1.7"' />
                  <replacefilter token="Jakarta Messaging 3.1" value="JMS 2.0" />
                  <replacefilter token="jakarta." value="javax." />
                </replace>
                <delete file="${archive}" />
                <jar destfile="${archive}" basedir="${renamed}" compress="false" />
                <attachartifact file="${archive}" type="rar" />
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The tests of the built archives. On unless -Dtest picks tests. -->
      <id>archive-tests</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.5.6</version>
            <configuration>
              <systemPropertyVariables>
                <client>${project.basedir}/../client/target/detent-jms-javax-${project.version}.jar</client>
              </systemPropertyVariables>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
