/**
 * Who may read what.
 *
 * <p>Every document states its {@link dev.latchkey.access.Access}, and every search an {@link
 * dev.latchkey.access.Identity}. A secure document is shown only on {@link dev.latchkey.access.Decision#PERMIT}, so
 * whatever is unknown stays hidden.
 */
@NullMarked
package dev.latchkey.access;

import org.jspecify.annotations.NullMarked;
