package dev.bowsprit.plugins.review.dco;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Repository;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;

/** A value of Prow's {@code dco} mapping. */
record DcoSettings(
        boolean skipDcoCheckForMembers,
        boolean skipDcoCheckForCollaborators,
        List<String> trustedApps,
        Optional<String> trustedOrg,
        Optional<String> contributingRepo,
        Optional<String> contributingBranch,
        Optional<String> contributingPath) {
    static final Setting<Optional<DcoSettings>> SETTING = Setting.narrowest("dco", DcoSettings.class);

    private static final DcoSettings NONE = new DcoSettings(
            false, false, List.of(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    /**
     * The keys under {@code bowsprit.dco}.
     *
     * @param matchAuthor whether a sign-off must give the address of the commit's author
     * @param exemptOwnCommitsOnly whether an exemption holds only for the author of the pull request, who, unlike
     *     that of a commit, has signed in
     */
    record Own(boolean matchAuthor, boolean exemptOwnCommitsOnly) {
        static final Setting<Own> SETTING = Setting.own("dco", Own.class);
    }

    static DcoSettings of(Turn turn) {
        return turn.setting(SETTING).orElse(NONE);
    }

    boolean exempts(Repository repo, Login author) {
        return trustedApps.stream().anyMatch(app -> author.equals(Login.of(app + "[bot]")))
                || (skipDcoCheckForMembers && isMember(repo, author))
                || (skipDcoCheckForCollaborators && repo.isCollaborator(author));
    }

    /** Prow takes any exemption to cover members too. */
    boolean isExemptOnlyInProw(Repository repo, Login author) {
        return (skipDcoCheckForCollaborators || !trustedApps.isEmpty())
                && !exempts(repo, author)
                && isMember(repo, author);
    }

    /** GitHub takes {@code HEAD} for the default branch, which spares a request about another repository. */
    URI guide(Repository repo) {
        var branch = contributingBranch.orElseGet(() -> contributingRepo.isPresent() ? "HEAD" : repo.defaultBranch());
        var home = contributingRepo.orElse(repo.name().toString());
        var path = "/%s/blob/%s/%s".formatted(home, branch, contributingPath.orElse("CONTRIBUTING.md"));
        var encoded = URLEncoder.encode(path, UTF_8).replace("+", "%20");
        return repo.url().resolve(encoded.replace("%2F", "/").replace("%23", "#"));
    }

    private boolean isMember(Repository repo, Login login) {
        return repo.isMember(login)
                || trustedOrg.filter(org -> repo.isMemberOf(org, login)).isPresent();
    }
}
