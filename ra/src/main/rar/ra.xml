<?xml version="1.0" encoding="UTF-8"?>
<connector xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/connector_2_1.xsd"
    version="2.1" metadata-complete="true">
  <description>Jakarta Messaging 3.1, on a Detent engine in this server or elsewhere.</description>
  <display-name>Detent</display-name>
  <vendor-name>Detent</vendor-name>
  <eis-type>JMS</eis-type>
  <resourceadapter-version>@version@</resourceadapter-version>
  <resourceadapter>
    <resourceadapter-class>dev.detent.ra.DetentResourceAdapter</resourceadapter-class>
    <!-- properties of the adapter -->
    <outbound-resourceadapter>
      <connection-definition>
        <managedconnectionfactory-class>dev.detent.ra.outbound.DetentManagedConnectionFactory</managedconnectionfactory-class>
        <!-- properties of the factory -->
        <connectionfactory-interface>jakarta.jms.ConnectionFactory</connectionfactory-interface>
        <connectionfactory-impl-class>dev.detent.ra.outbound.ContainerConnectionFactory</connectionfactory-impl-class>
        <connection-interface>jakarta.jms.Connection</connection-interface>
        <connection-impl-class>dev.detent.jms.ConnectionHandle</connection-impl-class>
      </connection-definition>
      <connection-definition>
        <managedconnectionfactory-class>dev.detent.ra.outbound.DetentManagedQueueConnectionFactory</managedconnectionfactory-class>
        <!-- properties of the factory -->
        <connectionfactory-interface>jakarta.jms.QueueConnectionFactory</connectionfactory-interface>
        <connectionfactory-impl-class>dev.detent.ra.outbound.ContainerConnectionFactory</connectionfactory-impl-class>
        <connection-interface>jakarta.jms.QueueConnection</connection-interface>
        <connection-impl-class>dev.detent.jms.ConnectionHandle</connection-impl-class>
      </connection-definition>
      <connection-definition>
        <managedconnectionfactory-class>dev.detent.ra.outbound.DetentManagedTopicConnectionFactory</managedconnectionfactory-class>
        <!-- properties of the factory -->
        <connectionfactory-interface>jakarta.jms.TopicConnectionFactory</connectionfactory-interface>
        <connectionfactory-impl-class>dev.detent.ra.outbound.ContainerConnectionFactory</connectionfactory-impl-class>
        <connection-interface>jakarta.jms.TopicConnection</connection-interface>
        <connection-impl-class>dev.detent.jms.ConnectionHandle</connection-impl-class>
      </connection-definition>
      <transaction-support>XATransaction</transaction-support>
      <authentication-mechanism>
        <authentication-mechanism-type>BasicPassword</authentication-mechanism-type>
        <credential-interface>jakarta.resource.spi.security.PasswordCredential</credential-interface>
      </authentication-mechanism>
      <reauthentication-support>false</reauthentication-support>
    </outbound-resourceadapter>
    <inbound-resourceadapter>
      <messageadapter>
        <messagelistener>
          <messagelistener-type>jakarta.jms.MessageListener</messagelistener-type>
          <activationspec>
            <activationspec-class>dev.detent.ra.inbound.DetentActivationSpec</activationspec-class>
            <!-- properties of the activation -->
          </activationspec>
        </messagelistener>
      </messageadapter>
    </inbound-resourceadapter>
    <adminobject>
      <adminobject-interface>jakarta.jms.Queue</adminobject-interface>
      <adminobject-class>dev.detent.ra.outbound.AdministeredQueue</adminobject-class>
      <!-- properties of the destination -->
    </adminobject>
    <adminobject>
      <adminobject-interface>jakarta.jms.Topic</adminobject-interface>
      <adminobject-class>dev.detent.ra.outbound.AdministeredTopic</adminobject-class>
      <!-- properties of the destination -->
    </adminobject>
  </resourceadapter>
</connector>
