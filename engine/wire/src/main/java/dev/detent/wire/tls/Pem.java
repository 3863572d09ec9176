package dev.detent.wire.tls;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One block of a PEM file. */
record Pem(String label, String body) {
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----");

    /** Text between blocks is ignored, as RFC 7468 asks. */
    static List<Pem> blocksIn(String text) {
        List<Pem> blocks = new ArrayList<>();
        Matcher begin = BEGIN.matcher(text);
        for (int end = 0; begin.find(end); ) {
            String label = begin.group(1);
            end = text.indexOf("-----END " + label + "-----", begin.end());
            if (end < 0) {
                throw new IllegalArgumentException("its " + label + " has no END line");
            }
            blocks.add(new Pem(label, text.substring(begin.end(), end)));
        }
        return blocks;
    }

    byte[] bytes() {
        return Base64.getMimeDecoder().decode(body);
    }

    @Override
    public String toString() {
        return label; // The body may be a secret.
    }
}
