package dev.detent.spring;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.jms.annotation.JmsListener;

/** Keeps what arrives on the queue "in". */
public class Inbox {
    public final List<String> received = new CopyOnWriteArrayList<>();

    @JmsListener(destination = "in")
    void receive(String text) {
        received.add(text);
    }
}
