package org.apache.tika.unchosen;

import org.apache.tika.parser.EmptyParser;

/**
 * Stands for those of Tika's parsers that start a program as soon as they are set up. It ends a JVM that sets it up, which
 * fails whichever test of a file format caused that.
 */
public final class UnchosenParser extends EmptyParser {
    public UnchosenParser() {
        Runtime.getRuntime().halt(43);
    }
}
