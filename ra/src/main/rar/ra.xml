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
  </resourceadapter>
</connector>
