/** What a search asks for: typed by a person and parsed, or built in code. */
@NullMarked
package dev.latchkey.query;

import org.jspecify.annotations.NullMarked;
