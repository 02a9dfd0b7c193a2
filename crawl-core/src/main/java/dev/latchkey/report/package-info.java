/** Search reports: what people look for, what they do not find, and what they click. They are drawn from the audit. */
@NullMarked
package dev.latchkey.report;

import org.jspecify.annotations.NullMarked;
