package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
class ShopTest {
    @Test
    void theWarehouseAnswersAnOrder(@Autowired Checkout checkout) {
        assertThat(checkout.order("10 bolts")).isEqualTo("Shipping 10 bolts");
    }
}
