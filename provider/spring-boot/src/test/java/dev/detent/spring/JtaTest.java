package dev.detent.spring;

import static dev.detent.spring.App.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.XAConnection;
import org.h2.jdbcx.JdbcDataSource;
import org.jboss.narayana.jta.jms.ConnectionFactoryProxy;
import org.jboss.narayana.jta.jms.TransactionHelperImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.jms.XAConnectionFactoryWrapper;
import org.springframework.context.annotation.Bean;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.support.JmsHeaders;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.transaction.jta.JtaTransactionManager;

class JtaTest {
    private static TransactionManager narayana() {
        return com.arjuna.ats.jta.TransactionManager.transactionManager();
    }

    static class Beans {
        @Bean
        JtaTransactionManager transactionManager() {
            return new JtaTransactionManager(narayana());
        }

        @Bean
        XAConnectionFactoryWrapper wrapper() {
            return factory -> new ConnectionFactoryProxy(factory, new TransactionHelperImpl(narayana()));
        }

        @Bean
        Clerk clerk(JmsTemplate jms) throws SQLException {
            return new Clerk(jms);
        }
    }

    /** Books each order and sends a receipt, and fails the first time after doing both. */
    static class Clerk implements AutoCloseable {
        final List<Boolean> redelivered = new CopyOnWriteArrayList<>();
        final JdbcDataSource database = new JdbcDataSource();
        final JmsTemplate jms;
        final XAConnection xa;
        final Connection connection;

        Clerk(JmsTemplate jms) throws SQLException {
            this.jms = jms;
            database.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";INIT=CREATE TABLE IF NOT EXISTS book(attempt INT)");
            xa = database.getXAConnection();
            connection = xa.getConnection();
        }

        @JmsListener(destination = "orders")
        void book(@Header(JmsHeaders.REDELIVERED) boolean again) throws Exception {
            redelivered.add(again);
            narayana().getTransaction().enlistResource(xa.getXAResource());
            try (Statement statement = connection.createStatement()) {
                statement.execute("INSERT INTO book VALUES (" + redelivered.size() + ")");
            }
            jms.convertAndSend("receipts", "attempt " + redelivered.size());
            if (!again) {
                throw new IllegalStateException("The test fails the first attempt");
            }
        }

        List<Integer> booked() throws SQLException {
            List<Integer> attempts = new ArrayList<>();
            try (Connection reader = database.getConnection();
                    Statement statement = reader.createStatement();
                    ResultSet rows = statement.executeQuery("SELECT attempt FROM book")) {
                while (rows.next()) {
                    attempts.add(rows.getInt(1));
                }
            }
            return attempts;
        }

        @Override
        public void close() throws SQLException {
            xa.close();
        }
    }

    @Test
    void aListenersReceiveRowAndSendRollBackTogetherAndCommitTogether(@TempDir Path folder) {
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        for (String store : Arrays.asList(null, "communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreDir(folder.toString());
        }
        try (App app = App.start(Beans.class, App.IN_MEMORY, "logging.level.org.springframework.jms=error")) {
            assertThat(app.bean(ConnectionFactory.class)).isInstanceOf(ConnectionFactoryProxy.class);
            JmsTemplate outside =
                    new JmsTemplate(app.context().getBean("nonXaJmsConnectionFactory", DetentConnectionFactory.class));
            outside.setReceiveTimeout(App.PATIENCE.toMillis());
            Clerk clerk = app.bean(Clerk.class);

            outside.convertAndSend("orders", "one widget");

            assertThat(outside.receiveAndConvert("receipts")).isEqualTo("attempt 2");
            patiently().untilAsserted(() -> assertThat(clerk.booked()).containsExactly(2));
            assertThat(clerk.redelivered).containsExactly(false, true);
        }
    }
}
