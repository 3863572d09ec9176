package dev.detent.it.servers.app;

import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Has no annotations: {@code sib-ejb-jar.xml} describes it. */
public class LegacyBean implements MessageListener {
    @Override
    public void onMessage(Message message) {
        Ledger.add(message);
    }
}
