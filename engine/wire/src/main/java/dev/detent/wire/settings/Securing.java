package dev.detent.wire.settings;

import java.util.Optional;
import java.util.stream.Stream;

/** What the settings alone say about an engine's security. They are all that is left when its store is missing. */
public final class Securing {
    private Securing() {}

    /** Whether they let the engine go beyond loopback without what that needs. */
    public static boolean isWaived(Settings settings) {
        return settings.get(Registry.SECURITY).equals("off");
    }

    /** Whether they give the engine users from outside its store, and so secure it as a first user does. */
    public static boolean hasOutsideUsers(Settings settings) {
        return !settings.get(Registry.JAAS_ENTRY).isEmpty()
                || settings.get(Registry.TLS_CLIENT_AUTH).equals("required");
    }

    /** Whether they let anyone send and receive, whatever users the engine has. */
    public static boolean opensMessaging(Settings settings) {
        return settings.isSet(Registry.ANONYMOUS) && !restrictsAnonymous(settings);
    }

    /** Whether they limit or refuse clients without a login. That secures the engine, also while it has no user. */
    public static boolean restrictsAnonymous(Settings settings) {
        return !settings.get(Registry.ANONYMOUS).equals("true");
    }

    /** Why an engine that finds no store must not make one, and what to do instead; or nothing if it may. */
    public static Optional<String> barToNewStore(Settings settings) {
        Stream<Setting<?>> signs = settings.isSet(Registry.STORE_CREATE)
                ? Stream.of(Registry.STORE_CREATE)
                : Stream.of(Registry.ANONYMOUS, Registry.TLS_CERTIFICATE, Registry.JAAS_ENTRY);
        return signs.filter(sign -> !settings.get(sign).equals(sign.defaultValue()))
                .findFirst()
                .map(sign -> "This engine makes no store by itself, because of " + settings.originOf(sign)
                        + ". If it is new, use `detent init`, or start it once with store.create=true.");
    }
}
