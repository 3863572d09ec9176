package dev.detent.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.jms.transport.Urls;
import dev.detent.wire.Refusal;
import dev.detent.wire.link.ConnectionName;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Secret;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The first byte chooses what the rest is: a URL, settings, a queue, a topic or a channel's addresses. */
final class SettingsTarget extends Target {
    private static final String PLACE = "the input";

    @Override
    List<byte[]> seeds() {
        return Samples.utf8(List.of(
                "udetents://a:7414,[::1]:1,b/?call.timeout=5s&password.env=P&application.name=a%20b",
                "udetent:embedded:memory?cache.size=16MiB",
                "sname=a, cache.size=16MiB; password=secret\nheartbeat.interval=1500ms store=file",
                "qqueue://B/orders?targetClient=1&expiry=-2",
                "ttopic://a/b?from=2027-01-31T09:30:00+01:00[Europe/Paris]",
                "ta?from=P0000000a-000000000000000b",
                "ca(1414), [::1]:2, ::1(3)"));
    }

    @Override
    List<byte[]> dictionary() {
        return Samples.utf8(Registry.all().stream()
                .map(setting -> setting.name() + "=" + setting.defaultText())
                .toList());
    }

    /** Each unknown name is compared with all the known ones. */
    @Override
    long allowance(int inputBytes) {
        return 20 * super.allowance(inputBytes);
    }

    @Override
    boolean take(byte[] input) {
        if (input.length == 0) {
            return false;
        }
        String text = new String(input, 1, input.length - 1, UTF_8);
        try {
            switch (input[0]) {
                case 'u' -> takeUrl(text);
                case 'q' -> takeDestination(text, DetentQueue::new);
                case 't' -> takeDestination(text, DetentTopic::new);
                case 'c' -> takeAddresses(text);
                default -> takeSettings(Settings.ofPairs(text, PLACE));
            }
            return true;
        } catch (IllegalArgumentException | Refusal | JMSException e) {
            // A subclass, such as NumberFormatException, would be a library's words and not ours.
            require(
                    !(e instanceof IllegalArgumentException) || e.getClass() == IllegalArgumentException.class,
                    "The error is ours",
                    e);
            return explained(e);
        }
    }

    private static void takeUrl(String url) {
        String place = Urls.placeOf(url);
        requireSame(place, () -> Urls.placeOf(place + "?a=b"));
        takeSettings(Settings.of(Urls.optionsOf(url), PLACE));
    }

    private static void takeSettings(Settings settings) {
        for (Setting<?> setting : Registry.all()) {
            if (settings.isSet(setting)) {
                checkShown(setting, settings);
            }
        }
    }

    private static <T> void checkShown(Setting<T> setting, Settings settings) {
        T value = settings.get(setting);
        String shown = setting.type().printer().apply(value);
        if (value instanceof Secret secret) {
            require(shown.startsWith(Secret.MASK) || secret.equals(setting.defaultValue()), "It is masked", shown);
        } else if (!setting.equals(Registry.URL)) {
            requireSame(
                    value,
                    () -> Settings.of(Map.of(setting.name(), shown), PLACE).get(setting));
        }
    }

    private static void takeDestination(String name, Function<String, DetentDestination> kind) throws JMSException {
        DetentDestination destination = DetentDestination.named(name, kind);
        requireSame(destination, () -> kind.apply(destination.fullName()));
        requireSame(
                destination.fullName(), () -> kind.apply(destination.fullName()).fullName());
    }

    private static void takeAddresses(String text) {
        for (ConnectionName address : ConnectionName.listIn(text)) {
            requireSame(List.of(address), () -> ConnectionName.listIn(address.toString()));
        }
    }

    private static void requireSame(Object value, Supplier<Object> readBack) {
        Object again;
        try {
            again = readBack.get();
        } catch (IllegalArgumentException | Refusal e) {
            throw new AssertionError("What is shown for " + value + " is refused", e);
        }
        require(value.equals(again), "What is shown reads back", value + " became " + again);
    }
}
