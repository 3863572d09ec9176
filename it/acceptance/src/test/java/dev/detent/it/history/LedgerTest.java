package dev.detent.it.history;

import static dev.detent.it.history.Ledger.Outcome.CONFIRMED;
import static dev.detent.it.history.Ledger.Outcome.IN_DOUBT;
import static dev.detent.it.history.Ledger.Outcome.UNDONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.history.Ledger.Outcome;
import dev.detent.it.history.Ledger.Unit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shows that the checker catches each kind of violation, and nothing else. */
class LedgerTest {
    private Ledger ledger = Ledger.whereLinksAreCut();

    @ParameterizedTest(name = "{0}, {1} of 2 arrive: {2}")
    @CsvSource(textBlock = """
            CONFIRMED, 2,
            CONFIRMED, 1, torn
            CONFIRMED, 0, lost
            IN_DOUBT,  2,
            IN_DOUBT,  1, torn
            IN_DOUBT,  0,
            UNDONE,    2, never committed
            UNDONE,    1, torn
            UNDONE,    0,
            """)
    void judgesSends(Outcome outcome, int arrive, String violation) {
        Unit unit = unit(outcome);
        List<Integer> messages = List.of(ledger.nextNumber(unit), ledger.nextNumber(unit));

        messages.subList(0, arrive).forEach(message -> see(message, 1, unit(CONFIRMED)));

        assertFinds(violation);
    }

    @ParameterizedTest(name = "{0}, {1} of 2 come again: {2}")
    @CsvSource(textBlock = """
            CONFIRMED, 0,
            CONFIRMED, 1, torn
            CONFIRMED, 2, revived
            IN_DOUBT,  0,
            IN_DOUBT,  1, torn
            IN_DOUBT,  2,
            UNDONE,    0, lost
            UNDONE,    1, torn
            UNDONE,    2,
            """)
    void judgesReceipts(Outcome outcome, int comeAgain, String violation) {
        List<Integer> messages = List.of(sent(), sent());
        Unit unit = unit(outcome);
        messages.forEach(message -> see(message, 1, unit));

        messages.subList(0, comeAgain).forEach(message -> see(message, 2, unit(CONFIRMED)));

        assertFinds(violation);
    }

    @ParameterizedTest(name = "the send arrives: {0}; the receipt comes again: {1}")
    @CsvSource({"true, false,", "false, true,", "true, true, torn", "false, false, torn"})
    void holdsAReceiptAndASendTogetherEvenInDoubt(boolean arrives, boolean comesAgain, String violation) {
        int request = sent();
        Unit unit = unit(IN_DOUBT);
        see(request, 1, unit);
        int reply = ledger.nextNumber(unit);

        if (arrives) {
            see(reply, 1, unit(CONFIRMED));
        }
        if (comesAgain) {
            see(request, 2, unit(CONFIRMED));
        }

        assertFinds(violation);
    }

    @ParameterizedTest(name = "links cut: {0}; the count {1}, then {2} with JMSRedelivered {3}")
    @CsvSource(textBlock = """
            true,  1, 2, true,
            true,  1, 1, false, unflagged repeat
            true,  1, 2, false, unflagged repeat
            true,  2, 2, true,  unflagged repeat
            true,  3, 2, false, unflagged repeat
            true,  2, 1, false,
            false, 1, 2, true,
            false, 2, 1, false, unflagged repeat
            false, 3, 2, true,  unflagged repeat
            """)
    void judgesRepeats(boolean linksCut, int first, int second, boolean redelivered, String violation) {
        ledger = linksCut ? Ledger.whereLinksAreCut() : new Ledger();
        int message = sent();
        see(message, first, unit(IN_DOUBT));

        ledger.saw(message, Ledger.bodyOf(message), second, redelivered, unit(IN_DOUBT));

        assertFinds(violation);
    }

    @Test
    void anOvertakenDeliveryMustNotBeCommitted() {
        int message = sent();
        see(message, 2, unit(CONFIRMED));

        see(message, 1, unit(CONFIRMED));

        assertFinds("revived");
    }

    @Test
    void findsADamagedBody() {
        int message = sent();
        byte[] body = Ledger.bodyOf(message);
        body[0] ^= 1;

        ledger.saw(message, body, 1, false, unit(CONFIRMED));

        assertFinds("damaged");
    }

    @Test
    void anOldOwnerMayAnswerLateButNotConfirmWhatBeganAfterItsSuccessorHad() {
        Unit early = unit(UNDONE);
        ledger.confirmedIn(2, unit(UNDONE));
        Unit late = unit(UNDONE);

        ledger.confirmedIn(1, early);
        assertFinds(null);
        ledger.confirmedIn(1, late);
        assertFinds("deposed owner");
    }

    private Unit unit(Outcome outcome) {
        Unit unit = ledger.begin();
        unit.becomes(outcome);
        return unit;
    }

    private int sent() {
        return ledger.nextNumber(unit(CONFIRMED));
    }

    private void see(int message, int deliveryCount, Unit unit) {
        ledger.saw(message, Ledger.bodyOf(message), deliveryCount, deliveryCount > 1, unit);
    }

    private void assertFinds(String violation) {
        if (violation == null) {
            ledger.verify();
        } else {
            assertThat(ledger.violations()).singleElement().asString().startsWith(violation + ": ");
            assertThatThrownBy(ledger::verify).hasMessageContaining(violation + ": ");
        }
    }
}
