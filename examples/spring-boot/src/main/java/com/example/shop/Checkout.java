package com.example.shop;

import org.springframework.jms.core.JmsMessagingTemplate;
import org.springframework.stereotype.Service;

@Service
public class Checkout {
    private final JmsMessagingTemplate jms;

    public Checkout(JmsMessagingTemplate jms) {
        this.jms = jms;
    }

    /** Sends an order, and waits for the warehouse's answer. Returns null if none comes in time. */
    public String order(String goods) {
        return jms.convertSendAndReceive("orders", goods, String.class);
    }
}
