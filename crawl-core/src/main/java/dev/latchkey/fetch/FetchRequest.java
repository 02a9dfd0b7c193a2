package dev.latchkey.fetch;

import dev.latchkey.credential.Login;
import dev.latchkey.url.Url;
import java.util.Optional;

/**
 * What the crawler wants read.
 *
 * @param url the URL
 * @param userAgent the name under which the crawler obeys robots rules, and which it should give the source
 * @param version the {@link Content#version()} of the indexed copy. Only if there is one may the answer be {@link
 *     FetchResult.Unchanged}
 * @param login what to log in with, at this URL alone. The crawler makes what is fetched with one secure
 */
public record FetchRequest(Url url, String userAgent, Optional<String> version, Optional<Login> login) {}
