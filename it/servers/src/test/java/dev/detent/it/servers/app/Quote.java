package dev.detent.it.servers.app;

import java.io.Serializable;

/** A class that only its application can load. */
public record Quote(String part, int price) implements Serializable {
    public static final String PACKAGE = "dev.detent.it.servers.app";
}
