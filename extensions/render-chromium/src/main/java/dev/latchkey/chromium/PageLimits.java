package dev.latchkey.chromium;

import java.time.Duration;

/** The choices made on a {@link ChromiumRenderer.Builder} that apply to each page. */
record PageLimits(Duration timeout, Duration timerBudget, int maxRequests, long maxBytes) {}
