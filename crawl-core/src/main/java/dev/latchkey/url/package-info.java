/** URLs in the one spelling under which Latchkey matches, fetches and indexes them. */
@NullMarked
package dev.latchkey.url;

import org.jspecify.annotations.NullMarked;
