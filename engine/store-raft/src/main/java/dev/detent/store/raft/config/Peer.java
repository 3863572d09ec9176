package dev.detent.store.raft.config;

import dev.detent.wire.HostAndPort;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A place in a group, as an operator names it.
 *
 * @param address {@code HOST:PORT}, looked up at each use
 */
public record Peer(String id, String address) {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,62}");

    public static Peer parse(String text) {
        String[] parts = text.strip().split("@", 2);
        if (parts.length != 2 || !ID.matcher(parts[0]).matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not ID@HOST:PORT with an ID of letters, digits, '.', '_' and '-'");
        }
        split(parts[1]);
        return new Peer(parts[0], parts[1]);
    }

    static List<Peer> parseAll(String text) {
        List<Peer> peers = new ArrayList<>();
        for (String item : text.split(",", -1)) {
            Peer peer = parse(item);
            for (Peer earlier : peers) {
                if (earlier.id.equals(peer.id) || earlier.address.equals(peer.address)) {
                    throw new IllegalArgumentException(earlier + " and " + peer + " share an ID or an address");
                }
            }
            peers.add(peer);
        }
        return List.copyOf(peers);
    }

    public static InetSocketAddress resolve(String address) throws UnknownHostException {
        HostAndPort parts = split(address);
        var resolved = new InetSocketAddress(parts.host(), parts.port());
        if (resolved.isUnresolved()) {
            throw new UnknownHostException("no host " + parts.host() + " is known");
        }
        return resolved;
    }

    public String host() {
        return split(address).host();
    }

    private static HostAndPort split(String address) {
        return HostAndPort.read(address, 0)
                .orElseThrow(() ->
                        new IllegalArgumentException("'" + address + "' is not HOST:PORT with a port from 1 to 65535"));
    }

    @Override
    public String toString() {
        return id + "@" + address;
    }
}
