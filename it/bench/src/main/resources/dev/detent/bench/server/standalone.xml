<?xml version="1.0" encoding="UTF-8"?>
<!-- Only what a message-driven bean needs: no web server, no management interface, no clustering. -->
<server xmlns="urn:jboss:domain:community:20.0">
  <extensions>
    <extension module="org.jboss.as.connector"/>
    <extension module="org.jboss.as.ee"/>
    <extension module="org.jboss.as.ejb3"/>
    <extension module="org.jboss.as.naming"/>
    <extension module="org.jboss.as.transactions"/>
    <extension module="org.wildfly.extension.bean-validation"/>
    <extension module="org.wildfly.extension.elytron"/>
  </extensions>
  <!-- These favour Artemis, whose adapter alone needs two phases, and makes a call for each timeout. -->
  <system-properties>
    <property name="ObjectStoreEnvironmentBean.objectStoreType" value="com.arjuna.ats.internal.arjuna.objectstore.VolatileStore"/>
    <property name="ObjectStoreEnvironmentBean.volatileStoreSupportAllObjUids" value="true"/>
    <property name="JTAEnvironmentBean.xaTransactionTimeoutEnabled" value="false"/>
  </system-properties>
  <profile>
    <subsystem xmlns="urn:jboss:domain:bean-validation:1.0"/>
    <subsystem xmlns="urn:jboss:domain:ee:6.0">
      <global-modules>
        <module name="jakarta.jms.api"/>
        <module name="org.slf4j"/>
      </global-modules>
    </subsystem>
    <subsystem xmlns="urn:jboss:domain:ejb3:10.0">
      <mdb>
        <resource-adapter-ref resource-adapter-name="adapter"/>
        <bean-instance-pool-ref pool-name="beans"/>
      </mdb>
      <pools>
        <bean-instance-pools>
          <strict-max-pool name="beans" max-pool-size="@concurrency@"/>
        </bean-instance-pools>
      </pools>
      <!-- No bean starts without a timer service. -->
      <timer-service thread-pool-name="timers" default-data-store="timers">
        <data-stores>
          <file-data-store name="timers" path="timers" relative-to="jboss.server.data.dir"/>
        </data-stores>
      </timer-service>
      <thread-pools>
        <thread-pool name="timers">
          <max-threads count="1"/>
        </thread-pool>
      </thread-pools>
    </subsystem>
    <subsystem xmlns="urn:wildfly:elytron:18.0"/>
    <subsystem xmlns="urn:jboss:domain:jca:6.0">
      <archive-validation enabled="false"/>
      <bean-validation enabled="true"/>
      <default-workmanager>
        <short-running-threads>
          <core-threads count="50"/>
          <queue-length count="50"/>
          <max-threads count="50"/>
        </short-running-threads>
        <long-running-threads>
          <core-threads count="50"/>
          <queue-length count="50"/>
          <max-threads count="50"/>
        </long-running-threads>
      </default-workmanager>
      <cached-connection-manager/>
    </subsystem>
    <subsystem xmlns="urn:jboss:domain:naming:2.0"/>
    <subsystem xmlns="urn:jboss:domain:resource-adapters:7.1">
      <resource-adapters>
        <resource-adapter id="adapter">
          <archive>adapter.rar</archive>
          <transaction-support>XATransaction</transaction-support>
          @properties@
          <connection-definitions>
            <connection-definition class-name="@managedFactory@" jndi-name="@factory@" pool-name="bench">
              <xa-pool>
                <max-pool-size>@concurrency@</max-pool-size>
                <!-- A wrapper would hide from each adapter that the send and the delivery can share one branch. -->
                <wrap-xa-resource>false</wrap-xa-resource>
              </xa-pool>
              <recovery no-recovery="true"/>
            </connection-definition>
          </connection-definitions>
        </resource-adapter>
      </resource-adapters>
    </subsystem>
    <subsystem xmlns="urn:jboss:domain:transactions:6.0">
      <core-environment node-identifier="bench">
        <process-id>
          <uuid/>
        </process-id>
      </core-environment>
      <recovery-environment socket-binding="recovery" status-socket-binding="status"/>
      <object-store path="tx-object-store" relative-to="jboss.server.data.dir"/>
    </subsystem>
  </profile>
  <interfaces>
    <interface name="loopback">
      <inet-address value="127.0.0.1"/>
    </interface>
  </interfaces>
  <!-- The transactions subsystem must name these, but does not open them. -->
  <socket-binding-group name="sockets" default-interface="loopback">
    <socket-binding name="recovery" port="0"/>
    <socket-binding name="status" port="0"/>
  </socket-binding-group>
  <deployments>
    <deployment name="adapter.rar" runtime-name="adapter.rar">
      <fs-archive path="adapter.rar" relative-to="jboss.server.base.dir"/>
    </deployment>
    <deployment name="relay.jar" runtime-name="relay.jar">
      <fs-archive path="relay.jar" relative-to="jboss.server.base.dir"/>
    </deployment>
  </deployments>
</server>
