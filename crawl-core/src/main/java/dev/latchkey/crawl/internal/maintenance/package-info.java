/** Work on the index as a whole: bringing it into step with the crawl state at opening, and deriving its terms again. */
@NullMarked
package dev.latchkey.crawl.internal.maintenance;

import org.jspecify.annotations.NullMarked;
