package dev.ovdsl.ops.ir;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.FileRegion;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.Content;
import dev.ovdsl.testing.Programs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ModelFilesTest {
    /// Two files staged, a sync, four renames and two deletions.
    private static final int STEPS = 9;
    private static final int COMMITTED = 7;
    private static final int KILLED = 137;

    @TempDir
    Path dir;

    @Test
    void createsTheFolderAndLeavesOnlyTheTwoFiles() throws IOException {
        Path xml = dir.resolve("a b/c/model.xml");
        write(xml, "one");
        write(xml, "two");
        assertSettled(xml, "two");
    }

    @Test
    void aFullDiskKeepsTheEarlierExport() throws IOException {
        Path xml = dir.resolve("model.xml");
        write(xml, "old");
        assertThatThrownBy(() -> ModelFiles.replace(xml, text("new"), channel -> {
                    text("ne").writeTo(channel);
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(OvException.class)
                .hasMessageContainingAll("model.xml", "No space left");
        assertSettled(xml, "old");
    }

    @Test
    void failingAtAnyStepLosesNothing() throws IOException {
        for (int step = 0; step < COMMITTED; step++) {
            Path xml = dir.resolve("once" + step + "/model.xml");
            write(xml, "old");
            var observer = new Failing(step, step);
            assertThatThrownBy(() -> ModelFiles.replace(xml, text("new"), text("new"), List.of(), observer))
                    .isInstanceOf(OvException.class);
            assertSettled(xml, "old");
        }
    }

    @Test
    void recoveryCanItselfBeCutShort() throws IOException {
        for (int step = 0; step < STEPS; step++) {
            for (int undone = 0; undone < 5; undone++) {
                Path xml = dir.resolve(step + "-" + undone + "/model.xml");
                write(xml, "old");
                replaceUntil(xml, step);
                try {
                    new PairSwap(xml, ModelFiles.weightsOf(xml), new Failing(undone, STEPS)).settle();
                } catch (IOException _) {
                    assertNotMixed(xml);
                }
                ModelFiles.recover(xml);
                String expected = step < COMMITTED ? "old" : "new";
                assertThat(read(xml)).isEqualTo(expected);
                write(xml, "later");
                assertSettled(xml, "later");
            }
        }
    }

    @Test
    void aVisibleModelAlwaysHasItsOwnCompanions() throws IOException {
        List<Path> companions = List.of(
                Files.writeString(dir.resolve("a.json"), "new"), Files.writeString(dir.resolve("added.json"), "new"));
        var outcomes = new HashSet<String>();
        for (int step = 0; step <= STEPS + 3 * companions.size() + 1; step++) {
            for (int undone = 0; undone < 9; undone++) {
                Path xml = dir.resolve(step + "-" + undone + "/model.xml");
                write(xml, "old");
                Files.writeString(xml.resolveSibling("a.json"), "old");
                try {
                    ModelFiles.replace(xml, text("new"), text("new"), companions, new Failing(step, Integer.MAX_VALUE));
                } catch (OvException e) {
                    assertThat(e).hasMessageContaining("failure at step " + step);
                }
                assertCompanionsFit(xml);
                try {
                    new PairSwap(xml, ModelFiles.weightsOf(xml), new Failing(undone, Integer.MAX_VALUE)).settle();
                } catch (IOException _) {
                    assertCompanionsFit(xml);
                }
                outcomes.add(read(xml));
                assertCompanionsFit(xml);
                assertThat(names(xml)).isSubsetOf("model.xml", "model.bin", "a.json", "added.json");
            }
        }
        assertThat(outcomes).containsExactlyInAnyOrder("old", "new");
    }

    private static void assertCompanionsFit(Path xml) throws IOException {
        assertNotMixed(xml);
        if (Files.exists(xml)) {
            assertThat(xml.resolveSibling("a.json")).hasSameBinaryContentAs(xml);
            assertThat(Files.exists(xml.resolveSibling("added.json")))
                    .isEqualTo(Files.readString(xml).equals("new"));
        }
    }

    @Test
    void leftoversThatAreLinksMoveNothingFromElsewhere() throws IOException {
        Path elsewhere = Files.createDirectories(dir.resolve("elsewhere/old"));
        Path mine = Files.writeString(elsewhere.resolve("mine.txt"), "mine");
        for (String link : List.of("a/.model.xml.with", "b/.model.xml.with/old")) {
            Path xml = dir.resolve(link.charAt(0) + "/model.xml");
            Files.createDirectories(dir.resolve(link).getParent());
            Files.createSymbolicLink(dir.resolve(link), link.endsWith("old") ? elsewhere : elsewhere.getParent());
            Files.createFile(xml.resolveSibling(".model.xml.new"));
            ModelFiles.recover(xml);
            assertThat(names(xml)).isEmpty();
            assertThat(mine).hasContent("mine");
        }
    }

    @Test
    void aFirstExportThatFailsLeavesNothing() throws IOException {
        for (int step = 0; step < 5; step++) {
            Path xml = dir.resolve(step + "/model.xml");
            replaceUntil(xml, step);
            assertThatThrownBy(() -> ModelFiles.open(xml)).hasMessageContaining("no such file");
            assertThat(names(xml)).isEmpty();
        }
    }

    @Test
    void aKilledProcessLosesNothing() throws Exception {
        for (int step = 0; step < STEPS; step++) {
            Path xml = dir.resolve(step + "/model.xml");
            write(xml, "old");
            assertThat(child(xml, "halt", step).waitFor()).isEqualTo(KILLED);
            assertNotMixed(xml);
            ModelFiles.recover(xml);
            assertSettled(xml, step < COMMITTED ? "old" : "new");
        }
    }

    @Test
    void writersAndReadersInThreadsAndProcessesSeeWholePairs() throws Exception {
        Path xml = dir.resolve("model.xml");
        write(xml, "first");
        List<Process> children = List.of(child(xml, "a", 150), child(xml, "b", 150));
        try (var threads = Executors.newFixedThreadPool(4)) {
            List<Future<?>> tasks = new ArrayList<>();
            for (int thread = 0; thread < 4; thread++) {
                int id = thread;
                tasks.add(threads.submit(() -> {
                    for (int i = 0; children.stream().anyMatch(Process::isAlive); i++) {
                        if (id < 2) {
                            write(xml, id + ":" + i);
                        }
                        read(xml);
                        Thread.sleep(id < 2 ? 20 : 0);
                    }
                    return null;
                }));
            }
            for (Future<?> task : tasks) {
                task.get();
            }
        }
        assertThat(children).allSatisfy(Programs::output);
        assertSettled(xml, read(xml));
    }

    @Test
    void aReaderDoesNotWaitForAWriterThatIsStillStaging() {
        Path xml = dir.resolve("model.xml");
        write(xml, "old");
        ModelFiles.replace(xml, text("new"), channel -> {
            assertThat(read(xml)).isEqualTo("old");
            text("new").writeTo(channel);
        });
        assertThat(read(xml)).isEqualTo("new");
    }

    @Test
    void filesCanBeOverwrittenFromTheirOwnMapping() {
        Path xml = dir.resolve("model.xml");
        String large = "x".repeat(2_000_000);
        write(xml, large);
        MappedFile weights = ModelFiles.open(xml).weights().orElseThrow();
        write(xml, "other");
        ModelFiles.replace(xml, text(large), new FileRegion(weights, 0, weights.size())::writeTo);
        assertThat(read(xml)).isEqualTo(large);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void permissionsAreThoseOfAnOrdinaryWrite() throws IOException {
        Path xml = dir.resolve("model.xml");
        write(xml, "one");
        assertThat(Files.getPosixFilePermissions(xml))
                .isEqualTo(Files.getPosixFilePermissions(Files.createFile(dir.resolve("plain"))));
        var owner = PosixFilePermissions.fromString("rw-------");
        Files.setPosixFilePermissions(ModelFiles.weightsOf(xml), owner);
        write(xml, "two");
        assertThat(Files.getPosixFilePermissions(ModelFiles.weightsOf(xml))).isEqualTo(owner);
    }

    @Test
    void badTargetsAreNamed() throws IOException {
        Files.createDirectory(dir.resolve("m.bin"));
        assertThatThrownBy(() -> write(dir.resolve("m.xml"), "")).hasMessageContaining("m.bin: it is a folder");
        assertThatThrownBy(() -> write(dir.resolve("n.bin"), "")).hasMessageContaining("ends in .xml");
        assertThatThrownBy(() -> ModelFiles.replace(
                        dir.resolve("o.xml"),
                        text(""),
                        text(""),
                        List.of(Path.of("other/o.bin")),
                        PairSwap.Observer.NONE))
                .hasMessageContaining("the model's own file");
        write(dir.resolve("lfs.xml"), "version https://git-lfs.github.com/spec/v1\n");
        assertThatThrownBy(() -> ModelFiles.open(dir.resolve("lfs.xml"))).hasMessageContaining("git lfs pull");
    }

    private static final class Failing implements PairSwap.Observer {
        private final int first;
        private final int last;
        private int step;

        Failing(int first, int last) {
            this.first = first;
            this.last = last;
        }

        @Override
        public void beforeStep() throws IOException {
            int now = step++;
            if (now >= first && now <= last) {
                throw new IOException("failure at step " + now);
            }
        }
    }

    /// Dies at a step, or writes so many times.
    static final class Child {
        public static void main(String[] args) {
            Path xml = Path.of(args[0]);
            int[] left = {Integer.parseInt(args[2])};
            if (args[1].equals("halt")) {
                ModelFiles.replace(xml, text("new"), text("new"), List.of(), new PairSwap.Observer() {
                    @Override
                    public void beforeStep() {
                        if (left[0]-- == 0) {
                            Runtime.getRuntime().halt(KILLED);
                        }
                    }
                });
                return;
            }
            while (left[0]-- > 0) {
                write(xml, args[1] + left[0]);
            }
        }
    }

    private static Process child(Path xml, String mode, int number) throws IOException {
        return Programs.java(Child.class, xml, mode, number).start();
    }

    // From `step` on nothing succeeds, not even the undoing.
    private static void replaceUntil(Path xml, int step) {
        try {
            ModelFiles.replace(xml, text("new"), text("new"), List.of(), new Failing(step, Integer.MAX_VALUE));
            assertThat(step).isGreaterThanOrEqualTo(COMMITTED);
        } catch (OvException e) {
            assertThat(e).hasMessageContaining("failure at step " + step);
        }
    }

    private static Content text(String text) {
        return channel -> channel.write(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    private static void write(Path xml, String text) {
        ModelFiles.replace(xml, text(text), text(text));
    }

    private static String read(Path xml) {
        ModelFiles.Pair pair = ModelFiles.open(xml);
        byte[] graph = pair.xml().bytes().toArray(JAVA_BYTE);
        assertThat(pair.weights().orElseThrow().bytes().toArray(JAVA_BYTE)).isEqualTo(graph);
        return new String(graph, UTF_8);
    }

    private static void assertNotMixed(Path xml) {
        if (Files.exists(xml)) {
            assertThat(ModelFiles.weightsOf(xml)).hasSameBinaryContentAs(xml);
        }
    }

    private static void assertSettled(Path xml, String text) throws IOException {
        assertThat(names(xml)).containsExactlyInAnyOrder("model.xml", "model.bin");
        assertThat(read(xml)).isEqualTo(text);
    }

    private static List<String> names(Path xml) throws IOException {
        try (Stream<Path> files = Files.list(xml.getParent())) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
