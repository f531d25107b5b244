package dev.bowsprit.web.dashboard;

import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.core.store.StoredJson;
import dev.bowsprit.web.ResponseBody;
import dev.bowsprit.web.dashboard.access.PageError;
import dev.bowsprit.web.dashboard.access.Viewer;
import dev.bowsprit.web.dashboard.display.DashboardLinks;
import dev.bowsprit.web.dashboard.display.Formats;
import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One request, with all that pages and templates need to know of it, and the ways to answer it.
 *
 * @param fields those of the query, or for a POST those of its form
 * @param user who has signed in with GitHub, which lets them see nothing more
 */
record PageRequest(
        RoutingContext call,
        MultiMap fields,
        Viewer viewer,
        Optional<Login> user,
        DashboardLinks links,
        Instant now,
        boolean isDryRun) {
    /** The build compiles the templates into this package. */
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, PageRequest.class.getClassLoader(), PageRequest.class.getPackageName());

    record Failure(int status, String error) {}

    /** The repository in the path, if the viewer may see it. */
    RepoName repo() {
        return viewer.repository(call.pathParam("repo"));
    }

    ItemRef item() {
        return repo().item(Integer.parseInt(call.pathParam("number")));
    }

    /** The first value of this name without the white space around it, unless nothing is left. */
    Optional<String> field(String name) {
        return Optional.ofNullable(fields.get(name)).map(String::strip).flatMap(Formats::ifAny);
    }

    Optional<Integer> number(String name) {
        return digits(name, 9).map(Integer::valueOf);
    }

    Optional<String> digits(String name, int most) {
        var value = field(name);
        if (value.isPresent() && !value.get().matches("\\d{1," + most + "}")) {
            throw PageError.badField(name, "a number");
        }
        return value;
    }

    <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        var all = List.of(type.getEnumConstants());
        return field(name)
                .map(value -> all.stream()
                        .filter(constant -> constant.name().equalsIgnoreCase(value))
                        .findFirst()
                        .orElseThrow(() -> PageError.badField(name, "one of " + all)));
    }

    /** This page with one parameter changed. */
    String linkWith(String name, String value) {
        return links.to(
                path(), MultiMap.caseInsensitiveMultiMap().addAll(fields).set(name, value));
    }

    String linkWithout(String name) {
        return links.to(
                path(), MultiMap.caseInsensitiveMultiMap().addAll(fields).remove(name));
    }

    String linkToJson() {
        return links.to("/api" + path(), fields);
    }

    /** Signing in leads back to this page with its query, or after a POST to the page that had the form. */
    String linkToSignIn() {
        var page = isPost()
                ? pageOfForm()
                : Optional.of(links.withoutRoot(links.to(path(), fields))).filter(PageRequest::leadsBack);
        return links.to(
                "/sign-in",
                Map.of("next", page.or(() -> field("next")).orElse("/")).entrySet());
    }

    Optional<String> linkToForm() {
        return pageOfForm().filter(any -> isPost()).map(links::to);
    }

    /** This page without its query, if that may be what caused an error. */
    Optional<String> linkWithoutFilter(int status) {
        boolean isSuspect = status == 400 || (status == 404 && fields.contains("repo"));
        return Optional.of(path())
                .filter(page -> isSuspect && !isPost() && leadsBack(page))
                .map(links::to);
    }

    boolean triesAgain(int status) {
        return status == 503 && !isPost();
    }

    boolean isPost() {
        return call.request().method().equals(HttpMethod.POST);
    }

    boolean wantsJson() {
        return (path() + "/").startsWith("/api/");
    }

    PageRequest header(String name, String value) {
        call.response().putHeader(name, value);
        return this;
    }

    ResponseBody text(int status, String contentType, String text) {
        call.response().setStatusCode(status).putHeader("Content-Type", contentType);
        return new ResponseBody.Text(text);
    }

    ResponseBody html(int status, PageView view) {
        var parameters = Map.of("request", this, "view", view, "model", view.model());
        Content body = out -> TEMPLATES.render(view.template() + ".jte", parameters, out);
        var html = new StringOutput();
        TEMPLATES.render("layout.jte", Map.of("request", this, "view", view, "body", body), html);
        return text(status, "text/html; charset=utf-8", html.toString());
    }

    ResponseBody json(int status, Object model) {
        return text(status, "application/json", StoredJson.write(model));
    }

    ResponseBody redirect(String address) {
        return header("Location", address).text(303, "text/plain", "");
    }

    ResponseBody error(PageError error) {
        int status = error.status();
        if (status == 401) {
            header("WWW-Authenticate", "Bearer");
        }
        if (triesAgain(status)) {
            header("Retry-After", "5").header("Refresh", "5");
        }
        var failure = new Failure(status, String.valueOf(error.getMessage()));
        var view = new PageView("error", PageView.Section.NONE, "Error " + status, Optional.empty(), failure);
        return wantsJson() ? json(status, failure) : html(status, view);
    }

    private Optional<String> pageOfForm() {
        return Optional.ofNullable(call.request().getHeader("Referer"))
                .map(address -> links.withoutRoot(address.replaceFirst("^https?://[^/]*", "")))
                .filter(PageRequest::leadsBack);
    }

    private static boolean leadsBack(String page) {
        return DashboardLinks.isOwn(page) && !page.matches("/(sign-in|github-login).*");
    }

    /** Without the public URL's own path, and still percent-encoded. */
    private String path() {
        return links.withoutRoot(call.normalizedPath());
    }
}
