package dev.latchkey.testing;

import static dev.latchkey.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import jcifs.ntlmssp.Type3Message;
import jcifs.util.Crypto;

/** The server's side of NTLMv2. As on IIS, a login holds for the rest of its connection. */
public final class NtlmGate {
    public final AtomicInteger failures = new AtomicInteger();
    private final String scheme;
    private final Map<String, String> passwords;
    private final Map<Integer, byte[]> challenges = new ConcurrentHashMap<>();
    private final Map<Integer, String> users = new ConcurrentHashMap<>();

    public NtlmGate(String scheme, Map<String, String> passwords) {
        this.scheme = scheme;
        this.passwords = passwords;
    }

    /** Serves a page that depends on the user. */
    public TestSite.Handler guard(Function<String, String> page) {
        return exchange -> {
            Optional<String> user = authenticate(exchange);
            reply(exchange, user.isPresent() ? 200 : 401, user.map(page).orElse("Log in"));
        };
    }

    /** The user of a request's connection. If there is none, it sets the headers of a 401, which the caller sends. */
    public Optional<String> authenticate(HttpExchange exchange) throws IOException {
        int connection = exchange.getRemoteAddress().getPort();
        String header = exchange.getRequestHeaders().getFirst("Authorization");
        if (header != null && header.startsWith(scheme)) {
            byte[] message = Base64.getDecoder().decode(header.substring(scheme.length() + 1));
            users.remove(connection);
            if (message[8] == 1) {
                exchange.getResponseHeaders().add("WWW-Authenticate", challenge(connection));
                return Optional.empty();
            }
            verify(new Type3Message(message), connection);
        }
        Optional<String> user = Optional.ofNullable(users.get(connection));
        if (user.isEmpty()) {
            exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"x\"");
            exchange.getResponseHeaders().add("WWW-Authenticate", scheme);
        }
        return user;
    }

    private String challenge(int connection) {
        byte[] nonce = ByteBuffer.allocate(8).putLong(-connection).array();
        challenges.put(connection, nonce);
        ByteBuffer message = ByteBuffer.allocate(52).order(ByteOrder.LITTLE_ENDIAN);
        message.put(Base64.getDecoder().decode("TlRMTVNTUAA=")).putInt(2);
        message.putInt(0).putInt(48).putInt(0x0088_8201).put(nonce).putLong(0);
        message.putShort((short) 4).putShort((short) 4).putInt(48);
        return scheme + " " + Base64.getEncoder().encodeToString(message.array());
    }

    private void verify(Type3Message answer, int connection) {
        String user = answer.getDomain() + '\\' + answer.getUser();
        byte[] response = answer.getNTResponse();
        byte[] ntHash = Crypto.getMD4().digest(passwords.getOrDefault(user, "").getBytes(UTF_16LE));
        byte[] key = Crypto.getHMACT64(ntHash)
                .digest((answer.getUser().toUpperCase(Locale.ROOT) + answer.getDomain()).getBytes(UTF_16LE));
        MessageDigest proof = Crypto.getHMACT64(key);
        proof.update(challenges.getOrDefault(connection, new byte[0]));
        proof.update(response, 16, response.length - 16);
        if (passwords.containsKey(user) && Arrays.equals(proof.digest(), Arrays.copyOf(response, 16))) {
            users.put(connection, user);
        } else {
            failures.incrementAndGet();
        }
    }
}
