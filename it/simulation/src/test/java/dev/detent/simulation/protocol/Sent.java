package dev.detent.simulation.protocol;

import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import dev.detent.simulation.Work;

/**
 * A letter, with the time, run of the engine and boot in which it was sent.
 *
 * @param lane stands for all the letters that must keep their order
 * @param previous the letter before it in that lane, or null
 */
record Sent(Letter letter, Object lane, Sent previous, Work work, long at, int start, int boot, Machine.Steps steps) {
    boolean survivesOn(Machine machine) {
        return letter.persistent() || start == machine.starts();
    }

    /** Whether only a consumer can have taken it off its queue. */
    boolean mustRemainOn(Machine machine) {
        return survivesOn(machine) && (letter.lifetime() == 0 || machine.now() < at + letter.lifetime());
    }

    /** How much of its lifetime may have been taken for downtime. Only across a reboot can a step pass for that. */
    long mostDoubtedOn(Machine machine) {
        return boot == machine.boots() ? 0 : machine.steps().forward() - steps.forward();
    }

    boolean mayHaveBeenSetAsideOn(Machine machine) {
        return letter.lifetime() > 0 && machine.now() + mostDoubtedOn(machine) >= at + letter.lifetime();
    }

    @Override
    public String toString() {
        return letter.toString();
    }
}
