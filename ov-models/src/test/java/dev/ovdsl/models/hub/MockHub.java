package dev.ovdsl.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// A hub with the one model `org/model`, and a second server that stands for its content network.
final class MockHub implements AutoCloseable {
    enum Style {
        /// Commit and hash on a redirect, to another host for weights.
        REAL,
        /// Commit and hash on a direct answer.
        MIRROR,
        /// The commit only from the API.
        BARE,
        /// Files and nothing else, not even HEAD.
        STATIC
    }

    /// What happens to the next body that is asked for.
    enum Fault {
        BUSY,
        BROKEN,
        DROP,
        STALL,
        CORRUPT
    }

    record Request(boolean toHub, String method, URI address, Map<String, List<String>> headers) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();
    final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
    volatile Style style = Style.REAL;
    volatile int refusal;
    volatile String errorCode;

    private final Map<String, Map<String, byte[]>> commits = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpServer hub = start(true);
    private final HttpServer contents = start(false);
    private volatile String main;

    MockHub() throws IOException {}

    /// Moves `main` to a new commit, and returns it.
    String publish(Map<String, String> files) {
        String commit = Integer.toString(commits.size() + 1).repeat(40);
        commits.put(commit, new ConcurrentHashMap<>());
        files.forEach((name, text) -> commits.get(commit).put(name, text.getBytes(UTF_8)));
        main = commit;
        return commit;
    }

    String endpoint() {
        return address(hub);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        hub.stop(0);
        contents.stop(0);
    }

    private static String address(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private HttpServer start(boolean isHub) throws IOException {
        var server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            requests.add(new Request(
                    isHub, exchange.getRequestMethod(), exchange.getRequestURI(), exchange.getRequestHeaders()));
            try (exchange) {
                route(exchange);
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
        });
        server.start();
        return server;
    }

    private void route(HttpExchange exchange) throws IOException, InterruptedException {
        String path = exchange.getRequestURI().getPath();
        if (refusal != 0) {
            if (errorCode != null) {
                exchange.getResponseHeaders().set("X-Error-Code", errorCode);
            }
            exchange.sendResponseHeaders(refusal, -1);
        } else if (style == Style.STATIC && exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(405, -1);
        } else if (style != Style.STATIC && path.equals("/api/models/org/model/revision/main")) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(("{\"sha\": \"" + main + "\"}").getBytes(UTF_8));
        } else if (path.startsWith("/org/model/resolve/")) {
            String[] parts = path.split("/", 6);
            resolve(exchange, parts[4].equals("main") ? main : parts[4], parts[5]);
        } else if (path.startsWith("/stored/")) {
            String[] parts = path.split("/", 4);
            exchange.getResponseHeaders().set("ETag", '"' + "f".repeat(64) + '"');
            send(exchange, commits.get(parts[2]).get(parts[3]));
        } else {
            exchange.sendResponseHeaders(404, -1);
        }
    }

    @SuppressWarnings("deprecation") // Git names files by SHA-1
    private void resolve(HttpExchange exchange, String commit, String file) throws IOException, InterruptedException {
        var headers = exchange.getResponseHeaders();
        byte[] bytes = commits.get(commit).get(file);
        if (style == Style.REAL || (style == Style.MIRROR && bytes != null)) {
            headers.set("X-Repo-Commit", commit);
        }
        if (bytes == null) {
            exchange.sendResponseHeaders(404, -1);
            return;
        }
        boolean large = file.endsWith(".safetensors");
        var hasher = large
                ? Hashing.sha256().newHasher()
                : Hashing.sha1().newHasher().putString("blob " + bytes.length + "\0", UTF_8);
        String tag = "\"" + hasher.putBytes(bytes).hash() + "\"";
        if (style == Style.REAL) {
            String stored = "/stored/" + commit + "/"
                    + exchange.getRequestURI().getRawPath().split("/", 6)[5];
            headers.set("Location", (large ? address(contents) : "") + stored);
            headers.set("X-Linked-Etag", tag);
            headers.set("X-Linked-Size", Integer.toString(bytes.length));
            exchange.sendResponseHeaders(large ? 302 : 307, -1);
            return;
        }
        if (style == Style.MIRROR) {
            headers.set("ETag", "W/" + tag);
        }
        send(exchange, bytes);
    }

    private void send(HttpExchange exchange, byte[] original) throws IOException, InterruptedException {
        byte[] bytes = original.clone();
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().set("Content-Length", Integer.toString(bytes.length));
            exchange.sendResponseHeaders(200, -1);
            return;
        }
        Fault fault = faults.poll();
        if (fault == Fault.BUSY || fault == Fault.BROKEN) {
            exchange.sendResponseHeaders(fault == Fault.BUSY ? 429 : 503, -1);
            return;
        }
        if (fault == Fault.CORRUPT) {
            bytes[bytes.length - 1] ^= 1;
        }
        String range = exchange.getRequestHeaders().getFirst("Range");
        int start = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
        int length = bytes.length - start;
        if (range != null) {
            exchange.getResponseHeaders()
                    .set("Content-Range", "bytes " + start + "-" + (bytes.length - 1) + "/" + bytes.length);
        }
        exchange.sendResponseHeaders(range == null ? 200 : 206, length == 0 ? -1 : length);
        boolean cut = fault == Fault.DROP || fault == Fault.STALL;
        exchange.getResponseBody().write(bytes, start, cut ? length / 2 : length);
        if (cut) {
            exchange.getResponseBody().flush();
            Thread.sleep(fault == Fault.STALL ? 60_000 : 30);
            throw new IOException("dropped");
        }
    }
}
