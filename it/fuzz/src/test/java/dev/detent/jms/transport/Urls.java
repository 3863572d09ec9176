package dev.detent.jms.transport;

import java.util.Map;

/** Reads a URL as a factory does, but opens no file that it names and dials no host. */
public final class Urls {
    private Urls() {}

    public static String placeOf(String url) {
        return EngineUrl.parse(url).place();
    }

    public static Map<String, String> optionsOf(String url) {
        return EngineUrl.parse(url).options();
    }
}
