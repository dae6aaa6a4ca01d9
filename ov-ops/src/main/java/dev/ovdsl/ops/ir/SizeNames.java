package dev.ovdsl.ops.ir;

import com.google.common.base.Splitter;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/// The IR has no names for sizes, so they travel as `user_data` on a port, which Intel's tools keep: `batch,tokens,`.
final class SizeNames {
    private static final String KEY = "ovdsl_size_names";

    private SizeNames() {}

    /// A port's `info`, with the names in `shape` if it has any.
    static List<RtInfo> addTo(List<RtInfo> info, Shape shape) {
        if (!shape.hasRank() || shape.dims().stream().allMatch(dim -> dim.name() == null)) {
            return info;
        }
        var names = new StringJoiner(",");
        shape.dims().forEach(dim -> names.add(Objects.requireNonNullElse(dim.name(), "")));
        var all = new ArrayList<>(removeFrom(info));
        all.add(RtInfo.userData(KEY, names.toString()));
        return all;
    }

    static List<RtInfo> removeFrom(List<RtInfo> info) {
        return RtInfo.find(info, KEY) == null
                ? info
                : info.stream().filter(entry -> !entry.key().equals(KEY)).toList();
    }

    /// `shape` with the names in a port's `info`. Another tool may have changed the shape since: its sizes win.
    static Shape apply(List<RtInfo> info, Shape shape) {
        RtInfo entry = RtInfo.find(info, KEY);
        if (entry == null || !shape.hasRank()) {
            return shape;
        }
        List<String> names = Splitter.on(',').splitToList(entry.value());
        Shape named = shape;
        for (int axis = 0; names.size() == shape.rank() && axis < names.size(); axis++) {
            Dim dim = names.get(axis).isEmpty() ? null : shape.dim(axis).merge(product(names.get(axis)));
            named = dim == null ? named : named.with(axis, dim);
        }
        return named;
    }

    private static Dim product(String name) {
        return Splitter.on('*').splitToStream(name).map(Dim::parse).reduce(Dim.ONE, Dim::times);
    }
}
