package dev.latchkey.pattern;

/** Whether a regular expression tells capitals from small letters. */
enum LetterCase {
    MATCHED,
    IGNORED
}
