/** What an OCR module gives to the extractor. For Latchkey's own modules, and not for users. */
@NullMarked
package dev.latchkey.extract.spi;

import org.jspecify.annotations.NullMarked;
