package dev.bowsprit.plugins.triage.milestone;

import static dev.bowsprit.api.config.Setting.Scope.EMPTY_KEY;
import static dev.bowsprit.api.config.Setting.Scope.REPO;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Who;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.text.Markdown;
import java.util.Optional;
import java.util.stream.Stream;

/** An entry of {@code repo_milestone}, or the same keys under {@code bowsprit.milestone}, which win. */
record Maintainers(String maintainersTeam, String maintainersId, String maintainersFriendlyName) {
    static final Setting<Optional<Maintainers>> SETTING =
            Setting.narrowest("repo_milestone", Maintainers.class).among(REPO, EMPTY_KEY);
    static final Setting<Maintainers> OWN = Setting.own("milestone", Maintainers.class);

    static final Who WHO = Who.of(
                    "the milestone maintainers",
                    (turn, login) -> of(turn).filter(team -> team.includes(turn.repository(), login))
                            .isPresent())
            .advising(turn -> of(turn).map(Maintainers::advice)
                    .orElse("No team is set for this repository: ask whoever runs me to add it to `repo_milestone`."));

    Maintainers {
        if (!maintainersId.matches("\\d{0,18}")) {
            throw new IllegalArgumentException("maintainers_id is a number; a team's name goes under maintainers_team");
        }
    }

    private static Optional<Maintainers> of(Turn turn) {
        return Stream.concat(Stream.of(turn.setting(OWN)), turn.setting(SETTING).stream())
                .filter(entry -> !entry.maintainersTeam().isEmpty()
                        || !entry.maintainersId().matches("0*"))
                .findFirst();
    }

    private boolean includes(Repository repository, Login login) {
        return maintainersTeam.isEmpty()
                ? repository.isInTeam(Long.parseLong(maintainersId), login)
                : repository.isInTeam(maintainersTeam, login);
    }

    private String advice() {
        var team = maintainersTeam.isEmpty() ? "" : "They are the team " + Markdown.code(maintainersTeam) + ". ";
        return team + "Please ask " + (maintainersFriendlyName.isEmpty() ? "one of them" : maintainersFriendlyName)
                + ".";
    }
}
