package dev.detent.admin.mqsc.syntax;

import static java.nio.charset.StandardCharsets.UTF_16;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/** A script's lines, ended by LF, CRLF or CR. */
public final class ScriptLines implements LineSource {
    /** Stands for bytes that cannot be decoded. They do no harm in a comment, and are an error in a command. */
    static final char UNDECODABLE = '\0';

    private final Reader in;
    private final StringBuilder unread = new StringBuilder();
    private final char[] piece = new char[8192];
    private int start;
    private int scanned;
    private boolean afterCarriageReturn;
    private boolean ended;

    public ScriptLines(Reader in) {
        this.in = in;
    }

    /** Reads in the given encoding, unless a byte-order mark says UTF-16, which Windows PowerShell writes. */
    public static ScriptLines of(InputStream bytes, Charset encoding) throws IOException {
        InputStream in = new BufferedInputStream(bytes);
        in.mark(2);
        int first = in.read();
        boolean marked = (first == 0xFF || first == 0xFE) && in.read() == (first ^ 1);
        in.reset();
        return new ScriptLines(new InputStreamReader(
                in,
                (marked ? UTF_16 : encoding)
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE))));
    }

    /** A line past the limit is returned as far as it was read, for the caller to refuse. */
    @Override
    public @Nullable String next(boolean continuing) throws IOException {
        while (!hasLine()) {
            fill();
        }
        if (start == unread.length()) {
            return null;
        }
        String line = unread.substring(start, scanned);
        if (scanned < unread.length()) {
            afterCarriageReturn = unread.charAt(scanned++) == '\r';
        }
        start = scanned;
        return line;
    }

    @Override
    public boolean isReady() throws IOException {
        while (!hasLine()) {
            if (!in.ready()) {
                return false;
            }
            fill();
        }
        return true;
    }

    private boolean hasLine() {
        for (; scanned < unread.length(); scanned++) {
            char next = unread.charAt(scanned);
            if (next == '\n' && afterCarriageReturn) {
                start++;
            } else if (next == '\n' || next == '\r') {
                return true;
            }
            afterCarriageReturn = false;
        }
        return ended || scanned - start > ScriptReader.MAX_CHARACTERS;
    }

    private void fill() throws IOException {
        unread.delete(0, start);
        scanned -= start;
        start = 0;
        int length = in.read(piece);
        ended = length < 0;
        unread.append(piece, 0, Math.max(length, 0));
    }
}
