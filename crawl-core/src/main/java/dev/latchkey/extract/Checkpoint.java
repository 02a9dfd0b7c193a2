package dev.latchkey.extract;

/** A point in a long piece of work at which it can be stopped. */
@FunctionalInterface
interface Checkpoint {
    /** Returns if the work may go on. */
    void pass() throws ExtractionException, InterruptedException;
}
