package dev.latchkey.http.spi;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ProtocolException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.Call;
import okhttp3.Connection;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Response;

/**
 * Lets some headers of one call pass OkHttp's fixed limit of 256 KB. As the tag of a request, it takes them out of the socket's bytes
 * before OkHttp sees those, and puts them into the response afterwards.
 *
 * <p>Long ones wait in a file until they are whole, so a slow or endless reply takes no memory. They are then read under a {@link
 * Budget}, which the call holds until it is {@linkplain #release released}.
 */
public final class LongHeaders {
    private static final long MEGABYTE = 1024 * 1024;
    private static final long BASE_SIZE = 4 * MEGABYTE;
    private static final long SIZE_PER_PRINCIPAL = 256;
    private static final long MAX_SIZE = 1024 * MEGABYTE;

    /** What a line or an item after a comma counts for, since each becomes several objects however short it is. */
    private static final int SIZE_PER_ITEM = 100;

    private static final long CHECK_MILLIS = 100;

    /** Lets the long headers of all calls together take the memory that one call's may. */
    public static final class Budget {
        private static final int SHARES = 1_000;

        /** It is not fair, so that shorter headers can pass longer ones that wait. */
        private final Semaphore shares = new Semaphore(SHARES);
    }

    private final List<String> names;
    private final int aclPrincipals;
    private final long maxSize;
    private final Budget budget;
    private final AtomicInteger heldShares = new AtomicInteger();
    private long size;
    private boolean lackedMemory;
    private Optional<String> refusal = Optional.empty();

    /** For the headers of some names, which are in lower case. */
    public LongHeaders(List<String> names, Limits limits, Budget budget) {
        this.names = names;
        this.aclPrincipals = limits.aclPrincipals();
        this.maxSize = Math.min(MAX_SIZE, BASE_SIZE + SIZE_PER_PRINCIPAL * aclPrincipals);
        this.budget = budget;
    }

    /** Why the headers of the last reply were not read to their end, if the network is not the cause. */
    public Optional<String> refusal() {
        return refusal;
    }

    /** Whether the call ended while it waited for the memory that other calls held. */
    public boolean lackedMemory() {
        return lackedMemory;
    }

    /** To be called when the response, and what was made of its headers, is no longer needed. */
    public void release() {
        budget.shares.release(heldShares.getAndSet(0));
    }

    /** A network interceptor. Over HTTP/2 long headers fail, and the caller can ask again over HTTP/1.1. */
    static Response intercept(Interceptor.Chain chain) throws IOException {
        LongHeaders wanted = chain.call().request().tag(LongHeaders.class);
        Connection connection = chain.connection();
        return wanted != null
                        && connection != null
                        && (connection.protocol() == Protocol.HTTP_1_1 || connection.protocol() == Protocol.HTTP_1_0)
                        && connection.socket() instanceof CountingSocket socket
                ? wanted.exchange(chain, socket.input())
                : chain.proceed(chain.request());
    }

    private Response exchange(Interceptor.Chain chain, SocketInput input) throws IOException {
        release();
        size = 0;
        refusal = Optional.empty();
        try (HeaderSpool spool = new HeaderSpool()) {
            input.siftBy(new HeaderSieve(names, (bytes, offset, length) -> keep(bytes, offset, length, spool)));
            Response response = chain.proceed(chain.request());
            return size == 0 ? response : completed(response, spool, chain.call());
        }
    }

    private void keep(byte[] bytes, int offset, int length, HeaderSpool spool) throws IOException {
        for (int index = offset; index < offset + length; index++) {
            size += bytes[index] == ',' || bytes[index] == '\n' ? SIZE_PER_ITEM : 1;
        }
        if (size > maxSize) {
            throw refuse("are longer than the %d MB that the limit aclPrincipals of %d allows"
                    .formatted(maxSize / MEGABYTE, aclPrincipals));
        }
        try {
            spool.write(bytes, offset, length);
        } catch (IOException e) {
            throw refuse("cannot be kept in a temporary file (" + e + ")");
        }
    }

    /** OkHttp does not repeat a request that has failed with this kind of exception. */
    private ProtocolException refuse(String why) {
        refusal = Optional.of(why);
        return new ProtocolException("the headers " + why);
    }

    private Response completed(Response response, HeaderSpool spool, Call call) throws IOException {
        try {
            if (size > HeaderSpool.MAX_BYTES_IN_MEMORY) {
                awaitBudget(call);
            }
            Headers.Builder headers = response.headers().newBuilder();
            spool.addTo(headers);
            return response.newBuilder().headers(headers.build()).build();
        } catch (IOException | RuntimeException e) {
            response.close();
            throw e;
        }
    }

    /** A time-out cancels the call, and interrupts nothing. */
    private void awaitBudget(Call call) throws IOException {
        int needed = (int) Math.ceil((double) Budget.SHARES * size / maxSize);
        try {
            while (!budget.shares.tryAcquire(needed, CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                if (call.isCanceled()) {
                    lackedMemory = true;
                    throw new InterruptedIOException("other long headers took all the memory for them");
                }
            }
            heldShares.addAndGet(needed);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the wait for memory was interrupted");
        }
    }
}
