/** Compiles stylesheets, with the JDK or with Saxon, so that they can read nothing but their own modules. */
@NullMarked
package dev.latchkey.serve.internal.xslt;

import org.jspecify.annotations.NullMarked;
