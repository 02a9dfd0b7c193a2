/** Has a model of the host's turn passages into vectors, in the background, so that searches find by meaning too. */
@NullMarked
package dev.latchkey.embed;

import org.jspecify.annotations.NullMarked;
