package dev.detent.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a fresh {@link TestEngine}. A parameter of a test, of its lifecycle methods or of its class's
 * constructor can be that engine, any kind of connection factory, or a {@code JMSContext}. If a {@code BeforeAll} method
 * takes one, the class's tests share one engine.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(DetentExtension.class)
public @interface DetentTest {
    /** Settings of the engine and its factory, each as {@code NAME=VALUE}. A method's beat its class's. */
    String[] settings() default {};

    /** MQSC commands that are run before the test: first its class's, then its own. */
    String[] mqsc() default {};
}
