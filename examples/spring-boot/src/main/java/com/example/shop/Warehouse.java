package com.example.shop;

import org.springframework.jms.annotation.JmsListener;
import org.springframework.stereotype.Component;

@Component
public class Warehouse {
    /** What it returns goes to the order's JMSReplyTo. */
    @JmsListener(destination = "orders")
    public String ship(String goods) {
        return "Shipping " + goods;
    }
}
