package dev.bowsprit.plugins.triage.releasenote;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenLabelChanges;
import static dev.bowsprit.api.Where.PULL_REQUESTS;
import static dev.bowsprit.api.Who.AUTHOR;
import static dev.bowsprit.api.Who.MEMBERS;
import static dev.bowsprit.api.github.Event.Kind.BODY_EDITED;
import static dev.bowsprit.api.github.Event.Kind.OPENED;
import static dev.bowsprit.api.github.Event.Kind.READY_FOR_REVIEW;
import static dev.bowsprit.api.github.Event.Kind.REOPENED;
import static dev.bowsprit.api.github.Event.Kind.RETARGETED;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Who;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.support.prow.ReleaseNote;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps a pull request from merging until it has a release note, or says that it needs none. */
public final class ReleaseNotePlugin implements Plugin {
    private static final Trigger CHANGES = when(OPENED, REOPENED, BODY_EDITED, READY_FOR_REVIEW, RETARGETED)
            .or(whenLabelChanges(ReleaseNotePlugin::matters))
            .onPullRequests();

    private static final Who WAIVERS = AUTHOR.or(MEMBERS);
    private static final String RETIRED =
            "That command is retired: the label follows the `release-note` block of the description."
                    + " Write the note there, with the words \"action required\" if users must act.";
    private static final String OVERTAKEN =
            "The description has changed since your comment, so I left it alone. If you still want this, ask again.";

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("release-note", "Labels pull requests by the release note in their description.")
                .setting(ReleaseNoteLabel.OPTIONS)
                .creates(NoteKind.ORDINARY.label(), "d8b9ff", "Its description has a release note.")
                .creates(NoteKind.NONE.label(), "ecd8ff", "Needs no release note.")
                .creates(NoteKind.ACTION_REQUIRED.label(), "8250df", "Its release note asks users to do something.")
                .command(command("/release-note-none", ReleaseNotePlugin::waive)
                        .by(WAIVERS)
                        .help("Says that no release note is needed."))
                .command(command("/release-note-edit", ReleaseNotePlugin::edit)
                        .by(MEMBERS)
                        .help("Replaces the release note with the `release-note` block of the same comment."))
                .command(command("/release-note", call -> List.of(reply(RETIRED)))
                        .aliases("/release-note-action-required")
                        .help("Retired. Explains how to write a note."))
                .rule(CHANGES, ReleaseNoteLabel::update)
                .differsFromProw((turn, found) -> turn.item().has(NoteKind.MISSING.label()) && hasRefusedWaiver(turn))
                .blocks(NoteKind.MISSING.label())
                .confirms(
                        context -> Stream.of(NoteKind.values())
                                .map(NoteKind::label)
                                .toList(),
                        ReleaseNoteLabel::update)
                .explains(
                        NoteKind.MISSING.label(),
                        "Needs a `release-note` block in its description, or the comment `/release-note-none`.");
    }

    /** In a description these commands do nothing, so that a template which lists them waives no note. */
    private static Command command(String name, Function<Invocation, List<Effect>> action) {
        return syntax(name)
                .on(PULL_REQUESTS)
                .notInHtmlComments()
                .runs(call -> call.post().kind() == Post.Kind.DESCRIPTION ? List.of() : action.apply(call));
    }

    private static boolean hasRefusedWaiver(Turn turn) {
        return turn.item().posts().stream()
                .anyMatch(post -> turn.commandsIn(post.body()).stream()
                                .anyMatch(line -> line.name().equals("release-note-none"))
                        && !WAIVERS.includes(turn, post.author()));
    }

    private static boolean matters(Label label) {
        return label.equals(ReleaseNoteLabel.DEPRECATION)
                || Stream.of(NoteKind.values()).map(NoteKind::label).anyMatch(label::equals);
    }

    private static List<Effect> waive(Invocation call) {
        if (NoteKind.in(call.item().body()).isWritten()) {
            return List.of(reply("The description has a release note. To do without one, replace it with `NONE`."));
        }
        if (call.item().has(ReleaseNoteLabel.DEPRECATION)) {
            return List.of(
                    reply("A deprecation always needs a release note. Write one, or remove `kind/deprecation`."));
        }
        return ReleaseNoteLabel.waive(call);
    }

    private static List<Effect> edit(Invocation call) {
        var wanted = ReleaseNote.in(call.post().body());
        if (wanted.isEmpty()) {
            return List.of(reply("Put the new note in the same comment, in a fenced block marked `release-note`."));
        }
        var present = ReleaseNote.in(call.item().body());
        if (present.isEmpty()) {
            return List.of(reply("The description has no `release-note` block to replace. Ask the author to add one."));
        }
        var description = present.get().replacedBy(wanted.get());
        var edit = Effects.described(description, "release note");
        if (call.isSuperseded(edit, call.post())) {
            return List.of(reply(OVERTAKEN));
        }
        return Stream.concat(Stream.of(edit), ReleaseNoteLabel.update(call, description).stream())
                .toList();
    }
}
