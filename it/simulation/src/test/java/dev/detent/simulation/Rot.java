package dev.detent.simulation;

import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.runtime.Machine;
import dev.detent.store.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Flips bits that the store knows to be synced. Above that mark, damage cannot be told from an unfinished write, and
 * recovery rightly cuts it.
 */
final class Rot {
    private static final Pattern PLACE = Pattern.compile(
            "(?:segment[- ](?<segment>\\d+)|(?<file>checkpoint|manifest)\\S*) at offset (?<offset>\\d+)");

    private final Machine machine;
    private final Random random;
    private final List<Long> flippedPositions = new ArrayList<>();
    private final List<String> flippedFiles = new ArrayList<>();

    private int start;
    private long mark;

    /** It becomes the mark once the batch that was next at the time is durable, since that one's header has it. */
    private long nextMark;

    private long nextBatch;

    Rot(Machine machine) {
        this.machine = machine;
        this.random = machine.random;
    }

    void followLog() {
        Log log = machine.log();
        if (start != machine.starts() || log.durablePosition() > nextBatch) {
            mark = start == machine.starts() ? nextMark : mark;
            start = machine.starts();
            nextMark = log.durablePosition();
            nextBatch = log.nextPosition();
        }
    }

    void flipBit() {
        switch (random.nextInt(8)) {
            case 0 -> flipIn("checkpoint", Integer.MAX_VALUE);
            case 1 -> flipIn(random.nextBoolean() ? "manifest-a" : "manifest-b", 64);
            case 2, 3 -> flipInAnySegment();
            default -> flipInALiveMessage();
        }
    }

    /** Whether the failure names a damaged file, and in a segment no offset behind the damage. */
    boolean isNamedBy(Throwable failure) {
        Matcher place = PLACE.matcher(String.valueOf(failure.getMessage()));
        if (!place.find()) {
            return false;
        }
        if (place.group("file") != null) {
            return flippedFiles.stream().anyMatch(file -> file.startsWith(place.group("file")));
        }
        long segment = Long.parseLong(place.group("segment"));
        long named = Log.startOf(segment) + Long.parseLong(place.group("offset"));
        return flippedPositions.stream().anyMatch(position -> Log.segmentOf(position) == segment && named <= position);
    }

    private void flipIn(String file, int firstBytes) {
        int size = Math.min(firstBytes, machine.disk.sizeOf(file));
        if (size > 0) {
            machine.disk.flipBit(file, random.nextInt(size), random.nextInt(Byte.SIZE));
            flippedFiles.add(file);
        }
    }

    private void flipInAnySegment() {
        long[] segments = machine.log().segments();
        if (segments.length > 0) {
            long segment = segments[random.nextInt(segments.length)];
            flipAt(Log.startOf(segment) + random.nextInt(random.nextInt(8) == 0 ? 64 : machine.segmentBytes() / 2));
        }
    }

    private void flipInALiveMessage() {
        MessageIndex messages = machine.state().messages();
        List<Long> positions = new ArrayList<>();
        for (StoredMessage at = messages.ceiling(0); at != null; at = messages.ceiling(at.number() + 1)) {
            if (at.position() != StoredMessage.NOWHERE && at.length() > 0) {
                positions.add(at.position() + random.nextInt(at.length()));
            }
        }
        if (!positions.isEmpty()) {
            flipAt(positions.get(random.nextInt(positions.size())));
        }
    }

    private void flipAt(long position) {
        if (position < mark) {
            machine.disk.flipBit(position, random.nextInt(Byte.SIZE));
            flippedPositions.add(position);
        }
    }
}
