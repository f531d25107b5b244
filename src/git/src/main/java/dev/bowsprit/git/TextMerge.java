package dev.bowsprit.git;

import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.jgit.diff.Edit;

/** The three-way merge of lines. Edits of both sides that overlap or touch clash, unless they come to the same. */
final class TextMerge {
    private TextMerge() {}

    static MergedText merge(Text base, Text ourText, Text theirText) {
        var merged = new MergedText(base.usesCrLf() && ourText.usesCrLf() ? "\r\n" : "\n");
        var ours = new Edits(base, ourText);
        var theirs = new Edits(base, theirText);
        int done = 0;
        while (ours.hasMore() || theirs.hasMore()) {
            int start = Math.min(ours.nextStart(), theirs.nextStart());
            int ourStart = ours.lineOf(start);
            int theirStart = theirs.lineOf(start);
            boolean oursChanged = false;
            boolean theirsChanged = false;
            int end = start;
            while (ours.nextStart() <= end || theirs.nextStart() <= end) {
                boolean isOurs = ours.nextStart() <= end;
                end = Math.max(end, (isOurs ? ours : theirs).take());
                oursChanged |= isOurs;
                theirsChanged |= !isOurs;
            }
            merged.addShared(base.slice(done, start));
            var our = ourText.slice(ourStart, ours.lineOf(end));
            var their = theirText.slice(theirStart, theirs.lineOf(end));
            if (oursChanged && theirsChanged) {
                narrow(new MergedText.Clash(our, their, ourStart, start, end), merged);
            } else {
                merged.addOneSided(oursChanged ? our : their);
            }
            done = end;
        }
        merged.addShared(base.slice(done, base.size()));
        return merged;
    }

    /** Keeps as clashes only the lines in which the two versions differ. */
    private static void narrow(MergedText.Clash whole, MergedText merged) {
        var ours = Text.of(whole.ours());
        var theirs = Text.of(whole.theirs());
        int done = 0;
        for (var edit : LineDiff.between(ours, theirs)) {
            merged.addShared(ours.slice(done, edit.getBeginA()));
            merged.addClash(new MergedText.Clash(
                    ours.slice(edit.getBeginA(), edit.getEndA()),
                    theirs.slice(edit.getBeginB(), edit.getEndB()),
                    whole.ourStart() + edit.getBeginA(),
                    whole.baseStart(),
                    whole.baseEnd()));
            done = edit.getEndA();
        }
        merged.addShared(ours.slice(done, ours.size()));
    }

    /** One side's edits, taken in order. */
    private static final class Edits {
        private final Deque<Edit> remaining;
        private int growth;

        Edits(Text base, Text side) {
            remaining = new ArrayDeque<>(LineDiff.between(base, side));
        }

        boolean hasMore() {
            return !remaining.isEmpty();
        }

        int nextStart() {
            return hasMore() ? remaining.getFirst().getBeginA() : Integer.MAX_VALUE;
        }

        /** Returns where the edit ends in the base. */
        int take() {
            var edit = remaining.removeFirst();
            growth += edit.getLengthB() - edit.getLengthA();
            return edit.getEndA();
        }

        /** Where a line of the base, past the edits taken, is on this side. */
        int lineOf(int baseLine) {
            return baseLine + growth;
        }
    }
}
