package dev.detent.core.state;

import dev.detent.wire.Address;
import dev.detent.wire.message.EncodedMessage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The subscriptions, by topic. Slashes part a name into levels. In a subscription, the level {@code +} stands for any
 * one level, and {@code #} for any number, none included.
 */
public final class TopicTree {
    private static final String ONE_LEVEL = "+";
    private static final String ANY_LEVELS = "#";

    private static final class Node {
        final @Nullable Node parent;
        final String level;
        final Map<String, Node> children = new HashMap<>(2);
        final TopicSubscriptions subscriptions = new TopicSubscriptions();

        Node(@Nullable Node parent, String level) {
            this.parent = parent;
            this.level = level;
        }
    }

    /** Most subscriptions have no wildcard, and are found without taking the name apart. */
    private final Map<Address, TopicSubscriptions> exact = new HashMap<>();

    private final Node root = new Node(null, "");

    public static boolean isPattern(Address topic) {
        String name = topic.name();
        return topic.kind() == Address.Kind.TOPIC
                && (name.contains(ONE_LEVEL) || name.contains(ANY_LEVELS))
                && levelsOf(topic).stream().anyMatch(level -> level.equals(ONE_LEVEL) || level.equals(ANY_LEVELS));
    }

    /** The levels before the first wildcard, each with a slash after it. All that the topic matches is there or below. */
    public static String pathOf(String topic) {
        return levelsOf(Address.topic(topic)).stream()
                .takeWhile(level -> !level.equals(ONE_LEVEL) && !level.equals(ANY_LEVELS))
                .map(level -> level + "/")
                .collect(Collectors.joining());
    }

    void add(Subscription subscription) {
        Address topic = subscription.definition().topic();
        TopicSubscriptions siblings = isPattern(topic)
                ? nodeOf(topic).subscriptions
                : exact.computeIfAbsent(topic, key -> new TopicSubscriptions());
        siblings.add(subscription);
    }

    void remove(Address topic, long queue) {
        if (!isPattern(topic)) {
            TopicSubscriptions siblings = Objects.requireNonNull(exact.get(topic));
            siblings.remove(queue);
            if (siblings.isEmpty()) {
                exact.remove(topic);
            }
            return;
        }
        Node node = nodeOf(topic);
        node.subscriptions.remove(queue);
        for (; node.parent != null && node.subscriptions.isEmpty() && node.children.isEmpty(); node = node.parent) {
            node.parent.children.remove(node.level);
        }
    }

    /** The subscriptions to this topic, each once. Given a message, it leaves out some whose selector cannot match. */
    Collection<Subscription> match(Address topic, @Nullable EncodedMessage message) {
        TopicSubscriptions onTopic = exact.get(topic);
        Collection<Subscription> direct = onTopic == null ? List.of() : onTopic.candidatesFor(message);
        if (root.children.isEmpty() || topic.isTemporary()) {
            return direct;
        }
        List<Subscription> all = new ArrayList<>(direct);
        patternsMatching(topic).forEach(node -> all.addAll(node.subscriptions.candidatesFor(message)));
        return all;
    }

    /** Tests topic strings against one pattern. */
    public static Predicate<String> matcherOf(String pattern) {
        TopicTree tree = new TopicTree();
        Node end = tree.nodeOf(Address.topic(pattern));
        return topic -> tree.patternsMatching(Address.topic(topic)).contains(end);
    }

    /** All the ways of matching advance together, so no pattern can make the search branch out. */
    private Set<Node> patternsMatching(Address topic) {
        Set<Node> reached = new LinkedHashSet<>();
        enter(root, reached);
        for (String level : levelsOf(topic)) {
            Set<Node> next = new LinkedHashSet<>();
            for (Node node : reached) {
                enter(node.level.equals(ANY_LEVELS) ? node : null, next);
                enter(node.children.get(level), next);
                enter(node.children.get(ONE_LEVEL), next);
            }
            reached = next;
        }
        return reached;
    }

    private static void enter(@Nullable Node first, Set<Node> reached) {
        Node node = first;
        while (node != null && reached.add(node)) {
            node = node.children.get(ANY_LEVELS);
        }
    }

    private Node nodeOf(Address pattern) {
        Node node = root;
        for (String level : levelsOf(pattern)) {
            Node parent = node;
            node = parent.children.computeIfAbsent(level, key -> new Node(parent, key));
        }
        return node;
    }

    private static List<String> levelsOf(Address topic) {
        return Arrays.asList(topic.name().split("/", -1));
    }
}
