package dev.detent.wire.link;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import java.util.List;

/**
 * One fact about what lies beyond a link: the way to an engine, or something that is subscribed to there.
 *
 * @param via for a way, the engines between the link's sender and that one
 * @param topic empty for a way
 * @param selector empty for none
 */
public record Advert(String engine, List<String> via, String topic, String selector) {
    /** The most links that a message crosses. */
    public static final int MAX_HOPS = 16;

    public static final int MAX_PER_FRAME = 64;

    public static Advert way(String engine, List<String> via) {
        return new Advert(engine, via, "", "");
    }

    public static Advert interest(String engine, String topic, String selector) {
        return new Advert(engine, List.of(), topic, selector);
    }

    public static Advert read(Decoder in) {
        return new Advert(in.text(), in.list(Decoder::text, MAX_HOPS), in.text(), in.text());
    }

    public void write(Encoder out) {
        out.text(engine).list(via, (name, list) -> list.text(name)).text(topic).text(selector);
    }

    public boolean isWay() {
        return topic.isEmpty();
    }
}
