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
    private static final List<Map.Entry<String, Supplier<Subcommand>>> SUBCOMMANDS =
            List.of(
            Map.entry("export", Export::new),
            Map.entry("inspect", Inspect::new),
            Map.entry("draw", Draw::new),
            Map.entry("run", Run::new),
            Map.entry("bench", Bench::new),
            Map.entry("devices", Devices::new));

    private Main() {}

    /// Runs the command and ends the process with its exit code.
    public static void main(String[] args) {
        System.exit(run(new PrintWriter(System.out, true), new PrintWriter(System.err, true), args));
    }

    /// Runs the command, and returns 0 if it worked, 1 if it failed, or 2 if `args` are wrong.
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        // picocli would otherwise load java.sql and java.time for converters that no option needs.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        var command = new CommandLine(new Main());
        subcommandsFor(args)
                .forEach(entry -> command.addSubcommand(entry.getKey(), entry.getValue().get()));
        try {
            return command.setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setParameterExceptionHandler((problem, _) -> reportUsage(problem))
                    .setExecutionExceptionHandler((problem, failed, _) -> reportFailure(problem, failed))
                    .execute(args.length == 0 ? new String[] {"--help"} : args);
        } finally {
            out.flush();
            err.flush();
        }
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

    private static int reportUsage(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        String hint = problem instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? "Did you mean " + unmatched.getSuggestions().getFirst() + "?"
                : "See " + command.getCommandSpec().qualifiedName() + " --help.";
        report(command, problem.getMessage() + ". " + hint);
        return ExitCode.USAGE;
    }

    private static int reportFailure(Exception problem, CommandLine command) throws Exception {
        if (!(problem instanceof OvException)) {
            throw problem;
        }
        report(command, String.valueOf(problem.getMessage()));
        return ExitCode.SOFTWARE;
    }

    private static void report(CommandLine command, String message) {
        command.getErr().println("ovdsl: " + message.strip().replaceAll("\\s*\\R\\s*", "; "));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"ovdsl " + (version == null ? "(not packaged)" : version)};
        }
    }
}
