package dev.latchkey.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Two OpenSearch data nodes behind nginx, on 127.0.0.1. A third node holds no data and only votes, so that there is still a
 * quorum when either of the two is killed.
 */
public final class OpenSearchCluster implements AutoCloseable {
    private static final String HEAP = "256m";
    private static final List<String> NAMES = List.of("first", "second", "voter");

    private final List<OpenSearchNode> nodes;
    private final Nginx balancer;

    private OpenSearchCluster(List<OpenSearchNode> nodes, Nginx balancer) {
        this.nodes = nodes;
        this.balancer = balancer;
    }

    /** Returns when all three have joined, with {@link #first()} as their cluster manager. */
    public static OpenSearchCluster start(Path home) throws IOException, InterruptedException {
        List<Integer> ports = freePorts(2 * NAMES.size());
        List<Integer> httpPorts = ports.subList(0, NAMES.size());
        List<Integer> transportPorts = ports.subList(NAMES.size(), ports.size());
        List<OpenSearchNode> nodes = new ArrayList<>();
        try {
            for (int index = 0; index < NAMES.size(); index++) {
                nodes.add(new OpenSearchNode(
                        home.resolve(NAMES.get(index)), httpPorts.get(index), HEAP, settings(index, transportPorts)));
            }
            for (OpenSearchNode node : nodes) {
                node.awaitReady();
            }
            // A node gets its vote by a task that follows its joining.
            nodes.get(0).get("/_cluster/health?wait_for_nodes=3&wait_for_events=languid&timeout=60s");
            return new OpenSearchCluster(nodes, Nginx.balance(httpPorts.subList(0, 2), home.resolve("nginx")));
        } catch (IOException | InterruptedException e) {
            nodes.forEach(OpenSearchNode::close);
            throw e;
        }
    }

    /** The balancer's address, to which a slash and the name of an index are added. */
    public String url() {
        return balancer.url("");
    }

    /** The data node named {@code first}. */
    public OpenSearchNode first() {
        return nodes.get(0);
    }

    /** The data node named {@code second}. */
    public OpenSearchNode second() {
        return nodes.get(1);
    }

    /** The name of the node that is the cluster manager. */
    public String manager() throws IOException {
        return voter().get("/_cat/cluster_manager?h=node").strip();
    }

    /** The name of the node of each of an index's primaries. */
    public List<String> nodesOfPrimaries(String index) throws IOException {
        return voter().get("/_cat/shards/" + index + "?h=prirep,node")
                .lines()
                .filter(line -> line.startsWith("p"))
                .map(line -> line.substring(1).strip())
                .toList();
    }

    /** Keeps replicas from recovering, so that those of a node that comes back stay stale. */
    public void holdReplicas() throws IOException {
        allocate("primaries");
    }

    /** Ends {@link #holdReplicas()}. */
    public void releaseReplicas() throws IOException {
        allocate("all");
    }

    /** Waits until all three nodes are there, and every copy of every shard has started. */
    public void awaitGreen() throws IOException {
        voter().get("/_cluster/health?wait_for_nodes=3&wait_for_status=green&timeout=120s");
    }

    @Override
    public void close() {
        balancer.close();
        nodes.forEach(OpenSearchNode::close);
    }

    private void allocate(String copies) throws IOException {
        voter().put(
                        "/_cluster/settings",
                        "{\"transient\":{\"cluster.routing.allocation.enable\":\"%s\"}}".formatted(copies));
    }

    private OpenSearchNode voter() {
        return nodes.get(2);
    }

    /** Only the first node can found the cluster, and so it is the first to be elected. */
    private static List<String> settings(int index, List<Integer> transportPorts) {
        String name = NAMES.get(index);
        List<String> settings = new ArrayList<>(List.of(
                "node.name=" + name,
                "node.roles=" + (name.equals("voter") ? "cluster_manager" : "cluster_manager,data"),
                "transport.port=" + transportPorts.get(index),
                "discovery.seed_hosts="
                        + transportPorts.stream().map("127.0.0.1:%s"::formatted).collect(Collectors.joining(","))));
        if (index == 0) {
            settings.add("cluster.initial_cluster_manager_nodes=" + name);
        }
        return settings;
    }

    private static List<Integer> freePorts(int count) throws IOException {
        Set<Integer> ports = new HashSet<>();
        while (ports.size() < count) {
            ports.add(Program.freePort());
        }
        return List.copyOf(ports);
    }
}
