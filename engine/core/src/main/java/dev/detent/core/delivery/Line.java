package dev.detent.core.delivery;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;

/** The keys of one group that wait in one interest, lowest first. Some may have been taken or removed since. */
final class Line {
    final Group group;
    final LongHeapPriorityQueue keys = new LongHeapPriorityQueue(2);

    /** The key under which {@link MovingLines} last filed it. */
    long filedAt;

    Line(Group group) {
        this.group = group;
    }
}
