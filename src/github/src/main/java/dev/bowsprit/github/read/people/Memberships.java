package dev.bowsprit.github.read.people;

import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Permission;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.Team;
import dev.bowsprit.github.auth.AuthMode;
import dev.bowsprit.github.auth.InstallationTokens;
import dev.bowsprit.github.githubapi.GitHubApi;
import dev.bowsprit.github.graphql.BatchAnswer;
import dev.bowsprit.github.graphql.GraphQlDocument;
import dev.bowsprit.github.http.GitHubRequest;
import dev.bowsprit.github.http.JsonValue;
import dev.bowsprit.github.http.Pages;
import dev.bowsprit.github.http.Refusals;
import dev.bowsprit.github.session.RepoSession;
import dev.bowsprit.github.util.OrderedSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.github.GHTeam;

/** Who belongs to a repository, an organization or a team. A name that no account could have belongs nowhere. */
public record Memberships(RepoSession repo, AuthMode auth, MembershipCache known) {
    private static final Pattern ACCOUNT = Pattern.compile("\\w[\\w.-]{0,99}(\\[bot])?");

    /** A team with such a name has it for its slug, in lower case. */
    private static final Pattern SLUG = Pattern.compile("\\w+(-\\w+)*");

    private static final Map<String, Permission> TEAM_RIGHTS = Map.of(
            "pull",
            Permission.READ,
            "triage",
            Permission.TRIAGE,
            "push",
            Permission.WRITE,
            "maintain",
            Permission.MAINTAIN,
            "admin",
            Permission.ADMIN);

    public boolean isMemberOf(String organization, Login login) {
        var path = "/orgs/" + GitHubRequest.segment(organization) + "/members/";
        return login.key().equalsIgnoreCase(organization)
                || belongs(path, login, () -> askIfMember(organization, path + GitHubRequest.segment(login)));
    }

    public boolean isCollaborator(Login login) {
        return isOwner(login) || belongs(collaborators(), login, () -> askIfCollaborator(login));
    }

    /** Asks by name, since the list of collaborators has everyone in the organization on it. */
    public Set<Login> collaboratorsAmong(Collection<Login> logins) {
        return known.among(
                collaborators(), logins.stream().filter(Memberships::isAccount).toList(), this::askWhoCollaborates);
    }

    /**
     * Runs a query that also checks recent collaborators again, which saves a request when their rights are next
     * needed.
     */
    public BatchAnswer renewingCollaborators(Function<List<String>, BatchAnswer> query) {
        return known.renewing(
                collaborators(),
                expired -> query.apply(expired.stream().map(Login::toString).toList()),
                (answer, login) -> isListed(answer.partFor(login.toString())));
    }

    public boolean isInTeam(String team, Login login) {
        return isInTeam(team, login, () -> slugOf(team));
    }

    public boolean isInTeam(long id, Login login) {
        return isInTeam("#" + id, login, () -> slugOfFirst(team -> team.getId() == id));
    }

    public Optional<Set<Login>> teamMembers(String team) {
        return slugOf(team).flatMap(this::membersOf);
    }

    public Optional<Team> team(String slug) {
        return known.team(repo.name(), key(slug), () -> askForTeam(key(slug)));
    }

    public Optional<Team> freshTeam(String slug) {
        return known.freshTeam(repo.name(), key(slug), () -> askForTeam(key(slug)));
    }

    /** The slugs of the teams that are asked to review a pull request. */
    public Set<String> requestedTeams(int number) {
        return OrderedSet.of(repo.get("/pulls/" + number + "/requested_reviewers")
                .elements("teams")
                .map(team -> team.text("slug")));
    }

    public Set<Login> permittedAmong(Permission least, Collection<Login> logins) {
        var accounts = logins.stream().filter(Memberships::isAccount).toList();
        return known.among(collaborators() + least, accounts, open -> askWhoIsPermitted(least, open));
    }

    private Optional<Set<Login>> membersOf(String slug) {
        var members = GitHubRequest.get(Pages.largest(teamPath(slug) + "/members"));
        return Refusals.ifFound(() -> OrderedSet.of(repo.session().list(members).map(JsonValue::login)));
    }

    private Optional<Team> askForTeam(String slug) {
        return Optional.of(slug)
                .filter(Predicate.not(name -> name.isEmpty() || name.startsWith(".")))
                .flatMap(name -> repo.session().find(teamPath(name)))
                .flatMap(team -> membersOf(slug)
                        .map(members -> new Team(team.at("privacy").is("secret"), permissionOfTeam(slug), members)));
    }

    /** GitHub also looks at the team's parents. A custom role shows the rights of the plain one that it builds on. */
    private Permission permissionOfTeam(String slug) {
        return repo.session()
                .find(teamPath(slug) + "/repos/" + repo.name())
                .flatMap(access -> TEAM_RIGHTS.entrySet().stream()
                        .filter(right -> access.isTrue("permissions", right.getKey()))
                        .map(Map.Entry::getValue)
                        .max(Comparator.naturalOrder()))
                .orElse(Permission.NONE);
    }

