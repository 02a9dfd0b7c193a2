/** Asking a document's web server, as the searcher. */
@NullMarked
package dev.latchkey.auth.live;

import org.jspecify.annotations.NullMarked;
