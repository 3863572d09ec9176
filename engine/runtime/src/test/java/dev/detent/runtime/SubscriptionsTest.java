package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SubscriptionsTest extends MachineFixture {
    private static final Source DURABLE = new Source(TOPIC, null, false, "all", true, false);
    private static final Source SHARED_DURABLE = new Source(TOPIC, null, false, "all", true, true);
    private static final Source SHARED = new Source(TOPIC, null, false, "all", false, true);
    private static final Source SELECTIVE = new Source(TOPIC, Letter.EVEN, false, "all", true, true);
    private static final Request CLOSE = new Request.CloseConsumer(CALL, new Mark(0, 0));
    private static final Request UNSUBSCRIBE = new Request.Unsubscribe(CALL, "all");

    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    @Test
    void anUnsharedDurableOneNeedsAClientIdAndHasOneConsumer() {
        caller.isRefused(Caller.open(0, DURABLE), ILLEGAL_STATE, "client ID");
        caller.succeeds(new Request.SetClientId(CALL, "desk"));
        caller.succeeds(Caller.open(0, DURABLE));
        caller.isRefused(Caller.open(1, DURABLE), IN_USE, "open consumer");
        caller.isRefused(UNSUBSCRIBE, IN_USE, "open consumer");
        caller.succeeds(CLOSE);
        caller.isRefused(Caller.open(1, SHARED_DURABLE), ILLEGAL_STATE, "not shared");
        caller.succeeds(UNSUBSCRIBE);
        caller.isRefused(UNSUBSCRIBE, INVALID_DESTINATION, "no durable subscription");
    }

    @Test
    void oneNameIsTheSameSubscriptionOnlyWithTheSameClientIdAndDurability() {
        List<Caller> others = Stream.generate(() -> Caller.of(machine)).limit(3).toList();
        caller.consume(SHARED_DURABLE);
        others.get(0).consume(SHARED_DURABLE);
        others.get(1).consume(SHARED);
        others.get(2).succeeds(new Request.SetClientId(CALL, "desk"));
        others.get(2).consume(SHARED_DURABLE);
        caller.succeeds(send(TOPIC, 1));
        caller.succeeds(send(TOPIC, 1));

        assertThat(caller.letters()).containsExactly(0);
        assertThat(others.stream().map(Caller::letters)).containsExactly(List.of(1), List.of(0, 1), List.of(0, 1));
    }

    @Test
    void otherTermsReplaceOnlyASubscriptionThatIsNotInUse() throws IOException {
        caller.succeeds(Caller.open(0, SHARED_DURABLE));
        caller.succeeds(send(TOPIC, 1));
        caller.isRefused(Caller.open(1, SELECTIVE), IN_USE, "open consumer");
        caller.succeeds(CLOSE);
        caller.succeeds(Caller.open(1, SELECTIVE));
        caller.succeeds(send(TOPIC, 1));
        caller.succeeds(send(TOPIC, 1));

        cutPowerAndStartAgain();
        caller.consume(SELECTIVE);
        assertThat(caller.letters()).containsExactly(2);
    }

    @Test
    void aSharedOneThatIsNotDurableEndsWithItsLastConsumer() {
        caller.succeeds(Caller.open(0, SHARED));
        caller.succeeds(Caller.open(1, SHARED));
        caller.succeeds(send(TOPIC, 1));
        caller.isRefused(UNSUBSCRIBE, INVALID_DESTINATION, "no durable subscription");
        caller.succeeds(CLOSE);
        assertThat(engineRow()).containsEntry("MESSAGES", "1");
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(1, 0)));
        assertThat(engineRow()).containsEntry("SUBSCRIPTIONS", "0").containsEntry("DISCARDED", "1");
    }

    @Test
    void noLocalOnADurableOneGoesByTheClientId() {
        Source foreign = new Source(TOPIC, null, true, "all", true, false);
        caller.succeeds(new Request.SetClientId(CALL, "desk"));
        caller.succeeds(Caller.open(0, foreign));
        caller.wire.cut();
        caller = Caller.of(machine);
        caller.succeeds(send(TOPIC, 1));
        caller.succeeds(new Request.SetClientId(CALL, "desk"));
        caller.succeeds(send(TOPIC, 1));
        caller.consume(foreign);
        assertThat(caller.letters()).containsExactly(0);
    }

    @Test
    void refusesWhatCannotBeSubscribedOrPublishedTo() {
        Address temporary = new Address(Address.Kind.TEMPORARY_TOPIC, "replies");
        caller.succeeds(new Request.CreateTemporary(CALL, temporary, ""));
        for (Address address : List.of(QUEUE, temporary)) {
            Source source = new Source(address, null, false, "all", true, true);
            caller.isRefused(Caller.open(0, source), INVALID_DESTINATION, "cannot have");
        }
        Caller.of(machine).isRefused(Caller.open(0, Source.of(temporary, null, false)), INVALID_DESTINATION, "Only");
        caller.isRefused(Caller.open(0, new Source(TOPIC, null, false, "", true, true)), INVALID_REQUEST, "name");
        caller.isRefused(send(Address.topic("news/+"), 1), INVALID_DESTINATION, "wildcard");
    }
}
