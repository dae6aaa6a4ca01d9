package dev.ovdsl.runtime;

import dev.ovdsl.ops.OvException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// How to compile a model. It is immutable: each method returns changed options.
///
/// ```java
/// core.compile(model, "CPU", o -> o.precision(Precision.FAST).threads(4));
/// ```
public final class CompileOptions implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final String MODE = "EXECUTION_MODE_HINT";
    private static final String ARITHMETIC = "INFERENCE_PRECISION_HINT";
    private static final String PROFILING = "PERF_COUNT";

    /// Accurate arithmetic, tuned for the latency of one call.
    public static final CompileOptions DEFAULT = new CompileOptions(Map.of(MODE, "ACCURACY"), false);

    private final Map<String, String> properties;
    private final boolean f64AsF32;

    private CompileOptions(Map<String, String> properties, boolean f64AsF32) {
        this.properties = properties;
        this.f64AsF32 = f64AsF32;
    }

    /// Trades exactness for speed.
    public CompileOptions precision(Precision precision) {
        var changed = new LinkedHashMap<>(properties);
        changed.put(MODE, given(precision, "precision") == Precision.ACCURATE ? "ACCURACY" : "PERFORMANCE");
        changed.remove(ARITHMETIC);
        if (precision == Precision.BF16 || precision == Precision.F16) {
            changed.put(ARITHMETIC, precision.name().toLowerCase(Locale.ROOT));
        }
        return with(changed);
    }

    /// Accepts a model with f64 values, which the devices compute as f32.
    public CompileOptions f64AsF32() {
        return new CompileOptions(properties, true);
    }

    /// Tunes for many calls at once, not for the latency of one.
    public CompileOptions throughput() {
        return property("PERFORMANCE_HINT", "THROUGHPUT");
    }

    /// Limits the CPU threads that the model uses.
    public CompileOptions threads(int threads) {
        return property("INFERENCE_NUM_THREADS", positive(threads, "threads"));
    }

    /// Sets how many calls the device works on at once.
    public CompileOptions streams(int streams) {
        return property("NUM_STREAMS", positive(streams, "streams"));
    }

    /// Keeps compiled models in `folder`, so that compiling the same model again only loads it.
    public CompileOptions cache(Path folder) {
        return property(
                "CACHE_DIR", given(folder, "cache folder").toAbsolutePath().toString());
    }

    /// Records the time of each node, for [CompiledModel#profile].
    public CompileOptions profiling() {
        return property(PROFILING, "YES");
    }

    /// Sets any other OpenVINO property, by its C name. The device refuses one that it does not know.
    public CompileOptions property(String key, String value) {
        var changed = new LinkedHashMap<>(properties);
        changed.put(given(key, "property's key"), given(value, "value of " + key));
        return with(changed);
    }

    /// These options as OpenVINO properties.
    public Map<String, String> properties() {
        return properties;
    }

    @Override
    public String toString() {
        return properties + (f64AsF32 ? ", f64 as f32" : "");
    }

    boolean acceptsF64() {
        return f64AsF32;
    }

    boolean isProfiling() {
        return "YES".equals(properties.get(PROFILING));
    }

    private CompileOptions with(Map<String, String> changed) {
        return new CompileOptions(Collections.unmodifiableMap(changed), f64AsF32);
    }

    static <T> T given(@Nullable T value, String what) {
        if (value == null) {
            throw new OvException("The " + what + " is null");
        }
        return value;
    }

    private static String positive(int count, String what) {
        if (count < 1) {
            throw new OvException("The number of " + what + " must be at least 1, not " + count);
        }
        return Integer.toString(count);
    }
}
