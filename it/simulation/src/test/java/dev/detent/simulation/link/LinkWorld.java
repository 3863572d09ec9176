package dev.detent.simulation.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.runtime.Bus;
import dev.detent.runtime.Cable;
import dev.detent.runtime.Caller;
import dev.detent.runtime.Census;
import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import dev.detent.runtime.Site;
import dev.detent.runtime.Wire;
import dev.detent.simulation.Event;
import dev.detent.simulation.Faults;
import dev.detent.simulation.World;
import dev.detent.wire.Address;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Three engines or groups in a row send and publish to each other, under all the {@link Faults} and a bad network. */
public final class LinkWorld implements World {
    private static final int STEPS = 8000;
    private static final long CENTURY = 36_500 * 86_400_000L;
    private static final Address TOPIC = Address.topic("news");

    private final Bus bus;
    private final Random random;
    private final List<Post> posts = new ArrayList<>();
    private final List<Letter> letters = new ArrayList<>();
    private final List<Site> origins = new ArrayList<>();
    private final Set<Integer> confirmed = new HashSet<>();
    private final Set<Integer> refused = new HashSet<>();
    private final int stepsPerFault;
    private final boolean enginesFail;

    public LinkWorld(long seed) throws IOException {
        bus = new Bus(new Random(seed).nextLong());
        random = bus.random;
        stepsPerFault = 40 << random.nextInt(4);
        enginesFail = random.nextInt(5) > 0;
        for (String name : List.of("A", "B", "C")) {
            Map<String, String> settings = new HashMap<>(random.nextBoolean() ? Machine.GROUP : Map.of());
            settings.put("cache.size", random.nextBoolean() ? "2KiB" : "1MiB");
            settings.put("sib.trm.retry", "1s");
            Site site = bus.add(name, settings);
            site.mqsc("DEFINE QLOCAL(IN)\nDEFINE QLOCAL(NEWS)\nDEFINE SUB(S) TOPICSTR('news') DEST(NEWS)");
            posts.add(new Post(site));
        }
        for (int i = 1; i < posts.size(); i++) {
            link(posts.get(i - 1).site, posts.get(i).site);
            link(posts.get(i).site, posts.get(i - 1).site);
        }
    }

    @Override
    public List<Census> run() {
        for (int step = 0; step < STEPS; step++) {
            step();
            posts.forEach(post -> post.faults.react());
        }
        for (Post post : posts) {
            post.faults.heal();
        }
        bus.cables.forEach(cable -> cable.silent = false);
        bus.pass(30_000);
        posts.forEach(Post::listen);
        posts.forEach(post -> audit(post.site));
        if (bus.requests.stream().anyMatch(LinkWorld::isOfferInDoubt)) {
            posts.get(0).site.machine.census.count(Event.LINK_BEGAN_IN_DOUBT);
        }
        return posts.stream().map(post -> post.site.machine.census).toList();
    }

    private static boolean isOfferInDoubt(Request request) {
        return request instanceof Request.OpenLink open
                && !open.offer().sent().equals(open.offer().confirmed());
    }

    private void link(Site from, Site to) {
        bus.link(
                from,
                to,
                "HBINT(2) BATCHSZ(%d) BATCHINT(%d) BATCHHB(%d)"
                        .formatted(random.nextInt(1, 8), 20 * random.nextInt(2), 30 * random.nextInt(2)),
                "HBINT(2)");
    }

    private void step() {
        Post post = posts.get(random.nextInt(posts.size()));
        int choice = random.nextInt(100);
        if (random.nextInt(stepsPerFault) == 0) {
            if (enginesFail && random.nextBoolean()) {
                post.faults.inject();
            } else if (!bus.cables.isEmpty()) {
                Cable cable = bus.cables.get(random.nextInt(bus.cables.size()));
                if (random.nextBoolean()) {
                    cable.cut();
                } else {
                    cable.silent = !cable.silent;
                }
            }
        } else if (choice < 5) {
            post.act();
        } else if (choice < 95) {
            bus.step();
        } else {
            bus.jump(random.nextInt(random.nextInt(10) == 0 ? 600 : 12));
        }
    }

    private void audit(Site site) {
        site.caller = Caller.of(site.machine);
        audit(site, "IN", Address.queue("IN").at(site.name));
        audit(site, "NEWS", TOPIC);
        assertThat(site.machine.state().entries())
                .as("messages at %s", site.name)
                .isEqualTo(site.depthOf("IN") + site.depthOf("NEWS"));
    }

    private void audit(Site site, String queue, Address address) {
        Map<Site, Integer> latest = new HashMap<>();
        Set<Integer> arrived = new HashSet<>();
        for (Parcel parcel : site.parcelsOn(queue)) {
            Letter letter = letters.get(Letter.numberOf(parcel.message()));
            Integer before = latest.put(origins.get(letter.number()), letter.number());
            assertThat(before == null ? -1 : before)
                    .as("the one before %s", letter)
                    .isLessThan(letter.number());
            assertThat(letter.to()).isEqualTo(address);
            assertThat(refused).doesNotContain(letter.number());
            site.checkIntact(queue, parcel, letter);
            arrived.add(letter.number());
        }
        boolean volatileOnesLast = posts.stream().allMatch(post -> post.site.machine.starts() == 1);
        assertThat(letters)
                .filteredOn(letter -> letter.to().equals(address)
                        && confirmed.contains(letter.number())
                        && (letter.persistent() || volatileOnesLast)
                        && !arrived.contains(letter.number()))
                .as("lost on the way to %s", site.name)
                .isEmpty();
    }

    /** A site's producer, which does not wait for one answer before its next send. */
    private final class Post {
        final Site site;
        final Faults faults;
        private Wire wire;
        private boolean welcomed;

        Post(Site site) {
            this.site = site;
            this.faults = new Faults(site.machine, this::listen);
        }

        void act() {
            listen();
            if (wire == null || wire.isClosed()) {
                wire = site.machine.connect();
                welcomed = false;
                wire.write(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, null));
                wire.carryToEngine(Integer.MAX_VALUE);
            } else if (welcomed) {
                send();
            }
        }

        void listen() {
            for (Response frame : wire == null ? List.<Response>of() : wire.carryToClient(Integer.MAX_VALUE)) {
                if (frame instanceof Response.Welcome) {
                    welcomed = true;
                    wire.write(new Request.OpenSession(Caller.PLAIN, false));
                } else if (frame instanceof Response.Done done) {
                    confirmed.add((int) done.call() - 1);
                } else if (frame instanceof Response.Failed failed) {
                    assertThat(failed.reason()).contains("store is full");
                    refused.add((int) failed.call() - 1);
                }
            }
        }

        private void send() {
            Site target = posts.get(random.nextInt(posts.size())).site;
            Letter letter = new Letter(
                    letters.size(),
                    target == site ? TOPIC : Address.queue("IN").at(target.name),
                    random.nextInt(5) > 0,
                    4,
                    random.nextBoolean() ? 0 : CENTURY,
                    0,
                    random.nextBoolean() ? null : "group " + random.nextInt(3),
                    random.nextInt(1, 2000),
                    random.nextInt(8) == 0 ? 2 : 0);
            letters.add(letter);
            origins.add(site);
            Site.write(letter, letter.number() + 1, Caller.PLAIN, wire);
        }
    }
}
