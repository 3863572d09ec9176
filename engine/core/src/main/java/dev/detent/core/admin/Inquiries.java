package dev.detent.core.admin;

import dev.detent.core.Broker;
import dev.detent.core.client.Client;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.link.Channels;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import dev.detent.core.state.Subscription;
import dev.detent.core.state.TopicTree;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Attribute;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the objects that a {@code DISPLAY} or {@code RESET} names. */
final class Inquiries {
    private final Broker broker;
    private final State state;
    private final Rows rows;
    private final List<Supplier<Map<String, String>>> engineFacts;

    Inquiries(Broker broker, List<Supplier<Map<String, String>>> engineFacts) {
        this.engineFacts = engineFacts;
        this.broker = broker;
        this.state = broker.ledger().state();
        this.rows = new Rows(broker);
    }

    AdminResult display(AdminCommand command, Predicate<String> scope) {
        Subject subject = command.subject();
        boolean scopedByTopic = subject == Subject.SUBSCRIPTION || subject == Subject.SUBSCRIPTION_STATUS;
        Listing listing = new Listing(
                command, subject == Subject.TOPIC_STATUS ? "*" : command.name(), scopedByTopic ? name -> true : scope);
        switch (subject) {
            case ENGINE -> {
                Map<String, String> row = new LinkedHashMap<>(rows.engine());
                engineFacts.forEach(facts -> row.putAll(facts.get()));
                return AdminResult.of(List.of(row));
            }
            case QUEUE -> listing.offerQueues(state.catalog(), rows::queue);
            case QUEUE_STATUS -> listing.offerQueues(state.catalog(), rows::queueStatus);
            case QUEUE_HANDLE -> offerHandles(listing);
            case ANY_QUEUE -> {
                listing.offerQueues(state.catalog(), rows::queue);
                offerObjects(listing, Subject.ALIAS);
                offerObjects(listing, Subject.MODEL);
                offerObjects(listing, Subject.REMOTE);
            }
            case CHANNEL_STATUS -> offerChannels(listing);
            case SUBSCRIPTION -> offerSubscriptions(listing, command, scope, rows::subscription);
            case SUBSCRIPTION_STATUS -> offerSubscriptions(listing, command, scope, rows::subscriptionStatus);
            case TOPIC_STATUS -> offerTopics(listing, command.name());
            case CONNECTION ->
                broker.clients()
                        .connected()
                        .forEach(client ->
                                listing.offer(Long.toString(client.number()), 0, () -> rows.connection(client)));
            case BRANCH ->
                broker.branches()
                        .summaries()
                        .forEach(branch -> listing.offer(branch.id().toString(), 0, () -> rows.branch(branch)));
            case USER ->
                state.users()
                        .forEach((name, user) -> listing.offer(
                                name,
                                0,
                                () -> new Row("USER", name)
                                        .put("ADMIN", user.administrator())
                                        .put("GROUPS", String.join(",", user.groups()))
                                        .build()));
            default -> offerObjects(listing, subject);
        }
        return listing.result();
    }

    AdminResult resetStatistics(AdminCommand command, Predicate<String> scope) {
        Listing listing = new Listing(command, command.name(), scope);
        listing.offerQueues(state.catalog(), rows::endPeriod);
        return listing.result();
    }

    private void offerObjects(Listing listing, Subject subject) {
        String only = listing.onlyName();
        Map<String, Profile> all = state.directory().all(subject);
        for (String name : only == null ? all.keySet() : Set.of(only)) {
            Profile profile = all.get(name);
            if (profile != null) {
                listing.offer(name, 0, () -> rows.object(subject, name, profile));
            }
        }
    }

    private void offerChannels(Listing listing) {
        Channels channels = new Channels(broker);
        state.directory().all(Subject.CHANNEL).forEach((name, profile) -> {
            long number = 0;
            for (Map<String, String> row :
                    listing.matches(name) ? channels.statusOf(name, profile) : List.<Map<String, String>>of()) {
                listing.offer(name, number++, () -> row);
            }
        });
    }

    private void offerHandles(Listing listing) {
        for (Client client : broker.clients().connected()) {
            client.members().forEach((id, member) -> {
                if (member.consumer().isOpen() && !member.source().address().isTopic()) {
                    listing.offer(
                            member.consumer().queue().name(),
                            Rows.numberOf(client, id),
                            () -> rows.handle(client, member));
                }
            });
        }
    }

    private void offerSubscriptions(
            Listing listing,
            AdminCommand command,
            Predicate<String> scope,
            Function<MessageQueue, Map<String, String>> rowOf) {
        String clientId = command.attributes().get(Attribute.CLIENTID.name());
        Predicate<MessageQueue> concerned = concerning(command.attributes().get(Attribute.TOPICSTR.name()));
        for (MessageQueue queue : state.catalog().all()) {
            if (queue.definition() instanceof Change.Subscribed terms
                    && (clientId == null || clientId.equals(terms.owner()))
                    && concerned.test(queue)
                    && listing.matches(queue.name())
                    && scope.test(terms.topic().name())) {
                listing.offer(queue.name(), queue.id(), () -> rowOf.apply(queue));
            }
        }
    }

    /** The subscriptions that get a topic's publications or, for a pattern, those whose own topics it covers. */
    private Predicate<MessageQueue> concerning(@Nullable String topic) {
        if (topic == null) {
            return queue -> true;
        }
        if (isMany(topic)) {
            Predicate<String> covers = matcherOf(topic);
            return queue ->
                    covers.test(((Change.Subscribed) queue.definition()).topic().name());
        }
        return state.catalog().subscriptionsTo(Address.topic(topic)).stream()
                .map(Subscription::queue)
                .collect(Collectors.toSet())::contains;
    }

    private static boolean isMany(String topic) {
        return topic.equals("*") || TopicTree.isPattern(Address.topic(topic));
    }

    private static Predicate<String> matcherOf(String pattern) {
        return TopicTree.matcherOf(pattern.equals("*") ? "#" : pattern);
    }

    /** A plain topic string always has a status, since anyone may publish to it. */
    private void offerTopics(Listing listing, String pattern) {
        Set<String> topics = new HashSet<>();
        if (isMany(pattern)) {
            topics.addAll(state.directory().objectsByTopic().keySet());
            for (MessageQueue queue : state.catalog().all()) {
                if (queue.definition() instanceof Change.Subscribed terms
                        && !terms.topic().isTemporary()
                        && !TopicTree.isPattern(terms.topic())) {
                    topics.add(terms.topic().name());
                }
            }
            topics.removeIf(matcherOf(pattern).negate());
        } else {
            topics.add(pattern);
        }
        topics.forEach(topic -> listing.offer(topic, 0, () -> rows.topicStatus(topic)));
    }
}
