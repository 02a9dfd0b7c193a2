/**
 * One visit to one URL. {@code Admission} and {@code RobotsTxt} say whether it may be fetched, the {@code Visitor} fetches it and acts
 * on the answer, and the {@code PageWriter} takes the result to the index.
 */
@NullMarked
package dev.latchkey.crawl.internal.visit;

import org.jspecify.annotations.NullMarked;
