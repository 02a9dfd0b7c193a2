/** Rows of a database as documents. */
@NullMarked
package dev.latchkey.jdbc;

import org.jspecify.annotations.NullMarked;
