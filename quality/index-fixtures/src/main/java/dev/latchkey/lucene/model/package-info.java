/** A naive model of who may see what, against which the tests of both indexes check every way to read. It is test code. */
@NullUnmarked
package dev.latchkey.lucene.model;

import org.jspecify.annotations.NullUnmarked;
