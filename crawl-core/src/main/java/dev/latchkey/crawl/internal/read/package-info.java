/** Gets content from where it lives, and reads it: fetchers and their logins, downloads, extraction, and ACLs in metadata. */
@NullMarked
package dev.latchkey.crawl.internal.read;

import org.jspecify.annotations.NullMarked;
