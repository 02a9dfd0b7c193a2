/** The SQL that crawl state shares between SQLite and PostgreSQL. Not for users. */
@NullMarked
package dev.latchkey.state.spi;

import org.jspecify.annotations.NullMarked;
