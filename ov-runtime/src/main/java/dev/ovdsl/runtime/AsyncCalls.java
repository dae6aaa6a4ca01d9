package dev.ovdsl.runtime;

import dev.ovdsl.ops.NdArray;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// Runs a model's asynchronous calls, as many at once as keep the device busy. A thread waits for each running call:
/// the C API's callback carries no status, and hangs if it asks for one.
final class AsyncCalls implements AutoCloseable {
    private final CompiledModel model;
    private final ThreadPoolExecutor workers;

    AsyncCalls(CompiledModel model, int deviceRequests) {
        this.model = model;
        // One more than the device needs, so that copying overlaps with computing.
        int threads = Math.max(deviceRequests, 1) + 1;
        var factory = Thread.ofPlatform().name("ovdsl-async-", 0).daemon().factory();
        workers = new ThreadPoolExecutor(threads, threads, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory);
        workers.allowCoreThreadTimeOut(true);
    }

    CompletableFuture<Map<String, NdArray>> submit(NdArray[] inputs) {
        var call = new Call(inputs);
        try {
            workers.execute(call);
        } catch (RejectedExecutionException e) {
            throw new IllegalStateException("The compiled model is closed", e);
        }
        return call;
    }

    /// Running calls finish. Those that still wait find the model closed, and fail.
    @Override
    public void close() {
        workers.shutdown();
    }

    private final class Call extends CompletableFuture<Map<String, NdArray>> implements Runnable {
        private final NdArray[] inputs;
        private final Object lock = new Object();
        private @Nullable NativeRequest running;

        Call(NdArray[] inputs) {
            this.inputs = inputs;
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            boolean cancelled = super.cancel(mayInterruptIfRunning);
            synchronized (lock) {
                if (cancelled && running != null) {
                    running.cancel();
                }
            }
            return cancelled;
        }

        /// The future completes on another thread, so that the caller's next stages cannot hold up a worker.
        @Override
        public void run() {
            try {
                if (!isDone()) {
                    Map<String, NdArray> results = model.call(inputs, this::infer);
                    defaultExecutor().execute(() -> complete(results));
                }
            } catch (RuntimeException | Error e) {
                defaultExecutor().execute(() -> completeExceptionally(e));
            }
        }

        private boolean infer(NativeRequest request) {
            DeviceModel device = model.device();
            IntSupplier startAndWait = () -> {
                request.start();
                watch(device.isFragile() ? null : request);
                return request.await();
            };
            try {
                return device.run(request, startAndWait, request::await, true);
            } finally {
                watch(null);
            }
        }

        private void watch(@Nullable NativeRequest request) {
            synchronized (lock) {
                running = request;
                if (request != null && isCancelled()) {
                    request.cancel();
                }
            }
        }
    }
}
