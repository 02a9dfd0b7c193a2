/** The part of OCR that runs in a child JVM. */
@NullMarked
package dev.latchkey.ocr.internal;

import org.jspecify.annotations.NullMarked;
