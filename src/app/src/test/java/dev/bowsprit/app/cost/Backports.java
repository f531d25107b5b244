package dev.bowsprit.app.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Repo;
import dev.bowsprit.sandbox.SandboxGitHub;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The benchmark's second organization: the other repositories, and one with merged fixes to pick. */
final class Backports {
    /** Continues the {@code plugins} section. */
    static final String PLUGINS_YAML = """
              library:
                plugins: [cherrypick]
            """;

    private static final String TARGET = "release-1";
    private static final int WARM_PICKS = 5;

    private final SandboxGitHub github;
    private final Size size;
    private final Repo repo;
    private final Person maintainer;
    private final List<Pull> fixes = new ArrayList<>();

    /** Comes before Bowsprit starts, so that the first pick finds nothing fetched. */
    Backports(SandboxGitHub github, Size size) {
        this.github = github;
        this.size = size;
        maintainer = github.person("erin");
        for (int i = 1; i < size.repositories() - 1; i++) {
            github.createRepo("library/other" + i);
        }
        repo = github.createRepo("library/core");
        github.organization("library").addMember(maintainer);
        repo.commit("main", sources());
        repo.createBranch(TARGET).commit(TARGET, TypicalProject.files(1, "VERSION", "1.0\n"));
        while (fixes.size() <= WARM_PICKS) {
            fixes.add(mergedFix());
        }
    }

    void pick(RunningBot bot, Figures figures) throws Exception {
        figures.add("First `/cherry-pick` to pull request, ms", millisToPick(fixes.get(0), bot));
        github.forgetRequests();
        var times = new ArrayList<Double>();
        for (var fix : fixes.subList(1, fixes.size())) {
            times.add(millisToPick(fix, bot));
        }
        figures.add("Later ones, ms", Figures.median(times));
        figures.add("… requests for each pick", bot.charged().size() / (double) WARM_PICKS);
        assertThat(repo.pullRequestsInto(TARGET))
                .hasSameSizeAs(fixes)
                .allMatch(backport -> backport.changedFiles().size() == size.changedFiles());
    }

    private double millisToPick(Pull fix, RunningBot bot) throws Exception {
        int before = repo.pullRequestsInto(TARGET).size();
        return bot.millisUntil(
                () -> maintainer.comments(fix, "/cherry-pick " + TARGET),
                () -> repo.pullRequestsInto(TARGET).size() > before);
    }

    private Edits sources() {
        return Edits.of(IntStream.range(0, size.filesInRepository())
                .boxed()
                .collect(Collectors.toMap(
                        i -> "pkg/area%d/part%d/file%d.go".formatted(i / 500, i / 20, i),
                        i -> ("// Part " + i + "\n").repeat(40))));
    }

    private Pull mergedFix() {
        var change = TypicalProject.files(size.changedFiles(), "pkg/fix" + fixes.size() + "/file%d.go", "// Fix %d\n");
        var fix = maintainer.opens(
                NewPull.titled("Mend a part").in(repo).withoutFork().changing(change));
        maintainer.merges(fix);
        return fix;
    }
}
