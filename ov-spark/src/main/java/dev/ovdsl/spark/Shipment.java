package dev.ovdsl.spark;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/// Files, broadcast in pieces. Spark can spill those to disk, so a model may be larger than any heap.
record Shipment(List<Piece> pieces) implements Serializable {
    private static final int PIECE_BYTES = 16 << 20;

    /// A file on the driver, and its name on the executors.
    record Source(String name, Path path) {}

    record Piece(String file, Broadcast<byte[]> bytes) implements Serializable {}

    static Shipment send(JavaSparkContext spark, List<Source> files) throws IOException {
        var pieces = new ArrayList<Piece>();
        for (Source file : files) {
            try (InputStream in = Files.newInputStream(file.path)) {
                byte[] bytes;
                do {
                    bytes = in.readNBytes(PIECE_BYTES);
                    pieces.add(new Piece(file.name, spark.broadcast(bytes)));
                } while (bytes.length == PIECE_BYTES);
            }
        }
        return new Shipment(pieces);
    }

    void writeTo(Path folder) throws IOException {
        for (Piece piece : pieces) {
            Files.write(folder.resolve(piece.file), piece.bytes.value(), CREATE, APPEND);
        }
    }

    void destroy() {
        pieces.forEach(piece -> piece.bytes.destroy(true));
    }
}
