package com.example.shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class ShopApplication {
    public static void main(String[] args) {
        Checkout checkout = SpringApplication.run(ShopApplication.class, args).getBean(Checkout.class);
        System.out.println(checkout.order("10 bolts"));
    }
}
