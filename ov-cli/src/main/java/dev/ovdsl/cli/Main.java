package dev.ovdsl.cli;

import dev.ovdsl.ops.OvException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/// The `ovdsl` command.
@Command(
        name = "ovdsl",
        description = "Exports, shows and runs OpenVINO models.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT)
public final class Main {
    private static final List<Map.Entry<String, Supplier<Subcommand>>> SUBCOMMANDS = List.of(
            Map.entry("export", Export::new),
            Map.entry("inspect", Inspect::new),
            Map.entry("draw", Draw::new),
            Map.entry("run", Run::new),
            Map.entry("bench", Bench::new),
            Map.entry("devices", Devices::new));

    private Main() {}

    /// Runs the command and ends the process with its exit code.
    public static void main(String[] args) {
        var out = new PrintWriter(System.out, true, System.out.charset());
        System.exit(run(out, new PrintWriter(System.err, true, System.err.charset()), args));
    }

    /// Runs the command, and returns 0 if it worked, 1 if it failed, or 2 if `args` are wrong.
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            Export export = Export.plain(args);
            if (export != null) {
                export.printingTo(out, err).run();
                return ExitCode.OK;
            }
            return parseAndRun(out, err, spellingOutHelp(args));
        } catch (OvException problem) {
            return report(problem, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /// No arguments, `help` and `help COMMAND` all mean `--help`.
    private static String[] spellingOutHelp(String[] args) {
        if (args.length > 0 && !args[0].equals("help")) {
            return args;
        }
        return args.length > 1 ? new String[] {args[1], "--help"} : new String[] {"--help"};
    }

    private static int parseAndRun(PrintWriter out, PrintWriter err, String[] args) {
        // picocli would otherwise load java.sql and java.time for converters that no option needs.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        var command = new CommandLine(new Main());
        for (var entry : subcommandsFor(args)) {
            command.addSubcommand(entry.getKey(), entry.getValue().get().printingTo(out, err));
        }
        return command.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((problem, _) -> report(explain(problem), err))
                .setExecutionExceptionHandler((problem, _, _) -> {
                    if (problem instanceof OvException known) {
                        return report(known, err);
                    }
                    throw problem;
                })
                .execute(args);
    }

    /// Each subcommand costs start-up time, so only help and typing errors get them all.
    private static List<Map.Entry<String, Supplier<Subcommand>>> subcommandsFor(String[] args) {
        for (var entry : SUBCOMMANDS) {
            if (args.length > 0 && entry.getKey().equals(args[0])) {
                return List.of(entry);
            }
        }
        return SUBCOMMANDS;
    }

    private static OvException explain(ParameterException problem) {
        String hint = problem instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? "Did you mean " + unmatched.getSuggestions().getFirst() + "?"
                : "See " + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help.";
        return new Subcommand.WrongUsage(problem.getMessage() + ". " + hint);
    }

    /// Prints one line and returns the exit code.
    private static int report(OvException problem, PrintWriter err) {
        err.println("ovdsl: " + String.valueOf(problem.getMessage()).strip().replaceAll("\\s*\\R\\s*", "; "));
        return problem instanceof Subcommand.WrongUsage ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"ovdsl " + (version == null ? "(not packaged)" : version)};
        }
    }
}
