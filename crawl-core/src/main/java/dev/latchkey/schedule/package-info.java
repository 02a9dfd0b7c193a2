/** When the crawler may call a host, and how soon it returns to a URL. All of it is pure: the time is passed in. */
@NullMarked
package dev.latchkey.schedule;

import org.jspecify.annotations.NullMarked;
