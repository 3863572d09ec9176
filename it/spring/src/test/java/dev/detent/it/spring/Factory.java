package dev.detent.it.spring;

import dev.detent.spring.App;
import java.util.stream.Stream;

/** The three connection factories that Spring applications use. */
enum Factory {
    PLAIN("spring.jms.cache.enabled=false"),
    CACHING("spring.jms.cache.enabled=true"),
    POOLED("detent.pool.enabled=true");

    private final String property;

    Factory(String property) {
        this.property = property;
    }

    App start(Class<?> beans, String... properties) {
        return App.start(
                beans, Stream.concat(Stream.of(property), Stream.of(properties)).toArray(String[]::new));
    }
}
