package dev.bowsprit.plugins.cherrypick.status;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.Turn;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportFormat;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportSource;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickCommand;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Later branches that were taken out of a chain while its backport may have been under way. That backport opens with
 * the chain as it was, so the source keeps them until it knows whom to tell.
 */
public record WithdrawnLinks(List<String> branches) {
    static final Signal<WithdrawnLinks> SIGNAL = new Signal<>("withdrawn-links", WithdrawnLinks.class);

    private static final String KEY = "withdrawn-links/";

    public static void note(Turn source, Backport row, List<String> branches) {
        if (row.stage().wantsPick() && !branches.isEmpty()) {
            var all = Stream.concat(notedFor(source, row).stream(), branches.stream());
            source.memory()
                    .put(KEY + row.target(), new WithdrawnLinks(all.distinct().toList()));
        }
    }

    /** Leaves out what has been asked for again since. The signal arrives after the backport's handover. */
    static Optional<Effect> tell(Turn source, Backport row, int pull) {
        var noted = notedFor(source, row);
        if (!noted.isEmpty()) {
            source.memory().remove(KEY + row.target());
        }
        return Optional.of(new WithdrawnLinks(row.request().later()).removedFrom(noted))
                .filter(branches -> !branches.isEmpty())
                .map(branches ->
                        Effects.send(SIGNAL, source.item().ref().repo().item(pull), new WithdrawnLinks(branches)));
    }

    /** In the backport's turn. */
    static List<Effect> takeOut(Turn backport, WithdrawnLinks links) {
        var table = new BackportTable(backport);
        BackportSource.in(backport.memory()).ifPresent(known -> {
            known.chain()
                    .filter(chain -> chain.branches().stream().anyMatch(links.branches::contains))
                    .ifPresent(chain -> links.shorten(backport, table, known.source(), chain));
            links.descriptionWithout(backport).map(Effects::described).ifPresent(table::add);
        });
        return table.effects();
    }

    private void shorten(Turn backport, BackportTable table, int source, BackportRequest chain) {
        var shorter = Optional.of(removedFrom(chain.branches()))
                .filter(kept -> !kept.isEmpty())
                .map(chain::along);
        new BackportSource(source, shorter).store(backport);
        var row = table.row(chain.target())
                .filter(found -> found.request().continuesChain())
                .orElse(null);
        if (row != null && row.stage().awaitsSource()) {
            table.remove(row.target());
            shorter.ifPresent(table::accept);
        } else if (row != null && row.stage() == BackportStage.PICKING) {
            note(backport, row, row.request().later());
            table.put(row.at(BackportStage.CANCELLED));
            shorter.ifPresent(table::accept);
        }
    }

    private Optional<String> descriptionWithout(Turn backport) {
        var body = backport.item().body();
        return CherryPickCommand.in(backport, body).stream()
                .findFirst()
                .map(line -> body.replace(
                        BackportFormat.chainLine(line.branches()),
                        BackportFormat.chainLine(removedFrom(line.branches()))))
                .filter(text ->
                        !text.equals(body) && backport.isBot(backport.item().author()));
    }

    private List<String> removedFrom(List<String> chain) {
        return chain.stream().filter(branch -> !branches.contains(branch)).toList();
    }

    private static List<String> notedFor(Turn source, Backport row) {
        return source.memory()
                .get(KEY + row.target(), WithdrawnLinks.class)
                .map(WithdrawnLinks::branches)
                .orElse(List.of());
    }
}
