<?xml version="1.0" encoding="UTF-8"?>
<!-- For Open Liberty. -->
<ejb-jar-bnd xmlns="http://websphere.ibm.com/xml/ns/javaee" version="1.2">
  <message-driven name="InvoiceBean">
    <jca-adapter activation-spec-binding-name="jms/beans"/>
  </message-driven>
</ejb-jar-bnd>
