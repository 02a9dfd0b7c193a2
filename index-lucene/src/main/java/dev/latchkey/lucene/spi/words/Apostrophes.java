package dev.latchkey.lucene.spi.words;

/** The characters that keyboards and word processors give for an apostrophe. Unicode counts the last two as letters. */
final class Apostrophes {
    private Apostrophes() {}

    static boolean includes(int character) {
        return character == '\'' || character == '’' || character == '‘' || character == 'ʼ' || character == 'ʻ';
    }

    static int straighten(int character) {
        return includes(character) ? '\'' : character;
    }
}
