package dev.ovdsl.dsl.einx.solve;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.math.LongMath;
import dev.ovdsl.dsl.einx.parse.Expr;
import dev.ovdsl.dsl.einx.parse.Expr.Brackets;
import dev.ovdsl.dsl.einx.parse.Expr.Concat;
import dev.ovdsl.dsl.einx.parse.Expr.Group;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import dev.ovdsl.dsl.einx.parse.Pattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Makes one axis of neighbours in a group that are never used apart, so that `a (b c) -> (b c) a` needs neither the
/// size of `b` nor that of `c`.
final class WholeRuns {
    /// Bounds the search, whose cost grows with the square of this.
    private static final int MAX_RUN = 64;

    private final Set<String> apart;
    private final Map<String, List<Expr>> factors = new HashMap<>();
    private Pattern pattern;

    /// @param sized the axes whose sizes the caller gave, which counts as a use apart
    WholeRuns(Pattern expanded, Set<String> sized) {
        pattern = expanded;
        apart = new HashSet<>(sized);
        addUngrouped(pattern.items());
        for (List<Expr> run = longest(); run != null; run = longest()) {
            List<String> spelling = run.stream().map(Expr::text).toList();
            pattern = pattern.map(expression -> merge(expression, spelling, false));
        }
    }

    /// The pattern with one axis for each run.
    Pattern merged() {
        return pattern;
    }

    /// What each of those axes is the product of.
    Map<String, List<Expr>> factors() {
        return factors;
    }

    private void addUngrouped(List<Expr> list) {
        for (Expr item : list) {
            if (item instanceof Name name) {
                apart.add(name.id());
            } else if (item instanceof Brackets) {
                addUngrouped(item.items());
            }
        }
    }

    private @Nullable List<Expr> longest() {
        var runs = new ArrayList<List<Expr>>();
        addRuns(pattern.items(), false, runs);
        if (runs.isEmpty()) {
            return null;
        }
        Multiset<String> spellings =
                HashMultiset.create(runs.stream().map(Expr::text).toList());
        Multiset<String> uses = named(pattern.items());
        List<Expr> best = null;
        for (List<Expr> run : runs) {
            int copies = spellings.count(Expr.text(run));
            boolean whole = named(run).entrySet().stream()
                    .allMatch(name -> uses.count(name.getElement()) == name.getCount() * copies);
            if (whole && (best == null || axes(run) > axes(best))) {
                best = run;
            }
        }
        return best;
    }

    private void addRuns(List<Expr> list, boolean grouped, List<List<Expr>> runs) {
        for (int from = 0; from < list.size(); from++) {
            Expr item = list.get(from);
            addRuns(item.items(), groups(item, grouped), runs);
            int end = grouped ? Math.min(list.size(), from + MAX_RUN) : from;
            for (int to = from; to < end && canJoin(list.get(to)); to++) {
                if (to > from) {
                    runs.add(list.subList(from, to + 1));
                }
            }
        }
    }

    private boolean canJoin(Expr item) {
        return item instanceof Name name
                ? name.isNumber() || !apart.contains(name.id())
                : item instanceof Group && item.items().stream().allMatch(this::canJoin);
    }

    private List<Expr> merge(List<Expr> list, List<String> spelling, boolean grouped) {
        List<String> written = list.stream().map(Expr::text).toList();
        var result = new ArrayList<Expr>();
        int at = 0;
        while (at < list.size()) {
            int end = Math.min(list.size(), at + spelling.size());
            if (grouped && written.subList(at, end).equals(spelling)) {
                result.add(axis(list.subList(at, end)));
                at = end;
            } else {
                Expr item = list.get(at++);
                result.addAll(item.around(merge(item.items(), spelling, groups(item, grouped))));
            }
        }
        return result;
    }

    private Name axis(List<Expr> run) {
        String id = "(" + Expr.text(run) + ")";
        List<Name> names = Expr.find(run, Name.class);
        long size = Name.UNSTATED;
        if (names.stream().allMatch(Name::isNumber)) {
            size = names.stream().mapToLong(Name::size).reduce(1, LongMath::saturatedMultiply);
        } else {
            factors.put(id, run);
        }
        return new Name(id, size, run.getFirst().span().through(run.getLast().span()));
    }

    /// Whether the items of `item` are multiplied into one axis.
    private static boolean groups(Expr item, boolean grouped) {
        return item instanceof Group || (grouped && !(item instanceof Concat));
    }

    private static int axes(List<Expr> run) {
        return Expr.find(run, Name.class).size();
    }

    private static Multiset<String> named(List<Expr> list) {
        return HashMultiset.create(Expr.find(list, Name.class).stream()
                .filter(name -> !name.isNumber())
                .map(Name::id)
                .toList());
    }
}
