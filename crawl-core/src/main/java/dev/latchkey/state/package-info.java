/** What a crawl remembers: the URLs it knows, which of them are waiting, and what the index holds of each. */
@NullMarked
package dev.latchkey.state;

import org.jspecify.annotations.NullMarked;
