package dev.bowsprit.web.dashboard;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.core.Engine;
import dev.bowsprit.core.commands.CommandParser;
import dev.bowsprit.web.ResponseBody;
import dev.bowsprit.web.dashboard.access.PageError;
import dev.bowsprit.web.dashboard.demo.DemoGitHub;
import io.vertx.core.http.Cookie;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The demo: a pull request's conversation on the stand-in GitHub, with its page of the dashboard beside it.
 *
 * @param opened by the form that opened each and what was in it, so that one which is sent twice opens one
 */
record DemoPage(DemoGitHub gitHub, Engine engine, Map<List<?>, ItemRef> opened) {
    private static final String USER_COOKIE = "bowsprit_demo_user";

    record StartModel(
            List<DemoGitHub.DemoUser> users,
            List<DemoGitHub.BaseBranch> baseBranches,
            List<String> files,
            List<DemoGitHub.DemoPull> pulls,
            String chosenUser,
            String form) {}

    record PullModel(
            List<DemoGitHub.DemoUser> users,
            String chosenUser,
            DemoGitHub.Conversation conversation,
            List<String> suggestions,
            Optional<PullPage.Model> dashboard,
            boolean endsInUnknownCommand) {}

    DemoPage(DemoGitHub gitHub, Engine engine) {
        this(gitHub, engine, new ConcurrentHashMap<>());
    }

    void addTo(PageRoutes routes) {
        routes.page("/demo", this::startPage);
        routes.page("/demo" + PageRoutes.PULL, request -> pullPage(request, request.item()));
        routes.post("/demo", this::open);
        routes.post("/demo" + PageRoutes.PULL, request -> act(request, request.item()));
    }

    private PageView startPage(PageRequest request) {
        var model = new StartModel(
                gitHub.users(),
                gitHub.baseBranches(),
                gitHub.files(),
                gitHub.pullRequests(),
                chosenUser(request),
                UUID.randomUUID().toString());
        return new PageView("demo", PageView.Section.DEMO, "Try Bowsprit", Optional.empty(), model);
    }

    private PageView pullPage(PageRequest request, ItemRef pr) {
        var conversation = gitHub.conversation(pr).orElseThrow(PageError::notFound);
        var model = new PullModel(
                gitHub.users(),
                chosenUser(request),
                conversation,
                gitHub.suggestions(pr.repo()).stream()
                        .filter(command -> isKnown(command, pr.repo()))
                        .toList(),
                new PullPage(engine).read(request.viewer(), pr),
                endsInUnknownCommand(conversation));
        return new PageView(
                "demoPull", PageView.Section.DEMO, conversation.pull().title(), Optional.empty(), model);
    }

    private ResponseBody open(PageRequest request) {
        var target = gitHub.baseBranches().stream()
                .filter(known -> request.field("target").equals(Optional.of(known.repo() + ":" + known.branch())))
                .findFirst()
                .orElseThrow(() -> PageError.badField("target", "a repository and one of its branches"));
        var file = request.field("file")
                .filter(gitHub.files()::contains)
                .orElseThrow(() -> PageError.badField("file", "one of " + gitHub.files()));
        var title = request.field("title").orElseThrow(() -> PageError.badField("title", "filled in"));
        var login = chosenUser(request);
        var form = request.field("form").orElseGet(() -> UUID.randomUUID().toString());
        var pr = opened.computeIfAbsent(
                List.of(form, login, target, title, file), any -> gitHub.open(login, target, title, file));
        return request.redirect(request.links().demo(pr));
    }

    private ResponseBody act(PageRequest request, ItemRef pr) {
        if (gitHub.conversation(pr).isEmpty()) {
            throw PageError.notFound();
        }
        var login = chosenUser(request);
        request.field("text").ifPresent(text -> gitHub.comment(login, pr, text));
        request.choice("do", DemoGitHub.PullAction.class).ifPresent(action -> gitHub.act(login, pr, action));
        return request.redirect(request.links().demo(pr) + "#composer");
    }

    /** The person who acted last stays chosen on every page. */
    private String chosenUser(PageRequest request) {
        var logins = gitHub.users().stream().map(DemoGitHub.DemoUser::login).toList();
        var last = Optional.ofNullable(request.call().request().getCookie(USER_COOKIE))
                .map(Cookie::getValue)
                .filter(logins::contains);
        var login = request.field("as").or(() -> last).orElse(logins.get(0));
        if (!logins.contains(login)) {
            throw PageError.badField("as", "one of " + logins);
        }
        if (request.isPost()) {
            request.call()
                    .response()
                    .addCookie(Cookie.cookie(USER_COOKIE, login).setPath("/demo"));
        }
        return login;
    }

    /** Bowsprit is silent on the commands of plugins that are off, which a visitor would take for a fault. */
    private boolean endsInUnknownCommand(DemoGitHub.Conversation conversation) {
        return conversation.timeline().stream().reduce((earlier, later) -> later).filter(last -> !last.isBot()).stream()
                .flatMap(last -> CommandParser.parse(last.markdown()).stream())
                .anyMatch(line ->
                        !isKnown("/" + line.name(), conversation.pull().ref().repo()));
    }

    /** Whether a plugin that is on in the repository has a command of this name. */
    private boolean isKnown(String command, RepoName repo) {
        var overview = engine.overview();
        var enabled = overview.configuration().pluginsFor(repo);
        return overview.plugins().stream()
                .filter(plugin -> enabled.contains(plugin.name()))
                .flatMap(plugin -> plugin.declared(Command.class).stream())
                .flatMap(known -> known.forms().stream())
                .anyMatch(form -> firstWord(form.prefix()).equalsIgnoreCase(firstWord(command)));
    }

    private static String firstWord(String text) {
        return text.split(" ", 2)[0];
    }
}
