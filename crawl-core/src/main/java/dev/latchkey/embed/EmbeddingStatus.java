package dev.latchkey.embed;

import java.util.Optional;

/**
 * How far embedding has come.
 *
 * @param model the embedder's name
 * @param backlog how many documents wait for their vectors. Until then, they are found by their words alone
 * @param failure why the last attempt left some of them waiting, if it did
 */
public record EmbeddingStatus(String model, long backlog, Optional<String> failure) {}
