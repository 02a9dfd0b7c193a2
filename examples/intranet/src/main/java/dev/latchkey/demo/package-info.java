/** A small intranet to try Latchkey on. */
@NullMarked
package dev.latchkey.demo;

import org.jspecify.annotations.NullMarked;
