/**
 * The default analysis, which both indexes share. Not API.
 *
 * <p>A text gives two kinds of term. Each word's <i>stem</i> stands at its position, so that phrases can be matched. Its
 * <i>forms</i> have no positions, and are the other ways in which it can be found: as it is written, joined to its neighbours, or by
 * a part. A query does not know its language, so it looks for its words' stems in every language that the index holds. Stems start
 * with their language's code, and so match only in documents of that language.
 */
@NullMarked
package dev.latchkey.lucene.spi.words;

import org.jspecify.annotations.NullMarked;
