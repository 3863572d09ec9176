package dev.detent.runtime.login;

import dev.detent.wire.HostAndPort;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;

/** Tells which addresses count as one for a limit. */
public final class Origins {
    private static final int NETWORK_BYTES = 8;

    private Origins() {}

    /** The host of an address; or for IPv6 its network, since one host can have all the addresses in that. */
    public static String of(String address) {
        String host = HostAndPort.hostOf(address);
        if (!host.startsWith("[")) {
            return host;
        }
        try {
            InetAddress literal = InetAddress.getByName(host); // Brackets rule out a look-up.
            byte[] bytes = literal.getAddress();
            return literal.isLoopbackAddress() || bytes.length <= NETWORK_BYTES
                    ? host
                    : InetAddress.getByAddress(Arrays.copyOf(Arrays.copyOf(bytes, NETWORK_BYTES), bytes.length))
                            .getHostAddress()
                            .replaceFirst("(:0){4}$", "::/64");
        } catch (UnknownHostException e) {
            return host;
        }
    }
}
