/** Reads images and scanned pages with an installed Tesseract. Start at {@link dev.latchkey.ocr.Tesseract}. */
@NullMarked
package dev.latchkey.ocr;

import org.jspecify.annotations.NullMarked;
