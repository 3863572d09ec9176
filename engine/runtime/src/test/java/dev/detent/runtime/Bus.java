package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Simulated machines, and the network between them. Their clocks run at one rate, and agree on nothing else. */
public final class Bus {
    public final Random random;
    final Map<String, Site> sites = new LinkedHashMap<>();
    public final List<Cable> cables = new ArrayList<>();

    /** All that any sender has written. */
    public final List<Request> requests = new ArrayList<>();

    /** Each host that was dialled, in turn. */
    final List<String> dialled = new ArrayList<>();

    /** The hosts at which a new connection meets silence. */
    final Set<String> frozen = new HashSet<>();

    public Bus(long seed) {
        random = new Random(seed);
    }

    public Site add(String name) throws IOException {
        return add(name, Map.of());
    }

    public Site add(String name, Map<String, String> settings) throws IOException {
        return add(name, settings, MachineFixture.SEGMENT_BYTES);
    }

    public Site add(String name, Map<String, String> settings, int segmentBytes) throws IOException {
        Site site = new Site(this, name, settings, segmentBytes);
        site.startAgain();
        return site;
    }

    /** The host {@code B} is that site, and {@code B-2} one of its members. */
    void plugIn(Site site) {
        sites.put(site.name, site);
        site.machine.dialer = (address, tls, listener) -> {
            String host = address.host();
            Cable cable = new Cable(site.machine, listener, sites.get(host.split("-", 2)[0]), host, random, requests);
            cable.silent = frozen.contains(host);
            cables.add(cable);
            dialled.add(host);
            return cable.out;
        };
    }

    /** Defines and starts the channel {@code FROM.TO}, with more attributes for each end. */
    public void link(Site from, Site to, String ofSender, String ofReceiver) {
        String channel = from.name + "." + to.name;
        to.mqsc("DEFINE CHANNEL(" + channel + ") CHLTYPE(RCVR) " + ofReceiver);
        from.mqsc("DEFINE QLOCAL(" + to.name + ") USAGE(XMITQ)");
        from.mqsc("DEFINE CHANNEL(" + channel + ") CHLTYPE(SDR) CONNAME('" + to.hosts() + "') XMITQ(" + to.name + ") "
                + ofSender);
        from.mqsc("START CHANNEL(" + channel + ")");
        pass(10);
    }

    void linkBothWays(Site one, Site other) {
        link(one, other, "", "");
        link(other, one, "", "");
    }

    /** Runs one task of a machine, or moves one frame. Returns whether there was any. */
    public boolean step() {
        cables.removeIf(Cable::isOver);
        List<Site> all = List.copyOf(sites.values());
        int choices = all.size() + cables.size();
        int first = random.nextInt(choices);
        for (int i = 0; i < choices; i++) {
            int choice = (first + i) % choices;
            if (choice < all.size()
                    ? all.get(choice).machine.scheduler.step()
                    : cables.get(choice - all.size()).step()) {
                return true;
            }
        }
        return false;
    }

    void settle() {
        for (int steps = 0; step(); steps++) {
            if (steps == 1_000_000) {
                throw new AssertionError("The bus never comes to rest");
            }
        }
    }

    /** Lets time pass, with each alarm served when it is due. */
    public void pass(long millis) {
        settle();
        for (long left = millis; left > 0; ) {
            long span = left;
            for (Site site : sites.values()) {
                span = Math.min(span, site.machine.scheduler.nextAlarm() - site.machine.now());
            }
            jump(span);
            left -= span;
            settle();
        }
        for (Site site : sites.values()) {
            assertThat(site.machine.isUp() ? site.machine.failure() : null).isNull();
        }
    }

    /** Lets time pass while nothing runs. */
    public void jump(long millis) {
        sites.values().forEach(site -> site.machine.scheduler.advanceTo(site.machine.now() + millis));
    }

    long count(Class<? extends Request> type) {
        return requests.stream().filter(type::isInstance).count();
    }
}
