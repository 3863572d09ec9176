package com.example.invoicing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.detent.junit.DetentTest;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import org.junit.jupiter.api.Test;

@DetentTest
class InvoiceBeanTest {
    @Test
    void anInvoiceNamesItsOrder(JMSContext context) throws JMSException {
        InvoiceBean bean = new InvoiceBean();
        bean.context = context;
        Queue orders = context.createQueue("orders");
        context.createProducer().send(orders, "10 bolts");
        Message order = context.createConsumer(orders).receiveNoWait();

        bean.onMessage(order);

        Message invoice =
                context.createConsumer(context.createQueue("invoices")).receiveNoWait();
        assertEquals("Invoice for 10 bolts", invoice.getBody(String.class));
        assertEquals(order.getJMSMessageID(), invoice.getJMSCorrelationID());
    }
}
