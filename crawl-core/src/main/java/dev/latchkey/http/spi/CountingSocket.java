package dev.latchkey.http.spi;

/** A socket that counts what is read from it. OkHttp reports nothing of an answer until all its headers have arrived. */
public interface CountingSocket {
    /** How many bytes have been read so far. Over TLS these are decrypted bytes, without TLS's own messages. */
    long bytesRead();
}
