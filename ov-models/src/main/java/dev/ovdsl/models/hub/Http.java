package dev.ovdsl.models.hub;

import com.google.common.base.Throwables;
import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/// Requests to the hub: redirects, the token, and trying again.
final class Http {
    private static final int ATTEMPTS = 6;
    private static final int MAX_REDIRECTS = 10;
    private static final long MAX_RETRY_AFTER_SECONDS = 60;
    private static final Duration IMPATIENT_TIMEOUT = Duration.ofSeconds(5);

    /// One try at something that needs the hub.
    interface Attempt<T extends @Nullable Object, E extends IOException> {
        T run() throws E;
    }

    private final URI endpoint;
    private final Optional<String> token;
    private final Duration timeout;
    private final Duration retryPause;
    private final Proxies proxies;
    private final HttpClient client;

    Http(Hub hub) {
        this.endpoint = hub.endpoint();
        this.token = hub.token();
        this.timeout = hub.timeout();
        this.retryPause = hub.retryPause();
        this.proxies = new Proxies(hub);
        var builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(proxies);
        hub.path("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE")
                .map(Certificates::trusting)
                .ifPresent(builder::sslContext);
        this.client = builder.build();
    }

    /// Runs `attempt`; if `patient`, again after ever longer pauses while the hub is unavailable.
    <T extends @Nullable Object, E extends IOException> T retrying(boolean patient, Attempt<T, E> attempt) throws E {
        for (int failures = 0; ; failures++) {
            try {
                return attempt.run();
            } catch (IOException e) {
                if (!(e instanceof Unavailable unavailable) || !patient || failures + 1 == ATTEMPTS || isUntrusted(e)) {
                    throw e;
                }
                pause(Math.max(
                        retryPause.toMillis() << failures,
                        unavailable.retryAfter().toMillis()));
            }
        }
    }

    /// The hub's own answer about `address`: a redirect to another host is not followed.
    Answer head(URI address, boolean patient) throws Unavailable {
        Duration silence = patient || timeout.compareTo(IMPATIENT_TIMEOUT) < 0 ? timeout : IMPATIENT_TIMEOUT;
        Answer answer = follow("HEAD", address, 0, silence);
        return isUnsupportedMethod(answer.status()) ? follow("GET", address, 0, silence) : answer;
    }

    /// The contents at `address`, from byte `start` on if the server can do that.
    Answer get(URI address, long start) throws Unavailable {
        return follow("GET", address, start, timeout);
    }

    private static boolean isUnsupportedMethod(int status) {
        return status == 405 || status == 501;
    }

    private Answer follow(String method, URI first, long start, Duration silence) throws Unavailable {
        URI address = first;
        Answer previous = null;
        for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
            Answer answer = Answer.to(request(method, address, start), client, silence, previous);
            refuseFailure(answer);
            Optional<String> location = answer.status() / 100 == 3 ? answer.header("Location") : Optional.empty();
            if (location.isEmpty()) {
                return answer;
            }
            answer.close();
            address = redirected(address, location.get());
            if (method.equals("HEAD") && !isHub(address)) {
                return answer;
            }
            previous = answer;
        }
        throw new OvException(first + " redirects more than " + MAX_REDIRECTS + " times");
    }

    private HttpRequest request(String method, URI address, long start) {
        var request = HttpRequest.newBuilder(address)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .header("User-Agent", "ovdsl")
                .header("Accept-Encoding", "identity");
        if (start > 0) {
            request.header("Range", "bytes=" + start + "-");
        }
        if (token.isPresent() && isHub(address)) {
            request.header("Authorization", "Bearer " + token.get());
        }
        proxies.credentials(address).ifPresent(value -> request.header("Proxy-Authorization", value));
        return request.build();
    }

    private static void refuseFailure(Answer answer) throws Unavailable {
        int status = answer.status();
        if (status == 408 || status == 429 || (status >= 500 && !isUnsupportedMethod(status))) {
            answer.close();
            long seconds = Math.min(answer.number("Retry-After").orElse(0), MAX_RETRY_AFTER_SECONDS);
            throw new Unavailable("it answered HTTP " + status, Duration.ofSeconds(seconds), null);
        }
    }

    private static URI redirected(URI from, String location) {
        try {
            URI to = from.resolve(new URI(location));
            if (to.getHost() == null
                    || !("https".equals(to.getScheme()) || from.getScheme().equals(to.getScheme()))) {
                throw new OvException(from.getHost() + " redirects to an address that is not https");
            }
            return to;
        } catch (URISyntaxException e) {
            throw new OvException(from.getHost() + " redirects to an invalid address", e);
        }
    }

    private boolean isHub(URI address) {
        return endpoint.getScheme().equals(address.getScheme())
                && endpoint.getHost().equalsIgnoreCase(address.getHost())
                && port(endpoint) == port(address);
    }

    static int port(URI address) {
        int usual = "https".equals(address.getScheme()) ? 443 : 80;
        return address.getPort() < 0 ? usual : address.getPort();
    }

    private static boolean isUntrusted(IOException failure) {
        return failure.getCause() instanceof SSLHandshakeException refusal
                && Throwables.getCausalChain(refusal).stream().anyMatch(CertificateException.class::isInstance);
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    static OvException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new OvException("the download was interrupted", cause);
    }
}
