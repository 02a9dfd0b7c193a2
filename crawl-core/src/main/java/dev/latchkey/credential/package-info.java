/** What the crawler and searchers log in with, and the rules that say where a secret may go. */
@NullMarked
package dev.latchkey.credential;

import org.jspecify.annotations.NullMarked;
