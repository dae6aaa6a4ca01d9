package dev.ovdsl.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.testing.Pages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkPageTest {
    @Test
    void theJavaInTheDocsCompiles(@TempDir Path dir) throws IOException {
        String page = Files.readString(Path.of(System.getProperty("ovdsl.root"), "docs/spark.md"));
        List<String> blocks = Pages.blocks(page).stream().map(Pages.Block::code).toList();
        assertThat(blocks).isNotEmpty();
        Pages.compile("""
                import dev.ovdsl.ops.Model;
                import dev.ovdsl.runtime.Precision;
                import dev.ovdsl.spark.*;
                import org.apache.spark.sql.*;

                class Page {
                    void run(SparkSession spark, Model model, Dataset<Row> frame) {
                %s
                    }
                }
                """.formatted(String.join("", blocks)), dir);
    }
}
