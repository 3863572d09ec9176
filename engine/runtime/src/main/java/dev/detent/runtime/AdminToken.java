package dev.detent.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.random.RandomGenerator;

/** A secret that makes its holder an administrator. */
record AdminToken(String text) {
    static AdminToken mint(RandomGenerator random) {
        byte[] bytes = new byte[32];
        random.nextBytes(bytes);
        return new AdminToken(HexFormat.of().formatHex(bytes));
    }

    boolean matches(String offered) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), text.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "an admin token";
    }
}
