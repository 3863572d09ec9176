package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest(properties = "detent.url=detent:embedded:memory")
class ShopTest {
    @Test
    void theWarehouseAnswersAnOrder(@Autowired Checkout checkout) {
        assertThat(checkout.order("10 bolts")).isEqualTo("Shipping 10 bolts");
    }
}
