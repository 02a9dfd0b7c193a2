/** Fetching over HTTP and HTTPS, and the response headers by which a site tells a GSA who may read a page. */
@NullMarked
package dev.latchkey.http;

import org.jspecify.annotations.NullMarked;
