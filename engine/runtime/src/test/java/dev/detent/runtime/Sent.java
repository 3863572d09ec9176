package dev.detent.runtime;

/**
 * A letter, with the time, run of the engine and boot in which it was sent.
 *
 * @param lane stands for all the letters that must keep their order
 * @param previous the letter before it in that lane, or null
 */
record Sent(Letter letter, Object lane, Sent previous, Work work, long at, int start, int boot) {
    boolean survivesOn(Machine machine) {
        return letter.persistent() || start == machine.starts();
    }

    /** Whether only a consumer can have taken it off its queue. */
    boolean mustRemainOn(Machine machine) {
        return survivesOn(machine) && (letter.lifetime() == 0 || machine.now() < at + letter.lifetime());
    }

    @Override
    public String toString() {
        return letter.toString();
    }
}
