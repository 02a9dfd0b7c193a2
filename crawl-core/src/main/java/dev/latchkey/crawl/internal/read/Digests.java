package dev.latchkey.crawl.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.internal.Fingerprint;
import dev.latchkey.state.AccessOverride;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Computes the checksums that the crawl state keeps. Stored ones are compared with new ones, so the formulas must not change. */
public final class Digests {
    private final MessageDigest digest = Fingerprint.newDigest();

    private Digests() {}

    public static String of(String... texts) {
        Digests sum = new Digests();
        sum.add(List.of(texts));
        return sum.finish();
    }

    public static String ofContent(Content content, RawContent body) throws IOException {
        Digests sum = new Digests();
        sum.add(List.of(
                body.contentType(), content.displayUrl().map(String::valueOf).orElse("")));
        sum.add(content.robots());
        sum.add(content.links());
        sum.add(content.metadata());
        content.fileName().ifPresent(name -> sum.add(List.of("file name", name)));
        content.language().ifPresent(language -> sum.add(List.of("language", language)));
        content.canonicalUrl().ifPresent(url -> sum.add(List.of("canonical", url.toString())));
        if (!content.linkTexts().isEmpty()) {
            sum.add(content.links().stream()
                    .map(link -> content.linkTexts().getOrDefault(link, ""))
                    .toList());
        }
        sum.add(body);
        return sum.finish();
    }

    public static String ofBody(RawContent body) throws IOException {
        Digests sum = new Digests();
        sum.add(body);
        return sum.finish();
    }

    /** Without any ACL in it. */
    public static String ofMetadata(Metadata metadata) {
        Digests sum = new Digests();
        sum.add(metadata);
        return sum.finish();
    }

    public static String ofAccess(Content content, AccessOverride override) {
        Access access = MetadataAcl.accessOf(override, content.access(), content.metadata());
        Digests sum = new Digests();
        sum.add(List.of(textOf(access)));
        sum.add(content.robots());
        return sum.finish();
    }

    public static String ofAccess(Access access) {
        return of(textOf(access));
    }

    private static String textOf(Access access) {
        return access instanceof Acl acl ? acl.canonicalText() : access.toString();
    }

    private void add(Metadata metadata) {
        Map<String, List<String>> values = MetadataAcl.strip(metadata).asMap();
        add(List.copyOf(values.keySet()));
        values.values().forEach(this::add);
        List<String> spellings =
                values.keySet().stream().map(metadata::spellingOf).toList();
        // Names in lower case add nothing, so that the checksums which were stored for them stay valid.
        if (!spellings.equals(List.copyOf(values.keySet()))) {
            add(spellings);
        }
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
