package dev.ovdsl.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A model's inputs, and the checks on the arrays given for them. The runtime itself would run on a missing input and
/// wrap a large integer, and knows nothing of named sizes.
final class Signature {
    private final PortInfo[] ports;
    private final SameSize[] sameSizes;

    /// Two axes whose sizes have one name.
    private record SameSize(String name, Axis first, Axis second) {}

    private record Axis(int input, int axis) {
        long sizeIn(NdArray[] arrays) {
            return arrays[input].dims()[axis];
        }
    }

    Signature(List<PortInfo> inputs) {
        ports = inputs.toArray(new PortInfo[0]);
        var firstUse = new HashMap<String, Axis>();
        var pairs = new ArrayList<SameSize>();
        for (int input = 0; input < ports.length; input++) {
            Shape shape = ports[input].shape();
            for (int axis = 0; shape.hasRank() && axis < shape.rank(); axis++) {
                String name = shape.dim(axis).name();
                var here = new Axis(input, axis);
                Axis first = name == null ? null : firstUse.putIfAbsent(name, here);
                if (name != null && first != null) {
                    pairs.add(new SameSize(name, first, here));
                }
            }
        }
        sameSizes = pairs.toArray(new SameSize[0]);
    }

    /// The arrays in the order of the inputs, once they are known to fit.
    NdArray[] check(@Nullable Map<String, NdArray> given) {
        if (given == null) {
            throw new InputException("The inputs are null; the model takes " + describe());
        }
        var arrays = new NdArray[ports.length];
        for (int i = 0; i < arrays.length; i++) {
            NdArray array = given.get(ports[i].name());
            if (array == null || given.size() > arrays.length) {
                throw wrongNames(given, ports[i]);
            }
            checkFit("Input", ports[i], array);
            checkValues(ports[i], array);
            arrays[i] = array;
        }
        if (arrays.length == 0 && !given.isEmpty()) {
            throw new InputException("The model has no inputs, but was given " + given.keySet());
        }
        for (SameSize pair : sameSizes) {
            if (pair.first.sizeIn(arrays) != pair.second.sizeIn(arrays)) {
                throw new InputException("The size \"%s\" is %s but %s"
                        .formatted(pair.name, describe(pair.first, arrays), describe(pair.second, arrays)));
            }
        }
        return arrays;
    }

    /// Checks an array's type and shape against a port's.
    static void checkFit(String kind, PortInfo port, NdArray array) {
        if (array.type() != port.type() || !fits(port.shape(), array.dims())) {
            String advice = array.type() == port.type()
                    ? ""
                    : "; convert it with cast(" + port.type().name() + ")";
            throw new InputException("%s \"%s\" must be %s%s, but is %s%s%s"
                    .formatted(kind, port.name(), port.type(), port.shape(), array.type(), array.shape(), advice));
        }
    }

    private static boolean fits(Shape shape, long[] dims) {
        if (!shape.canHaveRank(dims.length)) {
            return false;
        }
        for (int axis = 0; axis < dims.length; axis++) {
            Dim allowed = shape.dim(axis);
            if (!allowed.canBe(dims[axis])) {
                return false;
            }
        }
        return true;
    }

    /// The devices compute i64, u64 and u32 as i32.
    private static void checkValues(PortInfo port, NdArray array) {
        long index = switch (array.type()) {
            case I64 -> firstOutside(array.bytes(), array.size(), Integer.MIN_VALUE);
            case U64 -> firstOutside(array.bytes(), array.size(), 0);
            case U32 -> firstNegative(array.bytes(), array.size());
            default -> -1;
        };
        if (index >= 0) {
            throw new InputException(
                    "Input \"%s\" holds %s (element %s), but the device computes %s as %s and would wrap it"
                            .formatted(port.name(), array.getString(index), index, array.type(), ElementType.I32));
        }
    }

    private static long firstOutside(MemorySegment longs, long count, long min) {
        for (long i = 0; i < count; i++) {
            long value = longs.getAtIndex(JAVA_LONG_UNALIGNED, i);
            if (value < min || value > Integer.MAX_VALUE) {
                return i;
            }
        }
        return -1;
    }

    private static long firstNegative(MemorySegment ints, long count) {
        for (long i = 0; i < count; i++) {
            if (ints.getAtIndex(JAVA_INT_UNALIGNED, i) < 0) {
                return i;
            }
        }
        return -1;
    }

    /// An unknown name is reported first: it is often the missing one, misspelt.
    private InputException wrongNames(Map<String, NdArray> given, PortInfo reached) {
        List<String> names = List.of(ports).stream().map(PortInfo::name).toList();
        for (String name : given.keySet()) {
            if (name == null || !names.contains(name)) {
                return new InputException("The model has no input \"" + name + "\"; it takes " + describe());
            }
        }
        return new InputException("Input \"" + reached.name() + "\" is missing; the model takes " + describe());
    }

    private String describe() {
        return List.of(ports).stream().map(PortInfo::toString).collect(Collectors.joining(", "));
    }

    private String describe(Axis axis, NdArray[] arrays) {
        return "%s in input \"%s\" (axis %s)".formatted(axis.sizeIn(arrays), ports[axis.input].name(), axis.axis);
    }
}
