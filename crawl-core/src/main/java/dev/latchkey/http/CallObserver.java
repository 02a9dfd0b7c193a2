package dev.latchkey.http;

import dev.latchkey.http.spi.CountingSocket;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import okhttp3.Call;
import okhttp3.Connection;
import okhttp3.EventListener;
import okhttp3.Protocol;
import org.jspecify.annotations.Nullable;

/**
 * Notes the circumstances of one call's failures, which OkHttp's exceptions do not tell. With retries and logins a call sends
 * several requests and may recover from a failure, so each note belongs to one exception.
 */
final class CallObserver extends EventListener {
    private final List<IOException> http2Failures = new ArrayList<>();
    private final List<IOException> incompleteHeaders = new ArrayList<>();
    private @Nullable Connection connection;
    private long bytesBeforeRequest;

    /**
     * Whether an HTTP/2 request failed other than by a time-out. One overlong header fails every request on its connection, so
     * the cause may be another URL.
     */
    boolean isHttp2Failure(Exception failure) {
        return http2Failures.contains(failure) && !(failure instanceof InterruptedIOException);
    }

    /** Whether the server began an answer whose headers break off or pass OkHttp's fixed limit of 256 KB. */
    boolean isIncompleteHeaders(Exception failure) {
        return incompleteHeaders.contains(failure);
    }

    @Override
    public void connectionAcquired(Call call, Connection connection) {
        this.connection = connection;
    }

    @Override
    public void requestHeadersStart(Call call) {
        if (connection != null && connection.socket() instanceof CountingSocket socket) {
            bytesBeforeRequest = socket.input().count();
        }
    }

    @Override
    public void requestFailed(Call call, IOException failure) {
        if (isHttp2()) {
            http2Failures.add(failure);
        }
    }

    /** Over HTTP/1, OkHttp gives an EOFException as the cause for no answer, for half of the headers and for overlong ones. */
    @Override
    public void responseFailed(Call call, IOException failure) {
        if (isHttp2()) {
            http2Failures.add(failure);
        } else if (failure.getCause() instanceof EOFException && !isKnownToBeUnanswered()) {
            incompleteHeaders.add(failure);
        }
    }

    private boolean isHttp2() {
        return connection != null && connection.protocol() == Protocol.HTTP_2;
    }

    /** Never true for plain HTTP through a SOCKS proxy, where OkHttp makes a socket of its own, which does not count. */
    private boolean isKnownToBeUnanswered() {
        return connection != null
                && connection.socket() instanceof CountingSocket socket
                && socket.input().count() == bytesBeforeRequest;
    }
}
