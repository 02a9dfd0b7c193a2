/**
 * Learns the blocks that a site repeats on its pages, such as menus in tables, and leaves them out of what is indexed.
 *
 * <p>The index keeps each page's whole text as its original. A template is learnt from those, and the indexed text is derived from
 * the two. So nothing else is stored, and a block comes back when the site stops repeating it.
 */
@NullMarked
package dev.latchkey.crawl.internal.template;

import org.jspecify.annotations.NullMarked;
