package dev.ovdsl.models.hub;

import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Where models are downloaded from and kept. Immutable; each `with` method returns a copy.
///
/// The settings start from the variables that Python's client reads: `HF_HOME`, `HF_HUB_CACHE`,
/// `HF_ENDPOINT`, `HF_TOKEN`, `HF_HUB_OFFLINE` and those for proxies and certificates.
public final class Hub {
    private static final Duration DEFAULT_MAX_AGE = Duration.ofMinutes(10);
    private static final Duration DEFAULT_RETRY_PAUSE = Duration.ofMillis(500);
    private static final String DEFAULT_TIMEOUT_SECONDS = "30";

    private final Map<String, String> variables;
    private final Progress progress;
    private final Duration maxAge;
    private final Duration retryPause;

    private Hub(Map<String, String> variables, Progress progress, Duration maxAge, Duration retryPause) {
        this.variables = variables;
        this.progress = progress;
        this.maxAge = maxAge;
        this.retryPause = retryPause;
    }

    /// The settings in this process's environment.
    public static Hub fromEnvironment() {
        return fromEnvironment(System.getenv());
    }

    /// The settings in `variables`, which stand in for the environment.
    public static Hub fromEnvironment(Map<String, String> variables) {
        return new Hub(Map.copyOf(variables), Progress.NONE, DEFAULT_MAX_AGE, DEFAULT_RETRY_PAUSE);
    }

    /// Keeps downloads in `folder`.
    public Hub withCache(Path folder) {
        return with("HF_HUB_CACHE", folder.toAbsolutePath().toString());
    }

    /// Downloads from a mirror.
    public Hub withEndpoint(URI endpoint) {
        return with("HF_ENDPOINT", endpoint.toString());
    }

    /// Signs in with an access token, for private and gated models.
    public Hub withToken(String token) {
        return with("HF_TOKEN", token);
    }

    /// Whether to use only what is in the cache.
    public Hub withOffline(boolean offline) {
        return with("HF_HUB_OFFLINE", Boolean.toString(offline));
    }

    /// Reports downloads to `listener`.
    public Hub withProgress(Progress listener) {
        return new Hub(variables, listener, maxAge, retryPause);
    }

    /// How long after a look-up a branch or tag is taken not to have moved: ten minutes unless set.
    public Hub withMaxAge(Duration age) {
        return new Hub(variables, progress, age, retryPause);
    }

    Hub withRetryPause(Duration first) {
        return new Hub(variables, progress, maxAge, first);
    }

    private Hub with(String variable, String value) {
        var changed = new HashMap<>(variables);
        changed.put(variable, value);
        return new Hub(changed, progress, maxAge, retryPause);
    }

    /// The folder that downloads are kept in.
    public Path cache() {
        return path("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE").orElse(home().resolve("hub"));
    }

    /// Whether only the cache is used.
    public boolean isOffline() {
        String value = variable("HF_HUB_OFFLINE").orElse("");
        return Set.of("1", "on", "yes", "true").contains(value.toLowerCase(Locale.ROOT));
    }

    /// The hub's address, without a final slash.
    public URI endpoint() {
        String text = variable("HF_ENDPOINT").orElse("https://huggingface.co");
        try {
            var uri = new URI(text.replaceAll("/+$", ""));
            if (uri.getHost() == null || !String.valueOf(uri.getScheme()).matches("https?")) {
                throw new URISyntaxException(text, "not an http or https address");
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new OvException("HF_ENDPOINT must be an address such as https://huggingface.co, not " + text, e);
        }
    }

    Progress progress() {
        return progress;
    }

    Duration maxAge() {
        return maxAge;
    }

    Duration retryPause() {
        return retryPause;
    }

    /// How long the hub may stay silent.
    Duration timeout() {
        String seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT").orElse(DEFAULT_TIMEOUT_SECONDS);
        if (!seconds.matches("[1-9]\\d{0,11}")) {
            throw new OvException("HF_HUB_DOWNLOAD_TIMEOUT must be a whole number of seconds, not " + seconds);
        }
        return Duration.ofSeconds(Long.parseLong(seconds));
    }

    Optional<String> token() {
        Optional<String> token = variable("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN").or(this::savedToken);
        if (token.isPresent() && !token.get().matches("\\p{Graph}+")) {
            throw new OvException("the Hugging Face token has spaces or other characters that no token has");
        }
        return token;
    }

    private Optional<String> savedToken() {
        Path file = path("HF_TOKEN_PATH").orElse(home().resolve("token"));
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return Optional.empty();
        }
        try {
            String token = Files.readString(file).replace("\uFEFF", "").strip();
            return token.isEmpty() ? Optional.empty() : Optional.of(token);
        } catch (IOException e) {
            throw SafeFiles.failure("read", file, e);
        }
    }

    private Path home() {
        Path caches = path("XDG_CACHE_HOME").orElse(Path.of(userHome(), ".cache"));
        return path("HF_HOME").orElse(caches.resolve("huggingface"));
    }

    private String userHome() {
        return variable("HOME").orElse(System.getProperty("user.home"));
    }

    Optional<Path> path(String... names) {
        return variable(names)
                .map(text -> text.equals("~") || text.startsWith("~/")
                        ? Path.of(userHome(), text.substring(1))
                        : Path.of(text));
    }

    /// The first of the named variables that is set and not blank.
    Optional<String> variable(String... names) {
        for (String name : names) {
            String value = variables.get(name);
            if (value != null && !value.isBlank()) {
                return Optional.of(value.strip());
            }
        }
        return Optional.empty();
    }
}
