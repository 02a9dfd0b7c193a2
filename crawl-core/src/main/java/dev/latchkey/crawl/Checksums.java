package dev.latchkey.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.internal.Fingerprint;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The checksums that crawl state keeps in place of what they stand for. */
final class Checksums {
    private final MessageDigest digest = Fingerprint.newDigest();

    private Checksums() {}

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
        sum.add(content.metadata());
        sum.add(body);
        return sum.finish();
    }

    static String ofBody(RawContent body) throws IOException {
        Checksums sum = new Checksums();
        sum.add(body);
        return sum.finish();
    }

    /** Without any ACL in it. */
    static String ofMetadata(Metadata metadata) {
        Checksums sum = new Checksums();
        sum.add(metadata);
        return sum.finish();
    }

    static String ofAccess(Content content, Exposure exposure) {
        Access access = exposure.accessOf(content.access(), content.metadata());
        Checksums sum = new Checksums();
        sum.add(List.of(access instanceof Acl acl ? acl.canonicalText() : access.toString()));
        sum.add(content.robots());
        return exposure.marked(sum.finish());
    }

    private void add(Metadata metadata) {
        Map<String, List<String>> values = MetadataAcl.strip(metadata).asMap();
        add(List.copyOf(values.keySet()));
        values.values().forEach(this::add);
    }

    private void add(RawContent body) throws IOException {
        try (InputStream bytes = body.open()) {
            bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        }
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
