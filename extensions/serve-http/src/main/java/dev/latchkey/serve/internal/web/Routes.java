package dev.latchkey.serve.internal.web;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Hands each request to the endpoint for its path and method. A path such as {@code /smb/*} takes all below it. */
public final class Routes implements Endpoint {
    private final Map<String, Map<String, Endpoint>> byPath = new HashMap<>();

    public Routes get(String path, Endpoint endpoint) {
        return add("GET", path, endpoint).add("HEAD", path, endpoint);
    }

    public Routes post(String path, Endpoint endpoint) {
        return add("POST", path, endpoint);
    }

    public boolean has(String path) {
        return !endpointsAt(path).isEmpty();
    }

    @Override
    public Reply answer(Call call) throws IOException {
        Map<String, Endpoint> byMethod = endpointsAt(call.path());
        if (byMethod.isEmpty()) {
            throw new Refusal(404, "There is nothing at this address");
        }
        Endpoint endpoint = byMethod.get(call.method());
        if (endpoint == null) {
            String allowed = String.join(", ", byMethod.keySet());
            return Reply.text("This address takes " + allowed).withStatus(405).with("Allow", allowed);
        }
        return endpoint.answer(call);
    }

    private Map<String, Endpoint> endpointsAt(String path) {
        String folder = path.substring(0, path.indexOf('/', 1) + 1);
        return byPath.getOrDefault(path, byPath.getOrDefault(folder + '*', Map.of()));
    }

    private Routes add(String method, String path, Endpoint endpoint) {
        byPath.computeIfAbsent(path, absent -> new TreeMap<>()).put(method, endpoint);
        return this;
    }
}
