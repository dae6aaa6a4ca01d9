package dev.ovdsl.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.io.PrintWriter;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/// What every subcommand has: its result as text or JSON, and a way to refuse its arguments.
@SuppressWarnings("NullAway.Init") // Main sets the fields
abstract class Subcommand implements Runnable {
    private PrintWriter out;
    private PrintWriter err;

    @Option(names = "--json", description = "Prints the result as JSON.", order = 100)
    private boolean json;

    /// Arguments that parse but make no sense.
    static final class WrongUsage extends OvException {
        WrongUsage(String message) {
            super(message);
        }
    }

    final Subcommand printingTo(PrintWriter results, PrintWriter notes) {
        out = results;
        err = notes;
        return this;
    }

    /// Prints the result for a person, or as the object that `data` fills.
    final void report(Supplier<String> text, Consumer<ObjectNode> data) {
        if (json) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            data.accept(object);
            out.println(object.toPrettyString());
        } else {
            out.println(text.get().stripTrailing());
        }
    }

    /// Adds a port or an array to a JSON list.
    static ObjectNode describe(ArrayNode list, String name, ElementType type, Shape shape) {
        ObjectNode entry = list.addObject().put("name", name).put("type", type.irName());
        if (!shape.hasRank()) {
            return entry.putNull("shape");
        }
        ArrayNode dims = entry.putArray("shape");
        shape.dims()
                .forEach(
                        dim -> dims.add(dim.isStatic() ? dims.numberNode(dim.value()) : dims.textNode(dim.toString())));
        return entry;
    }

    final PrintWriter err() {
        return err;
    }

    final void requireUsage(boolean right, String message) {
        if (!right) {
            throw new WrongUsage(message);
        }
    }
}
