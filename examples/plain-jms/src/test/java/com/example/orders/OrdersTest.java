package com.example.orders;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.detent.junit.DetentTest;
import dev.detent.junit.TestEngine;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@DetentTest
class OrdersTest {
    @Test
    void ordersOutlastACrash(TestEngine engine) {
        Orders orders = new Orders(engine.factory());
        orders.place(List.of("10 bolts", "25 washers"));

        engine.crash();
        engine.restart();

        List<String> shipped = new ArrayList<>();
        orders.fulfil(shipped::add);
        assertEquals(List.of("10 bolts", "25 washers"), shipped);
    }

    @Test
    void anOrderThatFailsStaysOnTheQueue(TestEngine engine) {
        Orders orders = new Orders(engine.factory());
        orders.place(List.of("1 chronometer"));

        assertThrows(IllegalStateException.class, () -> orders.fulfil(OrdersTest::outOfStock));

        assertEquals(1, engine.depth("orders"));
    }

    private static void outOfStock(String order) {
        throw new IllegalStateException("Out of stock: " + order);
    }
}
