package dev.latchkey.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The checksums that crawl state keeps in place of what they stand for. */
final class Checksums {
    private final MessageDigest digest;

    private Checksums() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }

    static String of(String... texts) {
        Checksums sum = new Checksums();
        sum.add(List.of(texts));
        return sum.finish();
    }

    static String ofContent(Content content, RawContent body) throws IOException {
        Checksums sum = new Checksums();
        sum.add(List.of(
                body.contentType(), content.displayUrl().map(String::valueOf).orElse("")));
        sum.add(content.robots());
        sum.add(content.links());
        Map<String, List<String>> metadata =
                MetadataAcl.strip(content.metadata()).asMap();
        sum.add(List.copyOf(metadata.keySet()));
        metadata.values().forEach(sum::add);
        try (InputStream bytes = body.open()) {
            bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), sum.digest));
        }
        return sum.finish();
    }

    static String ofAccess(Content content, Exposure exposure) {
        Access access = exposure.accessOf(content.access(), content.metadata());
        Checksums sum = new Checksums();
        if (access instanceof Acl acl) {
            sum.add(List.of(
                    acl.inheritance().name(),
                    acl.inheritFrom().map(String::valueOf).orElse("")));
            sum.add(describe(acl.permits()));
            sum.add(describe(acl.denies()));
        } else {
            sum.add(List.of(access.toString()));
        }
        sum.add(content.robots());
        return exposure.marked(sum.finish());
    }

    private static List<String> describe(Set<Principal> principals) {
        return principals.stream()
                .map(principal -> List.of(
                                principal.scope(),
                                principal.caseSensitive(),
                                principal.qualified(),
                                principal.name().length(),
                                principal.name(),
                                principal.namespace())
                        .toString())
                .sorted()
                .toList();
    }

    /** Adds the lengths too, so that different lists never feed the same bytes. */
    private void add(List<String> texts) {
        digest.update((texts.size() + ";").getBytes(UTF_8));
        texts.forEach(text -> digest.update((text.length() + ":" + text).getBytes(UTF_8)));
    }

    private String finish() {
        return Base64.getEncoder().withoutPadding().encodeToString(digest.digest());
    }
}
