package dev.latchkey.http.spi;

/** A socket that counts what is read from it. OkHttp reports nothing of an answer until all its headers have arrived. */
public interface CountingSocket {
    SocketInput input();
}
