<?xml version="1.0" encoding="UTF-8"?>
<ejb-jar xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
  <enterprise-beans>
    <message-driven>
      <ejb-name>Relay</ejb-name>
      <ejb-class>dev.detent.bench.server.Relay</ejb-class>
      <messaging-type>jakarta.jms.MessageListener</messaging-type>
      <transaction-type>Container</transaction-type>
      <activation-config>
        @properties@
      </activation-config>
    </message-driven>
  </enterprise-beans>
</ejb-jar>
