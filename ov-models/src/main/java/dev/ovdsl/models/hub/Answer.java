package dev.ovdsl.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/// An HTTP response whose body is pulled a piece at a time. The client's own timeout cannot say
/// "give up after so much silence", which is what a download of any length needs.
final class Answer implements AutoCloseable {
    /// Some bytes, a failure, or, with neither, the end.
    private record Piece(
            @Nullable List<ByteBuffer> bytes, @Nullable Throwable failure) {}

    private final HttpResponse<?> response;
    private final Duration silence;
    private final @Nullable Answer redirect;
    private final Receiver receiver = new Receiver();

    private Answer(
            HttpResponse<Flow.Publisher<List<ByteBuffer>>> response, Duration silence, @Nullable Answer redirect) {
        this.response = response;
        this.silence = silence;
        this.redirect = redirect;
        response.body().subscribe(receiver);
    }

    /// Sends `request`, which `redirect` may have led to, and waits for the headers.
    static Answer to(HttpRequest request, HttpClient client, Duration silence, @Nullable Answer redirect)
            throws Unavailable {
        var response = client.sendAsync(request, HttpResponse.BodyHandlers.ofPublisher());
        return new Answer(await(response, silence), silence, redirect);
    }

    int status() {
        return response.statusCode();
    }

    /// A header. The hub puts its own `X-` headers on the redirect, so those are looked for there too.
    Optional<String> header(String name) {
        Optional<String> value = response.headers().firstValue(name);
        return value.isEmpty() && redirect != null && name.startsWith("X-") ? redirect.header(name) : value;
    }

    OptionalLong number(String name) {
        String value = header(name).orElse("");
        return value.matches("\\d{1,18}") ? OptionalLong.of(Long.parseLong(value)) : OptionalLong.empty();
    }

    /// The length of the body, or -1 if it was not announced.
    long length() {
        return number("Content-Length").orElse(-1);
    }

    /// The next bytes of the body, or null at its end.
    @Nullable
    List<ByteBuffer> next() throws Unavailable {
        try {
            Piece piece = receiver.pieces.poll(silence.toSeconds(), SECONDS);
            if (piece == null) {
                throw silent(silence);
            }
            if (piece.failure != null) {
                throw broken(piece.failure);
            }
            await(receiver.subscription, silence).request(1);
            return piece.bytes;
        } catch (InterruptedException e) {
            throw Http.interrupted(e);
        }
    }

    String text(int maxBytes) throws Unavailable {
        var text = new ByteArrayOutputStream();
        for (List<ByteBuffer> buffers = next(); buffers != null; buffers = next()) {
            for (ByteBuffer buffer : buffers) {
                var bytes = new byte[buffer.remaining()];
                buffer.get(bytes);
                text.writeBytes(bytes);
            }
            if (text.size() > maxBytes) {
                throw new Unavailable("its answer is longer than " + maxBytes + " bytes");
            }
        }
        return text.toString(UTF_8);
    }

    /// Drops what is left of the body. With none, the connection is kept for the next request.
    @Override
    public void close() {
        if (!response.request().method().equals("HEAD") && length() != 0) {
            var _ = receiver.subscription.thenAccept(Flow.Subscription::cancel);
        }
    }

    private static <T> T await(Future<T> future, Duration silence) throws Unavailable {
        try {
            return future.get(silence.toSeconds(), SECONDS);
        } catch (ExecutionException e) {
            throw broken(e.getCause() != null ? e.getCause() : e);
        } catch (TimeoutException _) {
            throw silent(silence);
        } catch (InterruptedException e) {
            throw Http.interrupted(e);
        } finally {
            future.cancel(true);
        }
    }

    private static Unavailable silent(Duration silence) {
        return new Unavailable("it sent nothing for " + silence.toSeconds() + " s");
    }

    private static Unavailable broken(Throwable cause) {
        String reason = cause instanceof ConnectException
                ? "no connection could be made"
                : "the connection failed (" + cause + ")";
        return new Unavailable(reason, Duration.ZERO, cause);
    }

    private static final class Receiver implements Flow.Subscriber<List<ByteBuffer>> {
        private static final int READ_AHEAD = 64;

        final BlockingQueue<Piece> pieces = new LinkedBlockingQueue<>();
        final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

        @Override
        public void onSubscribe(Flow.Subscription started) {
            subscription.complete(started);
            started.request(READ_AHEAD);
        }

        @Override
        public void onNext(List<ByteBuffer> bytes) {
            pieces.add(new Piece(bytes, null));
        }

        @Override
        public void onError(Throwable failure) {
            pieces.add(new Piece(null, failure));
        }

        @Override
        public void onComplete() {
            pieces.add(new Piece(null, null));
        }
    }
}
