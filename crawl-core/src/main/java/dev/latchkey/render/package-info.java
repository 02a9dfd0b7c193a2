/** The interface of a browser that runs a page's scripts for the crawler. The module {@code render-chromium} has one. */
@NullMarked
package dev.latchkey.render;

import org.jspecify.annotations.NullMarked;
