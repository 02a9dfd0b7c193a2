/** Cuts documents into passages, for searches and for embedding alike. */
@NullMarked
package dev.latchkey.document.internal;

import org.jspecify.annotations.NullMarked;
