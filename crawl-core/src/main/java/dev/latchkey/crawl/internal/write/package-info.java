/**
 * The one write path. Every source turns what it has into an {@code IndexChange}, and hands that to the {@code DocumentWriter}, which
 * claims it in the ledger, writes it to the index, and confirms the claim once the index has committed.
 */
@NullMarked
package dev.latchkey.crawl.internal.write;

import org.jspecify.annotations.NullMarked;
