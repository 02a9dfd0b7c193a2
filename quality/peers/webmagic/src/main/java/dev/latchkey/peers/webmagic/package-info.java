/** The benchmark's driver of WebMagic. */
@NullMarked
package dev.latchkey.peers.webmagic;

import org.jspecify.annotations.NullMarked;
