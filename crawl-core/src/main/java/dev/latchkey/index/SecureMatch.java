package dev.latchkey.index;

import dev.latchkey.access.Decision;
import java.util.Optional;

/**
 * A secure document that a read has come across.
 *
 * @param url its URL, in normal form
 * @param connector the {@linkplain UrlRecord#connector() connector} that it belongs to, if any
 * @param aclDecision what its ACL and that ACL's ancestors say of the reader
 */
public record SecureMatch(String url, Optional<String> connector, Decision aclDecision) {}
