package dev.ovdsl.benchmarks.peers;

import ai.onnxruntime.OrtEnvironment;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2.AllMiniLmL6V2EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import dev.ovdsl.benchmarks.Embedding;
import java.nio.file.Path;

/// LangChain4j's in-process MiniLM, on every core. Arguments: `f32` or `int8`, and a file with one text a line.
final class LangChainEmbedding {
    private LangChainEmbedding() {}

    static void main(String[] args) throws Exception {
        // DJL would otherwise probe the cloud metadata address, and report its use.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
        OrtEnvironment.getEnvironment().setTelemetry(false);
        EmbeddingModel model =
                args[0].equals("int8") ? new AllMiniLmL6V2QuantizedEmbeddingModel() : new AllMiniLmL6V2EmbeddingModel();
        Embedding.serve(
                Path.of(args[1]),
                texts -> model.embedAll(texts.stream().map(TextSegment::from).toList()).content().stream()
                        .map(embedding -> embedding.vector())
                        .toArray(float[][]::new));
    }
}
