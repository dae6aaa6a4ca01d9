package dev.ovdsl.models.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.models.hub.MockHub.Fault;
import dev.ovdsl.models.hub.MockHub.Request;
import dev.ovdsl.models.hub.MockHub.Style;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    private static final String WEIGHTS = "0123456789".repeat(20_000);

    @TempDir
    Path home;

    private final Map<String, String> variables = new HashMap<>();
    private MockHub mock;
    private String commit;
    private Path root;

    @BeforeEach
    void start() throws IOException {
        mock = new MockHub();
        commit = mock.publish(
                Map.of("config.json", "old", "a b/c#.json", "nested", "empty", "", "model.safetensors", WEIGHTS));
        variables.putAll(Map.of("HF_HOME", home.toString(), "HF_ENDPOINT", mock.endpoint() + "/"));
        root = home.resolve("hub/models--org--model");
    }

    @AfterEach
    void stop() {
        mock.close();
    }

    @ParameterizedTest
    @EnumSource
    void fetchesOnDemandAndThenNeedsNoNetwork(Style style) {
        mock.style = style;
        for (boolean warm : new boolean[] {false, true}) {
            mock.requests.clear();
            Checkpoint model = open();
            assertThat(mock.requests).isEmpty();
            assertThat(model.require("config.json")).hasContent("old");
            assertThat(model.require("a b/c#.json")).hasContent("nested");
            assertThat(model.require("empty")).isEmptyFile();
            assertThat(model.find("modules.json")).isEmpty();
            assertThat(model.weights()).hasContent(WEIGHTS);
            assertThat(mock.requests.isEmpty()).isEqualTo(warm);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"REAL", "MIRROR"})
    void usesTheStandardLayout(Style style) throws IOException {
        mock.style = style;
        assertThat(open().find("modules.json")).isEmpty();
        Path config = open().require("config.json");
        assertThat(config).isEqualTo(root.resolve("snapshots/" + commit + "/config.json"));
        assertThat(Files.readSymbolicLink(config).toString()).matches("\\.\\./\\.\\./blobs/[0-9a-f]{40}");
        assertThat(root.resolve("refs/main")).hasContent(commit);
        assertThat(root.resolve(".no_exist/" + commit + "/modules.json")).isEmptyFile();
        assertThat(blobs()).hasSize(1);

        Files.delete(config.toRealPath());
        assertThat(open().require("config.json")).hasContent("old");
    }

    @Test
    void theTokenGoesToTheHubAlone() throws IOException {
        Files.writeString(home.resolve("token"), "\uFEFFhf_saved\r\n");
        open().weights();
        assertThat(mock.requests)
                .anyMatch(request -> !request.toHub())
                .allSatisfy(request -> assertThat(request.headers().get("Authorization"))
                        .isEqualTo(request.toHub() ? List.of("Bearer hf_saved") : null));

        variables.put("HF_TOKEN", "hf_set");
        open().require("config.json");
        assertThat(mock.requests.getLast().headers().get("Authorization")).containsExactly("Bearer hf_set");
    }

    @ParameterizedTest
    @EnumSource(names = {"REAL", "BARE"})
    void survivesABadConnection(Style style) throws IOException {
        mock.style = style;
        mock.faults.addAll(List.of(Fault.BUSY, Fault.DROP, Fault.BROKEN, Fault.DROP));
        List<Long> done = new ArrayList<>();
        Hub hub = hub().withProgress((_, bytes, total) -> done.add(total - bytes));
        assertThat(Checkpoint.open("org/model", hub).weights()).hasContent(WEIGHTS);
        assertThat(done).hasSizeGreaterThan(1).endsWith(0L).containsOnlyOnce(0L);
        assertThat(mock.requests.getLast().headers().containsKey("Range")).isEqualTo(style == Style.REAL);
        assertThat(blobs()).hasSize(1);
    }

    @Test
    void givesUpOnASilentConnectionAndResumes() {
        variables.put("HF_HUB_DOWNLOAD_TIMEOUT", "1");
        mock.faults.add(Fault.STALL);
        assertThat(open().weights()).hasContent(WEIGHTS);
    }

    @Test
    void wrongBytesNeverEnterTheCache() throws IOException {
        mock.faults.addAll(Collections.nCopies(7, Fault.CORRUPT));
        refused(() -> open().weights(), "does not have the hash");
        assertThat(blobs()).isEmpty();
        assertThat(open().weights()).hasContent(WEIGHTS);
    }

    @Test
    void aKilledDownloadIsResumedAndOtherLeftoversGo() throws IOException {
        Path blob = open().weights().toRealPath();
        Files.delete(blob);
        Files.writeString(blob.resolveSibling("." + blob.getFileName() + ".part"), WEIGHTS.substring(0, 1000));
        Files.writeString(blob.resolveSibling(".abandoned.part"), "x");
        assertThat(open().weights()).hasContent(WEIGHTS);
        assertThat(mock.requests.getLast().headers().get("Range")).containsExactly("bytes=1000-");
        assertThat(blobs()).containsExactly(blob.getFileName().toString());
    }

    /// Fetches the newest weights, and if told to, dies once it has some of them.
    static final class Fetcher {
        public static void main(String[] args) {
            Hub hub = Hub.fromEnvironment(Map.of("HF_HOME", args[0], "HF_ENDPOINT", args[1]))
                    .withMaxAge(Duration.ZERO)
                    .withProgress((_, done, _) -> {
                        if (done > 0 && args[2].equals("die")) {
                            Runtime.getRuntime().halt(0);
                        }
                    });
            try {
                Checkpoint.open("org/model", hub).weights();
            } catch (OvException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFullDiskOrAKillKeepsTheEarlierCopy() throws Exception {
        open().weights();
        String next = WEIGHTS.repeat(10);
        mock.publish(Map.of("model.safetensors", next));
        Supplier<Path> cached =
                () -> Checkpoint.open("org/model", hub().withOffline(true)).weights();

        var full = Programs.withFilesUpTo(100, Programs.java(Fetcher.class, home, mock.endpoint(), "live"));
        assertThat(Programs.output(full)).contains("cannot store model.safetensors", "File too large");
        assertThat(cached.get()).hasContent(WEIGHTS);
        assertThat(blobs()).hasSize(1);

        Programs.output(Programs.java(Fetcher.class, home, mock.endpoint(), "die"));
        assertThat(cached.get()).hasContent(WEIGHTS);
        assertThat(blobs()).anyMatch(name -> name.endsWith(".part"));

        assertThat(openLater().weights()).hasContent(next);
        assertThat(mock.requests.getLast().headers()).containsKey("Range");
        assertThat(blobs()).hasSize(2);
    }

    @Test
    void threadsDownloadAFileOnce() throws Exception {
        Callable<Path> fetch = () -> open().weights();
        try (var threads = Executors.newFixedThreadPool(4)) {
            for (Future<Path> weights : threads.invokeAll(Collections.nCopies(4, fetch))) {
                assertThat(weights.get()).hasContent(WEIGHTS);
            }
        }
        assertThat(mock.requests).filteredOn(request -> !request.toHub()).hasSize(1);
    }

    @Test
    void filesComeFromOneCommitAndTheBranchIsLookedUpAgainLater() {
        Checkpoint earlier = open();
        earlier.require("config.json");
        mock.publish(Map.of("config.json", "new", "model.safetensors", "new weights"));
        assertThat(earlier.weights()).hasContent(WEIGHTS);
        assertThat(open().require("config.json")).hasContent("old");
        assertThat(openLater().require("config.json")).hasContent("new");
        assertThat(Checkpoint.open("org/model@" + commit, hub()).require("a b/c#.json"))
                .hasContent("nested");
    }

    @Test
    void anUpdateThatFailsKeepsTheEarlierCopy() {
        open().weights();
        String next = mock.publish(Map.of("model.safetensors", "new weights"));
        mock.faults.addAll(Collections.nCopies(6, Fault.BROKEN));
        refused(() -> openLater().weights(), "HTTP 503");
        assertThat(Checkpoint.open("org/model", hub().withOffline(true)).weights())
                .hasContent(WEIGHTS);
        assertThat(openLater().weights()).hasContent("new weights");
        assertThat(root.resolve("refs/main")).hasContent(next);
    }

    @Test
    void fallsBackOnTheCacheButDoesNotGuess() {
        open().require("config.json");
        mock.refusal = 502;
        assertThat(openLater().require("config.json")).hasContent("old");
        refused(() -> openLater().find("modules.json"), "HF_HUB_OFFLINE=1");
    }

    @Test
    void offlineSendsNothing() {
        open().require("config.json");
        mock.requests.clear();
        variables.put("HF_HUB_OFFLINE", "1");
        assertThat(openLater().require("config.json")).hasContent("old");
        refused(() -> open().weights(), "HF_HUB_OFFLINE");
        refused(() -> Checkpoint.open("org/other", hub()).require("config.json"), "not in the cache");
        assertThat(mock.requests).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"REAL", "STATIC"})
    void fetchesEveryShard(Style style) {
        mock.style = style;
        String index = "{\"weight_map\": {\"a\": \"1.safetensors\", \"b\": \"2.safetensors\"}}";
        mock.publish(Map.of("model.safetensors.index.json", index, "1.safetensors", "one", "2.safetensors", "two"));
        Path weights = open().weights();
        assertThat(weights.resolveSibling("1.safetensors")).hasContent("one");
        assertThat(weights.resolveSibling("2.safetensors")).hasContent("two");
    }

    @Test
    void refusalsNameTheCause() {
        mock.publish(Map.of("pytorch_model.bin", "pickle"));
        refused(() -> open().weights(), "only as pytorch_model.bin");
        assertThat(mock.requests).extracting(Request::method).containsOnly("HEAD");
        refused(() -> open().require("config.json"), "org/model has no config.json");
        refused(() -> Checkpoint.open("org/typo", hub()).require("config.json"), "no such model");
        mock.refusal = 401;
        refused(() -> openLater().find("x"), "HF_TOKEN");
        mock.errorCode = "GatedRepo";
        refused(() -> openLater().find("x"), "accept its terms");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../absent", "a/b/c", "org/..", "org--x/y", "org/model@../x", "org/model@", " "})
    void namesCannotLeaveTheCache(String name) {
        assertThatThrownBy(() -> Checkpoint.open(name, hub())).isInstanceOf(OvException.class);
    }

    @Test
    void pathsCannotLeaveTheModel() {
        refused(() -> open().find("../../x"), "not a path inside");
        refused(() -> Checkpoint.open(home).find("/x"), "not a path inside");
    }

    @Test
    void aFolderNeedsNoHub() throws IOException {
        Path weights = Files.createFile(home.resolve("model.safetensors"));
        Checkpoint folder = Checkpoint.open(home.toString(), hub());
        assertThat(folder.weights()).isEqualTo(weights);
        refused(() -> folder.require("config.json"), "has no config.json");
        refused(() -> Checkpoint.open(weights.toString(), hub()), "is a file");
        assertThat(mock.requests).isEmpty();
    }

    @Test
    void goesThroughTheProxyUnlessExempt() throws IOException {
        try (var proxy = new MockHub()) {
            proxy.style = Style.MIRROR;
            proxy.publish(Map.of("config.json", "proxied"));
            variables.put("HTTP_PROXY", proxy.endpoint().replace("//", "//user:p%40ss@"));
            assertThat(open().require("config.json")).hasContent("proxied");
            assertThat(proxy.requests.getLast().headers().get("Proxy-Authorization"))
                    .containsExactly("Basic dXNlcjpwQHNz");
            assertThat(mock.requests).isEmpty();

            variables.put("no_proxy", "localhost, 127.0.0.1");
            assertThat(open().weights()).hasContent(WEIGHTS);
            assertThat(mock.requests).noneMatch(request -> request.headers().containsKey("Proxy-Authorization"));
        }
    }

    @Test
    void theCacheIsWherePythonPutsIt() {
        var user = Map.of("HOME", "/home/u");
        assertThat(Hub.fromEnvironment(user).cache()).isEqualTo(Path.of("/home/u/.cache/huggingface/hub"));
        assertThat(Hub.fromEnvironment(Map.of("HOME", "/home/u", "HF_HOME", "~/hf"))
                        .cache())
                .isEqualTo(Path.of("/home/u/hf/hub"));
        assertThat(Hub.fromEnvironment(Map.of("HF_HOME", "/a", "HF_HUB_CACHE", "/b"))
                        .cache())
                .isEqualTo(Path.of("/b"));
    }

    private Hub hub() {
        return Hub.fromEnvironment(variables).withRetryPause(Duration.ZERO);
    }

    private Checkpoint open() {
        return Checkpoint.open("org/model", hub());
    }

    private Checkpoint openLater() {
        return Checkpoint.open("org/model", hub().withMaxAge(Duration.ZERO));
    }

    private List<String> blobs() throws IOException {
        try (Stream<Path> files = Files.list(root.resolve("blobs"))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    private static void refused(ThrowingCallable call, String message) {
        assertThatThrownBy(call).isInstanceOf(OvException.class).hasMessageContaining(message);
    }
}
