package dev.detent.simulation.link;

import static dev.detent.simulation.Invariant.CONFIRMED_IS_NEVER_LOST;
import static dev.detent.simulation.Invariant.GOOD_REQUESTS_ARE_SERVED;
import static dev.detent.simulation.Invariant.MESSAGES_CROSS_ONCE;
import static dev.detent.simulation.Invariant.ORDER_HOLDS;
import static dev.detent.simulation.Invariant.SELECTION_HOLDS;
import static dev.detent.simulation.Invariant.WHOLE_OR_ABSENT;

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
import dev.detent.simulation.Inspection;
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
    private static final int STEPS = 6000;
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
            Site site = bus.add(name, settings, 4096 << random.nextInt(5));
            site.mqsc("DEFINE QLOCAL(IN)\nDEFINE QLOCAL(NEWS)\nDEFINE SUB(S) TOPICSTR('news') DEST(NEWS)");
            posts.add(new Post(site));
        }
        for (int i = 1; i < posts.size(); i++) {
            link(posts.get(i - 1).site, posts.get(i).site);
            link(posts.get(i).site, posts.get(i - 1).site);
        }
    }

    @Override
    public List<Census> run() throws IOException {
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
        bus.pass(5000);
        for (Post post : posts) {
            Inspection.checkEmpty(post.site.machine);
        }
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
    }

    private void audit(Site site, String queue, Address address) {
        Map<Site, Integer> latest = new HashMap<>();
        Set<Integer> arrived = new HashSet<>();
        for (Parcel parcel : site.parcelsOn(queue)) {
            Letter letter = letters.get(Letter.numberOf(parcel.message()));
            MESSAGES_CROSS_ONCE.check(arrived.add(letter.number()), letter);
            Integer before = latest.put(origins.get(letter.number()), letter.number());
            ORDER_HOLDS.check(before == null || before < letter.number(), letter, before);
            SELECTION_HOLDS.check(letter.to().equals(address), letter, address);
            WHOLE_OR_ABSENT.check(!refused.contains(letter.number()), letter);
            site.checkIntact(queue, parcel, letter);
        }
        boolean volatileOnesLast = posts.stream().allMatch(post -> post.site.machine.starts() == 1);
        for (Letter letter : letters) {
            if (letter.to().equals(address)
                    && confirmed.contains(letter.number())
                    && (letter.persistent() || volatileOnesLast)) {
                CONFIRMED_IS_NEVER_LOST.check(arrived.contains(letter.number()), letter, site.name);
            }
        }
        site.mqsc("CLEAR QLOCAL(" + queue + ")");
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
                    GOOD_REQUESTS_ARE_SERVED.check(failed.reason().contains("store is full"), failed);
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
