/** Imports the configuration that a GSA's Admin Console exports. */
@NullMarked
package dev.latchkey.serve.export;

import org.jspecify.annotations.NullMarked;