    /** Falls back to REST as {@link #askWhoCollaborates} does. */
    private Set<Login> askWhoIsPermitted(Permission least, List<Login> logins) {
        var names = logins.stream().map(Login::toString).toList();
        return Refusals.unless(e -> e.status() == 403, () -> repo.batch(GraphQlDocument.PERMISSIONS, Map.of(), names))
                .map(parts -> parts.stream()
                        .filter(part -> permissionIn(part).isAtLeast(least))
                        .map(part -> Login.of(part.key())))
                .orElseGet(() ->
                        logins.stream().filter(login -> permissionOf(login).isAtLeast(least)))
                .collect(Collectors.toSet());
    }

    private Permission permissionIn(BatchAnswer.Part part) {
        var login = Login.of(part.key());
        return part.result()
                .elementsOrEmpty("edges")
                .filter(edge -> edge.login("node").equals(login))
                .map(edge -> edge.at("permission").constant(Permission.class))
                .findFirst()
                .orElse(Permission.NONE);
    }

    /** A custom role has a name of its own, and {@code permission} tells which of the plain ones it comes to. */
    public Permission permissionOf(Login login) {
        return Optional.of(login)
                .filter(Memberships::isAccount)
                .flatMap(account -> repo.find("/collaborators/" + GitHubRequest.segment(account) + "/permission"))
                .map(grant -> Stream.of(Permission.values())
                        .filter(level -> grant.at("role_name").is(key(level.name())))
                        .findFirst()
                        .orElseGet(() -> grant.at("permission").constant(Permission.class)))
                .orElse(Permission.NONE);
    }

    /** GraphQL may hide collaborators from an App with few permissions. REST shows them to any, one request a name. */
    private Set<Login> askWhoCollaborates(List<Login> logins) {
        var names = logins.stream().map(Login::toString).toList();
        return Refusals.unless(e -> e.status() == 403, () -> repo.batch(GraphQlDocument.COLLABORATORS, Map.of(), names))
                .map(parts -> parts.stream().filter(this::isListed).map(part -> Login.of(part.key())))
                .orElseGet(() -> logins.stream().filter(login -> isOwner(login) || askIfCollaborator(login)))
                .collect(Collectors.toSet());
    }

    private boolean askIfCollaborator(Login login) {
        return repo.find("/collaborators/" + GitHubRequest.segment(login)).isPresent();
    }

    /** Somebody who has only been invited has the state {@code pending}. */
    private boolean isInTeam(String team, Login login, Supplier<Optional<String>> slug) {
        BooleanSupplier ask = () -> slug.get()
                .flatMap(found -> repo.session().find(teamPath(found) + "/memberships/" + GitHubRequest.segment(login)))
                .filter(membership -> membership.at("state").is("active"))
                .isPresent();
        return belongs(teamPath(team), login, ask);
    }

    private String teamPath(String slug) {
        return "/orgs/" + repo.name().owner() + "/teams/" + GitHubRequest.segment(slug);
    }

    private boolean belongs(String group, Login login, BooleanSupplier ask) {
        return isAccount(login) && known.belongs(key(group), login, ask);
    }

    /** An App sees another organization's members through its installation there, if it has one. */
    private boolean askIfMember(String organization, String path) {
        var session = auth.session(organization, repo.session().urgency());
        try {
            return session.find(path).isPresent();
        } catch (Refused e) {
            if (e.status() == InstallationTokens.NOT_INSTALLED
                    && !session.caller().equals(repo.session().caller())) {
                return repo.session().find(path).isPresent();
            }
            if (e.status() == 302) {
                throw new Refused(
                        302, "Bowsprit cannot see the members of " + organization + " unless it is one of them");
            }
            throw e;
        }
    }

    private Optional<String> slugOf(String team) {
        return SLUG.matcher(team).matches()
                ? Optional.of(key(team))
                : slugOfFirst(candidate ->
                        team.equalsIgnoreCase(candidate.getName()) || team.equalsIgnoreCase(candidate.getSlug()));
    }

    private Optional<String> slugOfFirst(Predicate<GHTeam> wanted) {
        var owner = repo.name().owner();
        return Refusals.ifFound(() -> repo.session()
                        .rest(api -> GitHubApi.all(api.organization(owner).listTeams())))
                .orElseGet(Stream::empty)
                .filter(wanted)
                .map(GHTeam::getSlug)
                .findFirst();
    }

    private String collaborators() {
        return key(repo.path("/collaborators/"));
    }

    private boolean isOwner(Login login) {
        return login.key().equalsIgnoreCase(repo.name().owner());
    }

    private boolean isListed(BatchAnswer.Part part) {
        var login = Login.of(part.key());
        return isOwner(login)
                || (part.result().isPresent()
                        && part.result().nodes().map(JsonValue::login).anyMatch(login::equals));
    }

    static boolean isAccount(Login login) {
        return ACCOUNT.matcher(login.key()).matches();
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
