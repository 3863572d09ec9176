<?xml version="1.0" encoding="UTF-8"?>
<!-- For Payara. -->
<glassfish-ejb-jar>
  <enterprise-beans>
    <ejb>
      <ejb-name>InvoiceBean</ejb-name>
      <mdb-resource-adapter>
        <resource-adapter-mid>detent</resource-adapter-mid>
      </mdb-resource-adapter>
    </ejb>
  </enterprise-beans>
</glassfish-ejb-jar>
