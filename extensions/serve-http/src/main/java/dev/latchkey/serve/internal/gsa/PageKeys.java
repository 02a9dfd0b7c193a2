package dev.latchkey.serve.internal.gsa;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Refusal;
import dev.latchkey.serve.internal.web.Reply;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Lets a front end's page read suggestions. Its sandbox gives the page no origin, as any site can have, so the server cannot tell
 * it by that. The page gets a key, which no other site can read. A key is good for public suggestions alone. Thread-safe.
 */
public final class PageKeys {
    private static final String PARAMETER = "page_key";
    private static final String ALGORITHM = "HmacSHA256";
    private static final Duration LIFETIME = Duration.ofHours(8);
    private static final Pattern KEY = Pattern.compile("[0-9a-f]{96}");
    private static final int CLAIM_DIGITS = 32;
    private static final Pattern SUGGEST_SCRIPT = Pattern.compile(
            "(?i)<script\\s[^<>]{0,200}?src=[\"'](?:[^\"'<>?#\\s]{0,200}/)?(?:ss|suggest_js)\\.js(?=[\"'])");

    private final SecureRandom random = new SecureRandom();
    private final SecretKeySpec secret;
    private final InstantSource clock;

    public PageKeys(InstantSource clock) {
        byte[] bytes = new byte[32];
        random.nextBytes(bytes);
        this.secret = new SecretKeySpec(bytes, ALGORITHM);
        this.clock = clock;
    }

    /** Makes a key the fragment of the suggest script's address, where the script finds it. Any other page stays as it is. */
    Reply giveTo(Reply page) throws IOException {
        // Every charset of a page has ASCII's bytes, and Latin-1 carries the others through unchanged.
        String html = new String(page.body().readAllBytes(), ISO_8859_1);
        return page.withBody(
                SUGGEST_SCRIPT.matcher(html).replaceAll("$0#" + issue()).getBytes(ISO_8859_1));
    }

    boolean isOfferedIn(Parameters parameters) {
        return parameters.has(PARAMETER);
    }

    /** Opens a reply, which must hold only what is public, to the page whose key a request brings. */
    Reply share(Parameters parameters, Reply reply) {
        if (!isValid(parameters.text(PARAMETER))) {
            throw new Refusal(403, "The page's key is unknown or too old: load the page again");
        }
        return reply.with("Access-Control-Allow-Origin", "*");
    }

    /** No two are alike, so the lengths of compressed pages that echo chosen queries give none away. */
    private String issue() {
        byte[] claim = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(clock.instant().plus(LIFETIME).getEpochSecond())
                .putLong(random.nextLong())
                .array();
        return HexFormat.of().formatHex(claim) + HexFormat.of().formatHex(signatureOf(claim));
    }

    private boolean isValid(String key) {
        if (!KEY.matcher(key).matches()) {
            return false;
        }
        byte[] claim = HexFormat.of().parseHex(key.substring(0, CLAIM_DIGITS));
        byte[] signature = HexFormat.of().parseHex(key.substring(CLAIM_DIGITS));
        return MessageDigest.isEqual(signature, signatureOf(claim))
                && clock.instant().getEpochSecond() < ByteBuffer.wrap(claim).getLong();
    }

    private byte[] signatureOf(byte[] claim) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(secret);
            return mac.doFinal(claim);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no " + ALGORITHM, e);
        }
    }
}
